"""An answer as a dictionary would have it: "Helsinki" for "Helsingissä"."""

import re
import unicodedata
from collections.abc import Iterator

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import base
from quinductor_core.items.draft import span_of
from quinductor_core.items.marking_words import marking_words
from quinductor_core.trees.tree import Word, source_text

# The base form lacks what these say: "larger" is not "large", and one ending can mean "without" or "until".
_MEANINGFUL = frozenset({"Degree=Cmp", "Degree=Sup", "Polarity=Neg", "Case=Abe", "Case=Ter"})
_LIMITS = frozenset({"Case=Ela", "Case=Abl", "Case=Ill"})
_VIRAMA = 9


def is_a_time(answer: Stretch) -> bool:
    """Tell whether an answer is a point in time, where "from" and "until" are a part of the meaning."""
    return kind_of(answer.sentence.labels, answer.head) in (Kind.TIME, Kind.YEAR)


def _lemma(document: AnalysedDocument, word: Word) -> str:
    """Give a word's lemma, or "" if it is in doubt. No dictionary has every name."""
    lemma = document.grammar.lemma(word) if document.grammar else word.lemma
    lemma = lemma or (word.lemma if word.upos == "PROPN" or word.form[:1].isdecimal() else "")
    lemma = re.sub(r"(?<=\d)#", "-", lemma).replace("#", "")
    if lemma.casefold() == word.form.casefold().rstrip("."):
        return word.form
    broken = not lemma or "+" in lemma or unicodedata.combining(lemma[-1]) == _VIRAMA
    return "" if broken else lemma


def _adjective(document: AnalysedDocument, word: Word, noun: Word) -> str:
    """Give an adjective in the form that goes with its noun's base form, or "" if that is not known."""
    if word.upos != "ADJ" or word.features & _MEANINGFUL or not (lemma := _lemma(document, word)):
        return ""
    genders = sorted(one for one in noun.features if one.startswith("Gender="))
    if not genders:
        return lemma
    changes = marking_words(document.pack).adjectives.get(genders[0], ())
    return next((lemma[: found.start()] + new for old, new in changes if (found := old.search(lemma))), "")


def _is_uninflected(noun: Word) -> bool:
    """Tell whether a noun is in its base form already. Its lemma may then be a root that it is derived from."""
    cases = {one for one in noun.features if one.startswith("Case=")} - {"Case=Nom"}
    return noun.upos == "NOUN" and "Number=Sing" in noun.features and not cases and "Definite=Def" not in noun.features


def base_form(document: AnalysedDocument, phrase: Stretch, any_word: bool = False) -> Iterator[str]:
    """Give a noun's phrase in its base form, if that means the same. With `any_word`, a lone verb or adjective too."""
    head, words, tree = phrase.head, phrase.words, phrase.sentence.tree
    own = [word for word in words if word.head == head.id]
    if head.upos not in ("NOUN", "PROPN") and not (any_word and len(words) == 1 and head.upos in ("ADJ", "VERB")):
        return
    if _is_uninflected(head) or head.features & _MEANINGFUL or (head.features & _LIMITS and is_a_time(phrase)):
        return
    if own and ("Number=Plur" in head.features or any(base(one) in ("nummod", "conj", "case", "det") for one in own)):
        return
    forms = {word: _lemma(document, word) for word in (head, *own) if word is head or base(word) == "flat"}
    inflected = any(one.startswith(("Case=", "Gender=")) for one in head.features)
    forms |= {word: _adjective(document, word, head) for word in own if inflected and base(word) == "amod"}
    if all(forms.values()):
        text, at = "", words[0].start
        for word in sorted(forms, key=lambda one: one.id):
            text, at = text + source_text(tree, at, word.start) + forms[word], word.end
        yield text + source_text(tree, at, span_of(words)[1])
