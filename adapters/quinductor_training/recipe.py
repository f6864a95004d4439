"""The recipe file: which data a parser is trained on, and how."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from quinductor_adapters.builtin.base_model import BASE_ENCODER
from quinductor_core.errors import QuinductorError
from quinductor_core.storage.schemas import Strict, read_table, validate


class Source(Strict):
    """Treebanks that are drawn from together. File names are glob patterns under the data folder."""

    treebanks: list[str]
    words: PositiveInt
    """Words drawn for each pass: a large treebank is sampled afresh, a small one repeated."""
    apart: list[str] = Field(default_factory=list)
    """Those of the treebanks that follow other conventions. They share an embedding row that parsing never uses."""
    skip: list[Literal["lemmas", "features", "xpos"]] = Field(default_factory=list)
    """Annotation that is missing, or not to be learnt."""


class LanguageRecipe(Source):
    """One language's data. Its development sentences come from its own `treebanks`, and none from `extra`."""

    extra: list[Source] = Field(default_factory=list)
    passages: list[str] = Field(default_factory=list)
    """Question-answer files and `.txt` files, whose text helps to choose the vocabulary."""
    own_pieces: PositiveInt | None = None
    """If given, the language has no say in the shared vocabulary, and gets a file of so many more pieces."""
    borrowed: bool = False
    """Whether the treebanks are in related languages, so that only `passages` choose its pieces."""
    xpos: bool = False
    drop_from_lemmas: str = ""
    """Characters that the treebank adds to lemmas and that no reader wants, such as compound marks."""

    @property
    def sources(self) -> list[Source]:
        """The language's own treebanks, then the extra ones."""
        return [self, *self.extra]


class Recipe(Strict):
    """A whole training run."""

    name: str
    encoder: str = BASE_ENCODER
    """A folder or hub name: a BERT network with XLM-R's sentencepiece vocabulary."""
    start: str | None = None
    """A weights folder to go on from, or "builtin" for the default weights."""
    layers: PositiveInt = 8
    pieces: PositiveInt = 64_000
    """The size of the exported vocabulary. Training uses all of the encoder's."""
    batch_words: PositiveInt = 500
    encoder_rate: PositiveFloat = 2.5e-4
    head_rate: PositiveFloat = 1.5e-3
    word_dropout: float = Field(default=0, ge=0, lt=1)
    """The share of words whose pieces are hidden in training."""
    lower_every: PositiveInt = 1
    """The lower half of the layers learns from one batch in so many."""
    seed: int = 1
    languages: dict[str, LanguageRecipe]

    def rows(self) -> list[tuple[str, int | None]]:
        """List the embedding rows from 1: each language, then each source that has treebanks apart, by number."""
        apart = [(code, n) for code, own in self.languages.items() for n, one in enumerate(own.sources) if one.apart]
        return [*((code, None) for code in self.languages), *apart]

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
