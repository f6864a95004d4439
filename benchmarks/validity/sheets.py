"""Items to be labelled, and their labels. A label is filed under its item's hash, so no data set's text is kept."""

import hashlib
import random
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quinductor_core.authoring.building import held_out_examples
from quinductor_core.authoring.project import read_recipe
from quinductor_core.datasets.reading import Example, read_examples

LABELS = Path(__file__).with_name("labels")
PACKS = Path(__file__).parents[2] / "langpacks"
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
