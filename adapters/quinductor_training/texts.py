"""Plain text in a language, from the files that a recipe or a command names."""

from collections.abc import Iterable
from pathlib import Path

from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.decoding import read_text


def genres_in_turn(paths: Iterable[Path]) -> list[Path]:
    """Sort files named `GENRE-NUMBER` by their numbers, so that the first few are of every genre."""
    return sorted(paths, key=lambda path: path.stem.split("-")[::-1])


def passages(path: Path) -> list[str]:
    """Read the lines of a `.txt` file, or the passages and questions of a question-answer file."""
    if ".txt" in map(str.lower, path.suffixes):
        return read_text(path).splitlines()
    examples = read_examples(path)
    return [*dict.fromkeys(example.context for example in examples), *(example.question for example in examples)]
