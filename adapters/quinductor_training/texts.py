"""Plain text in a language, from the files that a recipe or a command names."""

from pathlib import Path

from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.decoding import read_text


def passages(path: Path) -> list[str]:
    """Read the lines of a `.txt` file, or the passages and questions of a question-answer file."""
    if ".txt" in map(str.lower, path.suffixes):
        return read_text(path).splitlines()
    examples = read_examples(path)
    return [*dict.fromkeys(example.context for example in examples), *(example.question for example in examples)]
