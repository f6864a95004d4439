"""A pack's `words/` folder: all that is printed in its language. docs/packs.md describes the files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.storage.schemas import read_table

FOLDER = "words"


@cache
def _read(path: Path) -> dict[str, str]:
    table = read_table(path) if path.is_file() else {}
    for key, value in table.items():
        if not isinstance(value, str):
            raise QuinductorError(f"{path}: '{key}' must be a text in quotation marks. Correct or remove it.")
    return table


def own_words(pack: LanguagePack, name: str) -> Mapping[str, str]:
    """Give what a pack's `words/NAME.toml` has, which is nothing if there is no such file."""
    return _read(pack.folder / FOLDER / f"{name}.toml")


def words_of(pack: LanguagePack | str, name: str) -> Mapping[str, str]:
    """Give one file's words for a pack or a code. What it lacks comes from the pack that core has."""
    if isinstance(pack, str):
        pack = next((one for one in registry().languages() if one.code == pack), registry().language(None))
    return {**own_words(registry().language(None), name), **own_words(pack, name)}
