"""Labels candidates of the tune texts, and fits `worth` to them. docs/worth.md has the method."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from ..commands import PLAN
from ..data import BenchmarkError, PublicData, outside_repository
from ..labels import LabelStore
from . import agreement, fitting, held_out, sampling
from .articles import ARTICLES
from .candidates import Seen, candidates
from .works import works

SHEET_SIZE = 400
LABELS = Path(__file__).with_name("labels")
SECOND_LABELS = Path(__file__).with_name("second-labels")


def _data(call: argparse.Namespace) -> PublicData:
    if not call.data:
        raise BenchmarkError("Name the public data folder with --data or QUINDUCTOR_TEST_DATA.")
    return PublicData(Path(call.data))


def _candidates(call: argparse.Namespace, splits: Sequence[str] = ("tune", ARTICLES)) -> list[Seen]:
    data, cache = _data(call), outside_repository(call.cache)
    return [one for code in call.lang for split in splits for one in candidates(data, code, split, cache, call.stale)]


def _sheets(call: argparse.Namespace) -> None:
    """Write blind sheets of candidates that lack a label. The classroom benchmark's `ingest` stores them."""
    every, folder, keys = _candidates(call), outside_repository(call.folder), call.cache / "keys"
    rubric, store = sampling.STANDALONE if call.standalone else _data(call).rubric(), LabelStore(LABELS)
    quotas = {kind: int(count) for kind, _, count in (one.partition("=") for one in call.quotas)}
    pool = [one for one in every if (store.verdict(one.subject(rubric)) is not None) == call.again]
    weights = [1.0] * len(pool)
    if call.power:
        weights = [worth**call.power for _, worth in fitting.shipped_chances(pool)]
    weight = dict(zip(map(id, pool), weights, strict=True))
    chosen = list(sampling.drawn(pool, quotas, lambda one: weight[id(one)]))
    if call.standalone:
        written = sampling.write_standalone_sheets(
            [(one.item, one.subject(rubric)) for one in chosen], call.size, folder, keys
        )
    else:
        written = sampling.write_sheets(chosen, every, rubric, call.size, folder, keys)
    print(*written, f"{len(chosen)} items", sep="\n")


def _fit(call: argparse.Namespace) -> None:
    """Print the cross-validated figures, and write the network and the packs' offsets."""
    stores = LabelStore(LABELS), LabelStore(SECOND_LABELS)
    fit = fitting.Fit(list(fitting.labelled(_candidates(call), stores, _data(call).rubric())), works(_data(call)))
    print(fit.report())
    fit.write()


def _held_out(call: argparse.Namespace) -> None:
    """Print the figures on the test texts."""
    data, store, keys, every = _data(call), LabelStore(LABELS), call.cache / "keys", _candidates(call, ["test"])
    drawn, alone = held_out.sample(every), held_out.standing_alone(data, call.lang, call.cache)
    if call.sheets is None:
        print(held_out.report(data, drawn, alone, store))
        return
    folder, rubric = outside_repository(call.sheets), data.rubric()
    lacking = [one for one in drawn if store.verdict(one.subject(rubric)) is None]
    print(*sampling.write_sheets(lacking, _candidates(call, ["tune"]), rubric, SHEET_SIZE, folder, keys), sep="\n")
    named = ((one.item, one.subject(sampling.STANDALONE)) for one in alone)
    unknown = [(item, subject) for item, subject in named if store.verdict(subject) is None]
    print(*sampling.write_standalone_sheets(unknown, SHEET_SIZE, folder, keys), sep="\n")


def _teachers(call: argparse.Namespace) -> None:
    """Write a blind sheet of questions that real teachers have judged."""
    print(agreement.write_teachers_sheet(_data(call), outside_repository(call.folder), call.cache / "keys"))


def _agreement(call: argparse.Namespace) -> None:
    """Print how far the labels agree with the second labels, and with the teachers."""
    print(agreement.report(_data(call), LabelStore(LABELS), LabelStore(SECOND_LABELS)))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom.worth", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run in (_sheets, _fit, _held_out, _teachers, _agreement):
        command = commands.add_parser(run.__name__[1:].replace("_", "-"), help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        add = command.add_argument
        if run in (_sheets, _teachers):
            add("folder", type=Path, help="the folder of the sheets and their answers")
        if run is _sheets:
            add("quotas", nargs="+", metavar="KIND=N", help="how many of a kind to draw from each text")
            add("--power", type=float, default=0, help="draw in proportion to this power of today's worth")
            add("--again", action="store_true", help="draw from the labelled candidates, for a second labeller")
            add("--standalone", action="store_true", help="ask whether a question can be looked up without its text")
            add("--size", type=int, default=SHEET_SIZE, help="the most items on a sheet, controls aside")
        if run is _held_out:
            add("--sheets", type=Path, metavar="FOLDER", help="write sheets for what lacks a label, and no figures")
        add("--data", default=os.environ.get("QUINDUCTOR_TEST_DATA"), help="the public data folder")
        add("--lang", nargs="+", default=PLAN["languages"], metavar="CODE", help="the languages")
        add("--cache", type=Path, default=user_cache_path("quinductor-classroom"), help="for candidates and keys")
        add("--stale", action="store_true", help="use the cached candidates, whatever has changed since")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give the exit status."""
    call = _parser().parse_args(arguments)
    try:
        call.run(call)
    except (BenchmarkError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
