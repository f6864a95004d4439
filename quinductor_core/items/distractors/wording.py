"""Writes a phrase in the answer's form."""

from itertools import takewhile

from quinductor_core.analysis.kinds import TIMES, Kind
from quinductor_core.items.distractors.phrases import NOMINAL_TAGS, Phrase
from quinductor_core.templates.rendering import Joins, capital_by_position, fused
from quinductor_core.trees.marks import APOSTROPHES


def _separable(phrase: Phrase) -> bool:
    """Tell whether a phrase's marker is written apart from its core, and not fused with an article or elided."""
    first, last = phrase.core[0], phrase.core[-1]
    fused = any(a < first.id <= b or a <= last.id < b for a, b in phrase.sentence.tree.multiword)
    return not (fused or phrase.between(phrase.words[0].start, first.start)[-1:] in APOSTROPHES)


def takes_marker(answer: Phrase, phrase: Phrase, fuses: bool) -> bool:
    """Tell whether a phrase can change its marker for the answer's.

    A verb chooses its adposition, but so does a time or a place: "on Monday", "in May". `fuses` says that the
    language fuses adpositions with articles.
    """
    if not (_separable(answer) and _separable(phrase) and answer.head.upos in NOMINAL_TAGS):
        return False
    if not answer.marker:
        return answer.kind not in TIMES or answer.role != "obl" or answer.signs == phrase.signs
    may_fuse = fuses and phrase.core[0].upos == "DET" and phrase.core[0].form != answer.core[0].form
    like_place = answer.named and (len(answer.core) == 1) == (len(phrase.core) == 1)
    return not (may_fuse or answer.kind in TIMES) and (answer.kind != Kind.PLACE or like_place)


def _joined(marker: str, core: str, joins: Joins) -> str:
    """Put a marker before a core, fusing them as the pack says."""
    (*opening, left), (right, *rest) = marker.split() or [""], core.split(" ")
    if left and (joined := fused(left.lower(), right, joins)) is not None:
        return " ".join([*opening, joined, *rest])
    return marker + core


def cased_as(answer: str, text: str) -> str:
    """Give a text a capital if the answer has one, unless its first word is spelt like "iPod"."""
    first = next((place for place, letter in enumerate(text) if letter.isalnum()), 0)
    capital = next((letter.isupper() for letter in answer if letter.isalnum()), False)
    mixed = any(map(str.isupper, takewhile(str.isalpha, text[first:])))
    return text[:first] + text[first : first + 1].title() + text[first + 1 :] if capital and not mixed else text


def worded(answer: Phrase, phrase: Phrase, joins: Joins) -> str:
    """Write a phrase with the answer's marker, and with no capital that only opened its sentence."""
    same = answer.marker == phrase.marker
    text, first = (phrase.text, phrase.words[0]) if same else (phrase.core_text, phrase.core[0])
    if phrase.uninflected:
        text = first.lemma + text[len(first.form) :]
    elif capital_by_position(phrase.sentence.tree, first):
        text = text[:1].lower() + text[1:]
    if not same:
        before = answer.between(answer.words[0].start, answer.core[0].start)
        text = _joined(before, text, joins) + answer.between(answer.core[-1].end, answer.words[-1].end)
    return cased_as(answer.text, text)
