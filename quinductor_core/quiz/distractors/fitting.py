"""How well a phrase passes for an answer, and how it is written to do so."""

import re
from collections.abc import Sequence
from math import log

from quinductor_core.quiz.distractors.phrases import NOMINAL_TAGS, Phrase, folded
from quinductor_core.quiz.distractors.stock import PLACE, Stock
from quinductor_core.templates.rendering import _capital_by_position

# The noun of these kinds chooses its adposition: "on Monday" but "in May". Elsewhere the verb does.
OWN_MARKER = ("Time", "Year", "Duration", "Frequency", "Age")
# This kind says only that a word is a noun, so its phrases need more in common.
BROAD = ("Thing", "")
MAX_LENGTH_RATIO = 2.5
ENDING = 3

Joins = Sequence[tuple[re.Pattern[str], str]]


def _core(phrase: Phrase) -> str:
    return phrase.between(phrase.core[0].start, phrase.core[-1].end)


def _takes_marker(answer: Phrase, phrase: Phrase, stock: Stock) -> bool:
    """Tell whether a phrase can change its marker for the answer's."""
    if not (answer.separable and phrase.separable and answer.head.upos in NOMINAL_TAGS):
        return False
    if not answer.marker:
        return answer.kind not in OWN_MARKER or answer.role != "obl"
    may_fuse = stock.fuses and phrase.core[0].upos == "DET" and phrase.core[0].form != answer.core[0].form
    return not (may_fuse or answer.kind in OWN_MARKER or (answer.kind == PLACE and not answer.named))


def _agrees(answer: Phrase, phrase: Phrase, stock: Stock) -> bool:
    if answer.case != phrase.case and not (answer.named and "" in (answer.case, phrase.case) and not answer.marker):
        return False
    # An unmarked possessor has its case in its ending alone.
    possessive = "poss" in phrase.head.deprel and not phrase.marker and not phrase.case
    same_form = answer.plural == phrase.plural and (answer.named or answer.article == phrase.article)
    return same_form and not possessive and (answer.marker == phrase.marker or _takes_marker(answer, phrase, stock))


def fit(answer: Phrase, phrase: Phrase, stock: Stock) -> float | None:
    """Score a phrase of the answer's sort as a distractor. None means that it would be seen through."""
    if not _agrees(answer, phrase, stock):
        return None
    ratio = abs(log((len(_core(phrase)) + 4) / (len(_core(answer)) + 4)))
    if ratio > log(MAX_LENGTH_RATIO):
        return None
    same_role = answer.role == phrase.role
    signs = (
        (1.0, same_role),
        (1.5, same_role and folded(answer.governor.lemma) == folded(phrase.governor.lemma)),
        (2.0, phrase.lemma in stock.fellows.get(answer.lemma, ())),
        (1.0, answer.marker == phrase.marker and bool(answer.marker)),
        (0.7, answer.lemma[-ENDING:] == phrase.lemma[-ENDING:]),
        (0.7, not answer.content.isdisjoint(phrase.content)),
        (0.7, answer.article == phrase.article),
        (0.5, bool(answer.dependents("flat")) == bool(phrase.dependents("flat"))),
        (0.5, bool(answer.dependents("conj")) == bool(phrase.dependents("conj"))),
        (0.5, bool(answer.dependents("nmod", "acl")) == bool(phrase.dependents("nmod", "acl"))),
    )
    distance = 0.15 * log(1 + abs(answer.place - phrase.place))
    return sum(weight for weight, holds in signs if holds) - 1.5 * ratio - distance


def _joined(marker: str, core: str, joins: Joins) -> str:
    """Put a marker before a core, fusing them as the pack says."""
    (*opening, left), (right, *rest) = marker.split() or [""], core.split(" ")
    for pattern, replacement in joins:
        if left and (found := pattern.fullmatch(f"{left.lower()} {right}")):
            return " ".join([*opening, found.expand(replacement), *rest])
    return marker + core


def like(answer: str, text: str) -> str:
    """Give a text a capital if the answer has one."""
    first = next((place for place, letter in enumerate(text) if letter.isalnum()), 0)
    capital = next((letter.isupper() for letter in answer if letter.isalnum()), False)
    return text[:first] + text[first : first + 1].title() + text[first + 1 :] if capital else text


def worded(answer: Phrase, phrase: Phrase, joins: Joins) -> str:
    """Write a phrase with the answer's marker, and with no capital that only opened its sentence."""
    same = answer.marker == phrase.marker
    text, first = (phrase.text, phrase.words[0]) if same else (_core(phrase), phrase.core[0])
    if _capital_by_position(phrase.sentence.tree, first):
        text = text[:1].lower() + text[1:]
    if not same:
        before = answer.between(answer.words[0].start, answer.core[0].start)
        text = _joined(before, text, joins) + answer.between(answer.core[-1].end, answer.words[-1].end)
    return like(answer.text, text)
