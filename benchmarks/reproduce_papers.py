"""Reproduces the papers' tables, and rewrites their section of docs/results.md.

    python benchmarks/reproduce_papers.py PUBLIC_DATA

PUBLIC_DATA holds `data/` and `reference/`. The run needs the Swedish pack, the `eval` extra and Java.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import paper_tables
from paper_runs import LANGUAGES, Folders, Model, describe_training, measure, parse_ahead

from quinductor_core import QuinductorError, __version__
from quinductor_core.evaluation.agreement import summarise
from quinductor_core.evaluation.meteor import running_meteor
from quinductor_core.evaluation.ratings import read_ratings
from quinductor_core.evaluation.scoring import Scores, score_files

PAGE = Path(__file__).parent.parent / "docs" / "results.md"
BEGIN, END = "<!-- begin: benchmarks/reproduce_papers.py -->", "<!-- end: benchmarks/reproduce_papers.py -->"


def _released_scores(public: Path) -> dict[str, Scores]:
    """Score the Swedish outputs that the authors released."""
    scores = {}
    with running_meteor("sv", LANGUAGES["sv"].meteor) as meteor:
        for split in ("dev", "test"):
            folder = public / "reference" / "swedish-outputs" / split
            result = score_files(folder / "hypothesis_sv_k200.txt", sorted(folder.glob("ground_truth_*")), meteor)
            scores[split] = result["scores"]["papers"]
    return scores


def reproduce(folders: Folders, languages: list[str], jobs: int, pool: Executor) -> str:
    """Run everything, and give the tables."""
    # The quick parts go first, so that a missing file or a missing Java shows at once.
    released = _released_scores(folders.public)
    studies = {
        name: summarise(read_ratings([folders.public / "reference" / "ratings" / f"ratings-{name}.csv"]))
        for name in paper_tables.PUBLISHED["ratings"]
    }
    signatures = set()
    for code in languages:
        print(f"Parsing: {code}", file=sys.stderr)
        signatures.add(parse_ahead(folders, code, jobs))
    print("Inducing, importing and evaluating", file=sys.stderr)
    # The authors' SQuAD model is by far the slowest, and comes first.
    models = [
        Model(code, name, own) for own in (True, False) for code in languages for name in LANGUAGES[code].training
    ]
    outcomes = dict(zip(models, pool.map(partial(measure, folders), models), strict=True))

    parts = [f"Measured with Quinductor {__version__} and the parser `{', '.join(sorted(signatures))}`."]
    if "sv" in languages:
        parts += paper_tables.swedish(outcomes, released)
    if "en" in languages:
        parts += paper_tables.english(outcomes, describe_training(folders, "en", "tydiqa"))
    return "\n\n".join([*parts, paper_tables.beyond_protocol(outcomes), *paper_tables.ratings(studies)])


def main() -> None:
    """Print the tables. A full run with the packs' own parser also puts them into the page."""
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("public", type=Path, metavar="PUBLIC_DATA")
    arguments.add_argument("--only", choices=LANGUAGES, help="run one language, and leave the page alone")
    arguments.add_argument("--parser", help="use another parser, and leave the page alone")
    arguments.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1), help="worker processes")
    given = arguments.parse_args()
    started = time.monotonic()
    pool = ProcessPoolExecutor(given.jobs, multiprocessing.get_context("spawn"))
    try:
        with tempfile.TemporaryDirectory() as work, pool:
            languages = [given.only] if given.only else list(LANGUAGES)
            tables = reproduce(Folders(given.public, Path(work), given.parser), languages, given.jobs, pool)
    except QuinductorError as error:
        sys.exit(f"Error: {error}")
    print(tables)
    print(f"Done in {time.monotonic() - started:.0f} s.", file=sys.stderr)
    if not given.only and not given.parser:
        before, _, rest = PAGE.read_text(encoding="utf-8").partition(BEGIN)
        if END not in rest:
            sys.exit(f"Error: {PAGE} lacks the lines {BEGIN} and {END}. Restore them.")
        PAGE.write_text(f"{before}{BEGIN}\n\n{tables}\n\n{rest[rest.index(END) :]}", encoding="utf-8")


if __name__ == "__main__":
    main()
