"""The recipe of the heads: which annotated documents they learn from."""

from pathlib import Path

from pydantic import Field, PositiveInt

from quinductor_core.storage.schemas import Strict, read_table, validate


class DocumentSet(Strict):
    """Annotated documents in one language. File names are glob patterns under the data folder."""

    language: str
    files: list[str]
    """JSON Lines of marked documents, or `.txt` files, which need the language's pack."""
    words: PositiveInt
    """Documents are drawn until they have so many words."""
    leave_out: list[str] = Field(default_factory=list)
    """The ids of documents that must not be learnt from."""
    kinds: bool = True
    """Whether to learn the kinds that the documents give."""
    noun_classes: str | None = None
    """A list of lemmas and their WordNet classes. It gives a kind to unmarked nouns whose senses all have the same."""
    lemmas: str | None = None
    """A file beside the recipe, with the lemmas of each kind. It overrules `noun_classes`, and covers names."""
    pronouns: list[str] = Field(default_factory=list)
    """The third-person pronouns and possessives, in lower case."""
    complete: bool = False
    """Whether every reference is marked, so that an unmarked pronoun stands for nothing."""


class HeadsRecipe(Strict):
    """A whole fitting of the heads."""

    passes: PositiveInt = 6
    seed: int = 1
    sets: list[DocumentSet]

    @classmethod
    def read(cls, path: Path) -> "HeadsRecipe":
        """Read a TOML recipe."""
        recipe = validate(cls, read_table(path), path)
        sets = [one.model_copy(update={"lemmas": one.lemmas and str(path.parent / one.lemmas)}) for one in recipe.sets]
        return recipe.model_copy(update={"sets": sets})
