"""Compares distractors with the ones that people chose for SweQUAD-MC's questions.

    python benchmarks/distractors/swequad.py PUBLIC_DATA SPLIT...

A split is `training`, `dev` or `test`. The last two are for measuring only.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1]))

from stored_trees import stored_pipeline

from quinductor_core import Document, Pair
from quinductor_core.items.choices import with_choices
from quinductor_core.items.distractors.finding import terms

CHOICES = (3, 4)
Asked = tuple[Pair, list[str]]
Offered = tuple[Sequence[str], list[str]]


def _questions(data: Path, splits: Sequence[str]) -> dict[str, list[Asked]]:
    """Give each text's questions, with their distractors."""
    texts = defaultdict(list)
    for split in splits:
        with gzip.open(data / "data" / "qa" / "sv" / "original" / f"{split}.json.gz") as file:
            records = json.load(file)["data"]
        for record in records:
            right = next(one for one in record["choices"] if one["type"] == "Correct answer")
            pair = Pair(
                question=record["question"],
                answer=record["context"][right["start"] : right["end"]].strip(),
                sentence="",
                score=1,
                language="sv",
                template="",
                source=None,
                answer_start=right["start"],
                answer_end=right["end"],
            )
            wrong = [one["text"] for one in record["choices"] if one["type"] == "Distractor"]
            texts[record["context"]].append((pair, wrong))
    return texts


def _overlap(one: str, other: str) -> float:
    """Give the F1 of two texts' words."""
    first, second = (set(re.findall(r"\w+", text.lower())) for text in (one, other))
    return 2 * len(first & second) / max(1, len(first) + len(second))


def _cells(offered: list[Offered]) -> Iterator[str]:
    for least in (1, 0.5):
        hits = [[any(_overlap(one, theirs) >= least for one in ours) for theirs in human] for ours, human in offered]
        yield f"{sum(map(any, hits)) / len(hits):.0%}"
    yield f"{sum(map(sum, hits)) / sum(map(len, hits)):.0%}"


def main(data: Path, splits: Sequence[str]) -> None:
    """Print the table. The baseline draws any of the text's phrases, for the same questions."""
    pipeline, chance, total = stored_pipeline("sv"), Random(0), 0
    rows: dict[tuple[int, str], list[Offered]] = defaultdict(list)
    for text, asked in _questions(data, splits).items():
        analysis = pipeline.analyse(Document(text))
        sentences = analysis.sentences
        pool = [
            phrase.text
            for sentence in sentences
            for phrase in terms(sentence, 0, pipeline.pack.manifest.endings, longer=True)
        ]
        total += len(asked)
        for choices in CHOICES:
            made = with_choices(analysis, [pair for pair, _ in asked], choices)
            for pair, (_, human) in zip(made, asked, strict=True):
                if pair.distractors:
                    rows[choices, "ours"].append((pair.distractors, human))
                    rows[choices, "random phrases"].append((chance.sample(pool, choices - 1), human))
    print("| Choices | Distractors | Questions with choices | One is the same | One is close | Theirs found |")
    print("|---" * 6 + "|")
    for (choices, name), offered in sorted(rows.items()):
        share = f"{len(offered)} of {total}, {len(offered) / total:.0%}"
        print(f"| {choices} | {name} | {share} | {' | '.join(_cells(offered))} |")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
