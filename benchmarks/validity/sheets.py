"""Items to be labelled, and their labels. A label is filed under its item's hash, so no data set's text is kept."""

import hashlib
import random
from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from quinductor_core import AnalysedDocument, Candidate
from quinductor_core.authoring.building import held_out_examples
from quinductor_core.authoring.project import read_recipe
from quinductor_core.datasets.reading import Example, read_examples

LABELS = Path(__file__).with_name("labels")
PACKS = Path(__file__).parents[2] / "langpacks"
CONTEXT_SENTENCES = 3
LANGUAGES = ("en", "sv", "de", "es", "fr", "fi", "ru", "id", "ja", "ar", "ko", "te")


class Item(NamedTuple):
    """What a labeller sees."""

    context: str
    sentence: str
    question: str
    answer: str

    @property
    def key(self) -> str:
        """A name that tells nothing about where the item came from."""
        return hashlib.sha256("\n".join(self[1:]).lower().encode()).hexdigest()[:8]


def context_of(document: AnalysedDocument, candidate: Candidate) -> str:
    """Give the text before a candidate's sentence that a labeller needs: back to its referents, and its speaker."""
    trees, own = document.trees, candidate.tree
    place = bisect_left(trees, own.start, key=attrgetter("start"))
    others = [one.referent.tree for one in candidate.context.replaced if one.referent]
    reach = CONTEXT_SENTENCES if candidate.context.replaced or candidate.context.report else 1
    before = [*(tree for tree in others if tree.start < own.start), *trees[max(0, place - reach) : place]]
    after = [tree for tree in others if tree.start > own.start] + trees[place + 1 : place + 2] * bool(
        candidate.context.report
    )
    parts = ({tree.start: tree.text for tree in sorted(side, key=attrgetter("start"))} for side in (before, after))
    earlier, later = (" ".join(part.values()) for part in parts)
    return f"{earlier} [S] {later}".strip() if later else earlier


def qa_file(data: Path, language: str, name: str) -> Path:
    """Give a question-answer file's path under the data folder."""
    return data / "data" / "qa" / language / f"{name}.json.gz"


def passages(path: Path) -> list[str]:
    """Give a file's distinct passages, in order."""
    return list(dict.fromkeys(example.context for example in read_examples(path)))


def held_out(data: Path, language: str) -> list[list[Example]]:
    """Give the examples of each file that a pack's recipe holds out."""
    files = read_recipe(PACKS / language).held_out
    return [held_out_examples(data / "data" / one.file, one.last_articles) for one in files]


def write_sheets(items: Iterable[Item], folder: Path, name: str, size: int) -> None:
    """Shuffle the distinct items into numbered text files of at most `size`."""
    distinct = list({item.key: item for item in items}.values())
    random.Random(1).shuffle(distinct)
    folder.mkdir(parents=True, exist_ok=True)
    for number, first in enumerate(range(0, len(distinct), size), 1):
        blocks = (
            "\n".join(
                [
                    item.key,
                    *(f"{tag}: {' '.join(text.split())}" for tag, text in zip("CSQA", item, strict=True) if text),
                ]
            )
            for item in distinct[first : first + size]
        )
        (folder / f"{name}-{number}.txt").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def read_labels(name: str) -> dict[str, bool]:
    """Read `labels/NAME.txt`, which has a key and a letter a line, as whether each item is valid."""
    lines = (LABELS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {key: letter == "V" for key, letter in (line.split() for line in lines if not line.startswith("#"))}
