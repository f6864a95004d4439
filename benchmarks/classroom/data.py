"""The classroom texts and the rubric, which lie in the public data folder, and the hashes that stand for them."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = "python -m benchmarks.classroom"
WRITTEN = "written"
"""The split of model-written texts, which lie in the repository."""


class BenchmarkError(Exception):
    """A problem that whoever runs the benchmark can mend. Its message never quotes a text or an item."""


@lru_cache(maxsize=64)
def text_fingerprint(text: str) -> str:
    """Give the fingerprint of a long text that is asked for again and again."""
    return fingerprint(text)


def fingerprint(*parts: object) -> str:
    """Give a short hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def outside_repository(folder: Path) -> Path:
    """Give the full path of a folder that will hold the data's words, which must not be committed."""
    if folder.resolve().is_relative_to(ROOT):
        raise BenchmarkError(f"{folder} would hold the data's sentences. Choose a folder outside the repository.")
    return folder.resolve()


@dataclass(frozen=True)
class Text:
    """A classroom text, named as in `en/test/school-01.txt`."""

    name: str
    content: str

    @property
    def language(self) -> str:
        """The language's code."""
        return self.name.split("/")[0]

    @property
    def split(self) -> str:
        """The folder that it lies in."""
        return self.name.split("/")[1]

    @property
    def genre(self) -> str:
        """The genre, which starts the file's name."""
        return Path(self.name).stem.split("-")[0]


@dataclass(frozen=True)
class PublicData:
    """The folder that docs/development.md lays out."""

    folder: Path

    def classroom(self, split: str) -> Path:
        """Give the folder that the names of a split's texts start from."""
        return Path(__file__).with_name("texts") if split == WRITTEN else self.folder / "data" / "classroom"

    def rubric(self) -> str:
        """Read the rubric."""
        path = self.folder / "labels" / "RUBRIC.md"
        if not path.is_file():
            raise BenchmarkError(f"There is no {path}. Name the public data folder: see docs/development.md.")
        return path.read_text(encoding="utf-8")

    def texts(self, language: str, split: str) -> list[Text]:
        """Read one language's texts."""
        folder = self.classroom(split) / language / split
        if not (paths := sorted(folder.glob("*.txt"))):
            raise BenchmarkError(f"There are no texts in {folder}. See docs/development.md for the folder's layout.")
        return [Text(f"{language}/{split}/{path.name}", path.read_text(encoding="utf-8")) for path in paths]
