"""The recipe file: which data a parser is trained on, and how."""

from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt

from quinductor_core.errors import QuinductorError
from quinductor_core.storage.schemas import Strict, read_table, validate


class LanguageRecipe(Strict):
    """One language's data. File names are glob patterns under the data folder."""

    treebanks: list[str]
    words: PositiveInt
    """Words drawn for each pass: a large treebank is sampled afresh, a small one repeated."""
    passages: list[str] = Field(default_factory=list)
    """Question-answer files whose text helps to choose the vocabulary."""
    xpos: bool = False
    drop_from_lemmas: str = ""
    """Characters that the treebank adds to lemmas and that no reader wants, such as compound marks."""


class Recipe(Strict):
    """A whole training run."""

    name: str
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    """A folder or hub name: a BERT network with XLM-R's sentencepiece vocabulary."""
    layers: PositiveInt = 8
    pieces: PositiveInt = 64_000
    batch_words: PositiveInt = 500
    encoder_rate: PositiveFloat = 2.5e-4
    head_rate: PositiveFloat = 1.5e-3
    seed: int = 1
    languages: dict[str, LanguageRecipe]

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        """Read a TOML recipe."""
        return validate(cls, read_table(path), path)


def find_files(data: Path, patterns: list[str]) -> list[Path]:
    """Expand a recipe's patterns; each must match something."""
    found: list[Path] = []
    for pattern in patterns:
        matches = sorted(data.glob(pattern))
        if not matches:
            raise QuinductorError(f"No file in {data} matches '{pattern}'. Correct the recipe or --data.")
        found += matches
    return found
