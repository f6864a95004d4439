"""A pack's `options/rules.toml`: what makes one phrase fit another's place. docs/packs.md describes each field."""

import re
from functools import lru_cache
from typing import Literal

from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.schemas import Strict, Substitution, read_versioned

FOLDER, FILE, FORMAT = "options", "rules.toml", 1


class OptionRules(Strict):
    """A validated file. A pack without one has the defaults, which are the strictest."""

    format: Literal[1] = 1
    agreement: tuple[str, ...] = ("Case", "Definite", "Gender", "Number")
    alike: tuple[re.Pattern[str], ...] = ()
    mends: tuple[Substitution, ...] = ()
    clashes: tuple[re.Pattern[str], ...] = ()
    dotless_i: bool = False
    verb_last: bool = False
    verb_endings: tuple[re.Pattern[str], ...] = ()
    at_least: tuple[re.Pattern[str], ...] = ()
    at_most: tuple[re.Pattern[str], ...] = ()
    numerals: tuple[str, ...] = ()
    unfit: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    more_families: str = ""
    more_qualities: str = ""
    more_opposites: str = ""


@lru_cache(maxsize=16)
def rules_of(pack: LanguagePack) -> OptionRules:
    """Give a pack's rules."""
    path = pack.folder / FOLDER / FILE
    return read_versioned(OptionRules, path, FORMAT) if path.is_file() else OptionRules()
