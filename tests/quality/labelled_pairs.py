"""Labelled pairs, and what today's code makes of them. Run this file to make today's results the baseline."""

import csv
import gzip
import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

from quinductor_core import Generator, Ranker

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TABLE = HERE / "pairs.tsv"
TREES = HERE / "trees"
TEXTS = ROOT / "benchmarks" / "validity" / "texts"
_BORROWED = {
    "en": [ROOT / "examples" / "lighthouse.txt"],
    "sv": [ROOT / "examples" / "fyren.txt"],
    **{code: sorted(TEXTS.glob(f"{code}-*.txt")) for code in ("de", "es", "fi", "fr", "id", "ru")},
    **{code: sorted(TEXTS.glob(f"development/{code}-*.txt")) for code in ("ar", "ja", "ko", "te")},
}
SOURCES = {code: [*HERE.glob(f"texts/{code}.txt"), *paths] for code, paths in _BORROWED.items()}
INSTALLED = [code for code in sorted(SOURCES) if find_spec(f"quinductor_{code}")]


@dataclass(frozen=True)
class Row:
    """`label` is a letter of the validity instructions, or "?". `score` is None for a pair that is no candidate."""

    question: str
    answer: str
    label: str = "?"
    score: float | None = None
    offered: bool = False

    @property
    def key(self):
        return self.question.casefold(), self.answer.casefold()

    @property
    def valid(self):
        return self.label == "V"

    @property
    def invalid(self):
        return self.label in "GSA"


@cache
def baseline(code):
    with TABLE.open(encoding="utf-8", newline="") as file:
        return [
            Row(
                row["question"],
                row["answer"],
                row["label"],
                float(row["score"]) if row["score"] else None,
                bool(row["offered"]),
            )
            for row in csv.DictReader(file, delimiter="\t")
            if row["language"] == code
        ]


def rankers(base=Ranker):
    """Give every loaded kind of ranker, wherever it is defined."""
    return [kind for child in base.__subclasses__() for kind in (child, *rankers(child))]


@cache
def documents(code):
    """Give each of a language's texts as CoNLL-U. It is stored, since processors parse some words otherwise."""
    return json.loads(gzip.decompress((TREES / f"{code}.json.gz").read_bytes()))


def store_trees(code):
    generator = Generator(code)
    texts = [path.read_text(encoding="utf-8") for path in SOURCES[code]]
    parsed = ["".join(tree.to_conllu() for tree in generator.parse(text)) for text in texts]
    TREES.mkdir(exist_ok=True)
    (TREES / f"{code}.json.gz").write_bytes(gzip.compress(json.dumps(parsed, ensure_ascii=False).encode(), mtime=0))


def candidates(generator, document):
    """Give a document's pairs before any is dropped for its score or for variety."""
    pipeline = generator._pipeline
    return [draft.pair for draft in pipeline.scorer.drafts(document, pipeline.scored(document), 0)]


def measured(code, model=None):
    """Give the baseline's rows with today's results, and a row for each new candidate."""
    generator = Generator(code, parser="conllu", model=model)
    rows = {row.key: Row(row.question, row.answer, row.label) for row in baseline(code)}
    for document in map(generator.analyse, documents(code)):
        offered = {(pair.question, pair.answer) for pair in generator.generate(document)}
        for pair in candidates(generator, document):
            row = Row(pair.question, pair.answer)
            rows[row.key] = replace(
                rows.get(row.key, row), score=pair.score, offered=(pair.question, pair.answer) in offered
            )
    return list(rows.values())


today = cache(measured)


def pooled(results):
    """Give every pack's rows before and after, in step with each other."""
    if len(INSTALLED) < len(SOURCES):
        pytest.skip("needs every pack")
    before = [row for code in INSTALLED for row in baseline(code)]
    return before, [row for code in INSTALLED for row in results(code)[: len(baseline(code))]]


def record():
    for code in SOURCES:
        store_trees(code)
    table = [
        (code, row) for code in sorted(SOURCES) for row in measured(code) if row.label != "?" or row.score is not None
    ]
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["language", "label", "score", "offered", "question", "answer"])
        writer.writerows(
            [code, row.label, row.score, "yes" * row.offered, row.question, row.answer] for code, row in table
        )
    print(f"{sum(row.label == '?' for _, row in table)} pairs have ? for a label in {TABLE}.")


if __name__ == "__main__":
    record()
