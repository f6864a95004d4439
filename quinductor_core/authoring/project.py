"""A pack's source folder: the recipe at its top, and the package below it."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.schemas import Strict, read_versioned

RECIPE = "recipe.toml"


class ModelRecipe(Strict):
    """What one method's model is induced from."""

    data: list[str] = Field(default_factory=list)
    seeds: list[str] = Field(default_factory=list)
    treebanks: list[str] = Field(default_factory=list)
    min_support: PositiveInt = 1


class HeldOut(Strict):
    """Passages to keep out of every model: a whole file's, or those of its last articles."""

    file: str
    last_articles: PositiveInt | None = None


class OptionsRecipe(Strict):
    """What the stock of wrong options is derived from."""

    data: Annotated[list[str], Field(min_length=1)]
    characters: PositiveInt = 600_000
    classes: str | None = None
    dictionary: str | None = None


class Recipe(Strict):
    """`recipe.toml`. docs/packs.md describes each field."""

    format: Literal[1]
    text: list[str] = Field(default_factory=list)
    held_out: list[HeldOut] = Field(default_factory=list)
    models: Annotated[dict[Literal["clause", "paper"], ModelRecipe], Field(min_length=1)]
    options: OptionsRecipe | None = None

    @property
    def seeds(self) -> list[str]:
        """The files of the clause method's seeds."""
        return self.models["clause"].seeds if "clause" in self.models else []


def as_toml(value: object) -> str:
    """Write a text, a truth value or a list of them as TOML."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")


def read_recipe(folder: Path) -> Recipe:
    """Read a source folder's recipe."""
    if not (folder / RECIPE).is_file():
        raise QuinductorError(f"{folder} has no {RECIPE}. Name a folder that `quinductor pack new` wrote.")
    return read_versioned(Recipe, folder / RECIPE, 1)


def manifests_in(folder: Path) -> list[Path]:
    """Give a folder's own manifest, or else those of the folders in it."""
    return sorted(folder.glob("manifest.toml")) or sorted(folder.glob("*/manifest.toml"))


def pack_in(folder: Path) -> LanguagePack:
    """Give the pack that a folder is, or holds. It need not be installed."""
    found = manifests_in(folder)
    if len(found) != 1:
        problem = "holds several packs" if found else "holds no pack" if folder.is_dir() else "is not a folder"
        raise QuinductorError(f"{folder} {problem}. Name a folder that `quinductor pack new` wrote.")
    return LanguagePack(found[0].parent)
