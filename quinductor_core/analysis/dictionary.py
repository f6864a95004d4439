"""Checks the word forms that a question makes up, against simplemma's word lists."""

import lzma
from collections.abc import Callable, Collection
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path

from quinductor_core.analysis.word_list import SIGNATURE, WordList
from quinductor_core.errors import QuinductorError
from quinductor_core.trees.tree import Word

_OTHER_NAMES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb"}
REMEMBERED_FORMS = 8192


@cache
def _files() -> dict[str, Path]:
    """Find the lists without importing the library, which compiles the rules of all its languages."""
    spec = find_spec("simplemma")
    return {path.stem: path for path in Path(str(spec and spec.origin)).parent.glob("strategies/*/data/*.plzma")}


@lru_cache(maxsize=8)
def _look_up(language: str) -> Callable[[str], str | None]:
    """Open a language's list. One that a later release keeps in another place or form is left to the library."""
    if language in _files() and (data := lzma.decompress(_files()[language].read_bytes())).startswith(SIGNATURE):
        return lru_cache(maxsize=REMEMBERED_FORMS)(WordList(data).get)
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    try:
        return StreamDictionaryFactory().get_dictionary(language).get
    except ValueError:
        raise QuinductorError(
            f"There is no dictionary '{language}'. Give the grammar one of simplemma's languages, or none."
        ) from None


def _languages() -> Collection[str]:
    if _files():
        return _files()
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return SUPPORTED_LANGUAGES


class Dictionary:
    """A language's forms with their lemmas. It is loaded when the first form is checked."""

    def __init__(self, language: str) -> None:
        self._language = language

    @cached_property
    def _listed(self) -> Callable[[str], str | None]:
        return _look_up(self._language)

    def _lemma(self, form: str) -> str | None:
        found = self._listed(form.lower()) or self._listed(form)
        return found and found.lower()

    def lemma_of(self, form: str) -> str | None:
        """Give a form's lemma in lower case, or None if it is not listed."""
        return self._lemma(form)

    def lemma(self, word: Word) -> str:
        """Give a word's lemma: the parser's, if that is a word, or else the dictionary's, or else ""."""
        form, guess, listed = word.form.lower(), word.lemma.lower(), self._lemma(word.form)
        unchanged = guess == form and "Tense=Past" in word.features
        if guess == listed or (self._lemma(guess) and not (unchanged and listed)):
            return word.lemma
        if listed:
            return listed.capitalize() if word.lemma[:1].isupper() else listed
        return word.lemma if guess == form and not unchanged else ""

    def has(self, word: Word, form: str) -> bool:
        """Tell whether a new form is one of the same word. A word that is too rare to be listed counts as regular."""
        own = self._lemma(word.form)
        if own is None:
            return True
        lemma = self._lemma(form)
        return lemma in (own, self._lemma(own)) or lemma == word.lemma.lower() != word.form.lower()


def dictionary_name(code: str) -> str:
    """Give simplemma's name for a pack's language, or "" if it has no list for that."""
    language = code.partition("-")[0]
    language = _OTHER_NAMES.get(language, language)
    return language if language in _languages() else ""


def dictionary_for(code: str) -> Dictionary | None:
    """Give the dictionary of a pack's language, if there is one."""
    return Dictionary(name) if (name := dictionary_name(code)) else None
