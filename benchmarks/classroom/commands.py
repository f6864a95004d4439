"""Measures how many items of a quiz a teacher would keep. docs/classroom.md has the method."""

import argparse
import os
import shlex
import sys
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from quinductor_core import LanguagePack

from . import answers, pages, report, sheets
from .data import COMMAND, ROOT, WRITTEN, BenchmarkError, PublicData, fingerprint, outside_repository
from .labels import LabelStore
from .quizzes import OPTIONS, Quiz, QuizMaker
from .signature import package_folder, signature

PLAN = tomllib.loads(Path(__file__).with_name("variants.toml").read_text(encoding="utf-8"))


def _maker(call: argparse.Namespace) -> QuizMaker:
    if not call.data:
        raise BenchmarkError("Name the public data folder with --data or QUINDUCTOR_TEST_DATA.")
    options = shlex.split(f"{PLAN['variants'][call.variant]} {call.options}")
    return QuizMaker(PublicData(Path(call.data)), outside_repository(call.cache), tuple(options))


def _quizzes(maker: QuizMaker, call: argparse.Namespace) -> list[Quiz]:
    texts = [maker.data.texts(language, call.split) for language in sorted(set(call.lang))]
    return [quiz for own in texts for quiz in maker.quizzes(own)]


def _make(call: argparse.Namespace) -> None:
    """Make the quizzes, and count them. The other commands make those that they need."""
    maker = _maker(call)
    quizzes = _quizzes(maker, call)
    print(f"{len(quizzes)} quizzes with {sum(len(quiz.items) for quiz in quizzes)} items, in {maker.cache / 'quizzes'}")


def _sheets(call: argparse.Namespace) -> None:
    """Write blind sheets for the items that lack a label."""
    maker, folder = _maker(call), outside_repository(call.folder)
    rubric, keys = maker.data.rubric(), maker.cache / "keys"
    if keys.is_relative_to(folder):
        raise BenchmarkError(f"The keys go to {keys}, where a labeller must not look. Choose another folder.")

    @cache
    def donors(language: str) -> list[Quiz]:
        # Some kinds are too rare to give controls.
        usual = maker if call.variant == "mixed" else replace(maker, options=())
        if not (maker.data.classroom("tune") / language).is_dir():
            return usual.quizzes(maker.data.texts(language, call.split))
        return usual.quizzes(list({text.genre: text for text in maker.data.texts(language, "tune")}.values()))

    lacking = sheets.unlabelled(_quizzes(maker, call), LabelStore(call.labels), rubric)
    for own in sheets.share_out(lacking, call.size):
        sheet = sheets.write_sheet(own, donors, rubric, folder, keys)
        print(f"{sheet}: {sheets.count(own)} items, to be answered in {sheets.answers_path(sheet).name}")
    if not lacking:
        print("Every item has a label.")


def _ingest(call: argparse.Namespace) -> None:
    """Check the answers to a folder's sheets, and store the labels of each sheet that passes."""
    store, faults = LabelStore(call.labels), []
    if not (found := sorted(call.folder.glob("*.md"))):
        raise BenchmarkError(f"There are no sheets in {call.folder}. Name the folder that `sheets` wrote.")
    for sheet in found:
        try:
            key, path = sheets.read_key(sheet, call.cache / "keys"), sheets.answers_path(sheet)
            if not path.is_file():
                raise BenchmarkError(f"It has no answers yet in {path}.")
            judged, controls = answers.accept(path, key)
            print(f"{sheet.name}: {store.add(judged)} new labels, {controls}")
        except BenchmarkError as error:
            faults.append(f"{sheet.name}: {error}")
    if faults:
        raise BenchmarkError("\n".join(faults))


def _remedy(call: argparse.Namespace) -> str:
    places = ["--cache", str(call.cache), "--labels", str(call.labels)]
    chosen = ["--data", call.data, "--split", call.split, "--variant", call.variant, "--lang", *call.lang]
    chosen += [f"--options={call.options}"] if call.options else []
    return (
        f"Run `{COMMAND} sheets FOLDER {shlex.join(chosen + places)}`, have the sheets labelled, "
        f"and run `{COMMAND} ingest FOLDER {shlex.join(places)}`."
    )


def _figures(call: argparse.Namespace) -> tuple[str, str]:
    maker = _maker(call)
    rubric = maker.data.rubric()
    tallies = report.groups(report.judge(_quizzes(maker, call), LabelStore(call.labels), rubric, _remedy(call)))
    made = f"Model-labelled, on the `{call.split}` texts, with `{shlex.join([*OPTIONS, *maker.options])}`."
    signed = f"Signature: `{signature(set(call.lang))}|rubric:{fingerprint(rubric)}`"
    names = {code: LanguagePack(package_folder(code)).name for code in call.lang}
    brief = call.variant in PLAN["brief"] and call.run is _publish
    if call.group and call.run is _publish:
        rows = {row: one for row, one in tallies.items() if row in names or row.startswith(("All", "`question"))}
        return f"{made}\n{signed}\n\n{report.main_table(rows)}", report.headline(tallies, names)
    tables = (
        report.main_table({row: one for row, one in tallies.items() if row not in names})
        if brief
        else report.tables(tallies)
    )
    return f"{made}\n{signed}\n\n{tables}", report.headline(tallies, names)


def _report(call: argparse.Namespace) -> None:
    """Print the figures, if the stored labels cover today's quizzes."""
    print(_figures(call)[0])


def _publish(call: argparse.Namespace) -> None:
    """Write a variant's figures on the test texts into docs/classroom.md and the README."""
    whole, headline = _figures(call)
    name = call.group or call.variant
    pages.rewrite(ROOT / pages.MANUAL, name, whole)
    if name in pages.passages(ROOT / pages.README):
        pages.rewrite(ROOT / pages.README, name, headline)
    print(whole)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run in (_make, _sheets, _ingest, _report, _publish):
        command = commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run, split="test", lang=PLAN["languages"], options="", group=None)
        add = command.add_argument
        if run in (_sheets, _ingest):
            add("folder", type=Path, help="the folder of the sheets and their answers")
        if run is not _ingest:
            add("--data", default=os.environ.get("QUINDUCTOR_TEST_DATA"), help="the public data folder")
            add("--variant", choices=PLAN["variants"], default="questions", help="a variant of variants.toml")
            add("--group", choices=PLAN["groups"], help="other languages, with their split and variant")
        if run in (_make, _sheets, _report):
            add("--split", choices=("tune", "test", WRITTEN), help="the texts; test by default")
            add("--lang", nargs="+", metavar="CODE", help="the languages; those of variants.toml by default")
            add("--options", help="further options for `quinductor generate`, as in --options='--min-score 0.8'")
        if run is _sheets:
            add("--size", type=int, default=sheets.SHEET_SIZE, help="the most items on a sheet, controls aside")
        add("--cache", type=Path, default=user_cache_path("quinductor-classroom"), help="for quizzes and keys")
        add("--labels", type=Path, default=Path(__file__).with_name("labels"), help="the stored labels' folder")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give the exit status."""
    call = _parser().parse_args(arguments)
    vars(call).update(PLAN["groups"].get(call.group, {}))
    try:
        call.run(call)
    except (BenchmarkError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
