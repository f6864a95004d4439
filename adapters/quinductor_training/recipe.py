"""The recipe file: which data a parser is trained on, and how."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt


class LanguageRecipe(BaseModel):
    """One language's data. File names are glob patterns under the data folder."""

    model_config = ConfigDict(extra="forbid")

    treebanks: list[str]
    words: PositiveInt
    """Words drawn for each pass: a large treebank is sampled afresh, a small one repeated."""
    passages: list[str] = []
    """SQuAD-format files whose text helps to choose the vocabulary."""
    held_out: str | None = None
    xpos: bool = False
    drop_from_lemmas: str = ""
    """Characters that the treebank adds to lemmas and that no reader wants, such as compound marks."""


class Recipe(BaseModel):
    """A whole training run."""

    model_config = ConfigDict(extra="forbid")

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
        return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))


def find_files(data: Path, patterns: list[str]) -> list[Path]:
    """Expand a recipe's patterns; each must match something."""
    found: list[Path] = []
    for pattern in patterns:
        matches = sorted(data.glob(pattern))
        if not matches:
            raise FileNotFoundError(f"No file in {data} matches '{pattern}'. Correct the recipe or --data.")
        found += matches
    return found
