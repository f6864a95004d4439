"""A pack's `words/marking.toml`: what may be left out of an answer. docs/marking.md describes each key."""

import re
from collections.abc import Mapping
from functools import cache

from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.packs.words import FOLDER, own_words
from quinductor_core.plugins import registry

_GENDERS = {"Gender=Masc": "masculine", "Gender=Fem": "feminine", "Gender=Neut": "neuter"}


class MarkingWords:
    """One language's words. What a pack lacks matches nothing, and never comes from another language."""

    def __init__(self, pack: LanguagePack | None) -> None:
        self._path = pack and pack.folder / FOLDER / "marking.toml"
        self._own: Mapping[str, str] = own_words(pack, "marking") if pack else {}
        self.spaced = bool(pack.manifest.punctuation.word_separator) if pack else True
        self.decimal, self.surname = self._own.get("decimal", ""), self._own.get("surname", "")
        self.groups = self._own.get("groups", "_").replace("_", " ")
        self.before, self.after = self._any("before"), self._any("after", "$")
        self.whole, self.timeless = self._any("whole", r"(?!\w)"), self._any("timeless")
        self.titles, self.foreign_names = self._any("titles"), self._any("foreign_names")
        self.same = [entry.split("=") for entry in self._entries("same")]
        self.adjectives = {feature: self._changes(key) for feature, key in _GENDERS.items() if key in self._own}

    def _entries(self, key: str) -> list[str]:
        return [entry.replace("_", " ") for entry in self._own.get(key, "").split()]

    def _compiled(self, key: str, expression: str) -> re.Pattern[str]:
        try:
            return re.compile(expression, re.IGNORECASE)
        except re.error as error:
            raise QuinductorError(f"{self._path}: '{key}' has a faulty expression ({error.msg}). Correct it.") from None

    def _any(self, key: str, then: str = "") -> re.Pattern[str]:
        return self._compiled(key, f"(?:{'|'.join(self._entries(key)) or '(?!)'}){then}")

    def _changes(self, key: str) -> list[tuple[re.Pattern[str], str]]:
        changes = (entry.rpartition("=") for entry in self._entries(key))
        return [(self._compiled(key, f"{old}$"), new) for old, _, new in changes]


_words_of_pack = cache(MarkingWords)


def marking_words(language: str | LanguagePack) -> MarkingWords:
    """Give the words of a pack or a code. A language that is not installed has none."""
    if isinstance(language, str):
        return _words_of_pack(next((one for one in registry().languages() if one.code == language), None))
    return _words_of_pack(language)
