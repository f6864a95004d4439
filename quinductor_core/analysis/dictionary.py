"""Checks the word forms that a question makes up, against simplemma's word lists."""

from collections.abc import Mapping
from functools import cached_property

from quinductor_core.errors import QuinductorError
from quinductor_core.trees.tree import Word

_OTHER_NAMES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb"}


class Dictionary:
    """A language's forms with their lemmas. It is loaded when the first form is checked."""

    def __init__(self, language: str) -> None:
        self._language = language

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        from simplemma.strategies.dictionaries import StreamDictionaryFactory

        try:
            return StreamDictionaryFactory().get_dictionary(self._language)
        except ValueError:
            raise QuinductorError(
                f"There is no dictionary '{self._language}'. Give the grammar one of simplemma's languages, or none."
            ) from None

    def _lemma(self, form: str) -> str | None:
        found = self._lemmas.get(form.lower()) or self._lemmas.get(form)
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
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    language = code.partition("-")[0]
    language = _OTHER_NAMES.get(language, language)
    return language if language in SUPPORTED_LANGUAGES else ""


def dictionary_for(code: str) -> Dictionary | None:
    """Give the dictionary of a pack's language, if there is one."""
    return Dictionary(name) if (name := dictionary_name(code)) else None
