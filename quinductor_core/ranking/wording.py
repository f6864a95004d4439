"""Finds a word in a text, whatever its ending, and in scripts without spaces too."""

import re
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple
from unicodedata import normalize

from quinductor_core.trees.tree import Word

# Two forms are of one word if they begin with so many of the same letters, which are this share of the longer one.
STEM, STEM_SHARE = 4, 0.6

_UNSPACED = re.compile(r"[\u0e00-\u0eff\u2e80-\u9fff]")
_ACCENTS = re.compile(r"[\u0300-\u036f\u064b-\u0652]")


def _letters(text: str) -> str:
    """Spell a text in lower case, without accents, and a syllable block as its letters."""
    return _ACCENTS.sub("", normalize("NFD", text.casefold()))


def _share_a_stem(one: str, other: str) -> bool:
    length = max(STEM, ceil(STEM_SHARE * max(len(one), len(other))))
    return one[:length] == other[:length]


class Spelt(NamedTuple):
    """A word's lemma and its letters."""

    lemma: str
    form: str

    @classmethod
    def of(cls, word: Word) -> "Spelt":
        """Spell a word."""
        return cls(word.lemma.lower(), _letters(word.form))


class Worded(NamedTuple):
    """A text, and the words that it was made of."""

    text: str = ""
    words: frozenset[Spelt] = frozenset()

    @classmethod
    def of(cls, text: str, words: Iterable[Word]) -> "Worded":
        """Take a text and its words."""
        return cls(_letters(text), frozenset(map(Spelt.of, words)))

    def has(self, word: Spelt) -> bool:
        """Tell whether a reader would see a word here: in any of its forms, or as a part of a longer one."""
        if any(word.lemma == own.lemma or word.form == own.form for own in self.words):
            return True
        if any(map(str.isdigit, word.form)):
            return False
        if word.form in self.text and len(word.form) > (1 if _UNSPACED.search(word.form) else STEM):
            return True
        return any(_share_a_stem(word.form, own.form) for own in self.words)

    def has_all(self, words: frozenset[Spelt]) -> bool:
        """Tell whether there are some words, and each of them is here."""
        return bool(words) and all(map(self.has, words))
