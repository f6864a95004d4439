"""Marks a reply, and tells exporters how an answer can be asked for. docs/marking.md gives the rules."""

from quinductor_core.items.marking_words import marking_words
from quinductor_core.items.normal_form import normal_form
from quinductor_core.items.number_wordings import value_of
from quinductor_core.items.pair import TRUE_FALSE, Pair
from quinductor_core.items.text_wordings import text_wordings

MAX_TYPED_WORDS, MAX_TYPED_LENGTH, MAX_TYPED_UNSPACED = 4, 40, 12


def wordings_of(pair: Pair) -> tuple[str, ...]:
    """Give the wordings that count, the answer first. If `accepted` is absent or stale, they are worked out anew."""
    signs = not pair.parts
    answer = normal_form(pair.answer, signs)
    current = any(normal_form(one, signs) == answer for one in pair.accepted)
    wrong = {normal_form(one, signs) for one in pair.distractors}
    right = (one for one in (pair.accepted if current else text_wordings(pair)) if normal_form(one, signs) not in wrong)
    return tuple(dict.fromkeys((pair.answer, *right)))


def is_right(pair: Pair, reply: str) -> bool:
    """Tell whether a reply is one of a pair's right wordings, whatever its case, spacing and punctuation."""
    signs = not pair.parts
    given = normal_form(reply, signs)
    if not given:
        return False
    if reply.strip() == pair.answer.strip():
        return True
    if any(normal_form(wrong, signs) == given for wrong in pair.distractors):
        return False
    return any(normal_form(wording, signs) == given for wording in wordings_of(pair))


def number_of(pair: Pair) -> int | float | None:
    """Give the value of an answer that is only a number in digits.

    A numerical question would refuse "in 1940" or "three", so for those a match of the wordings is fairer.
    """
    if pair.parts or pair.type == TRUE_FALSE:
        return None
    return value_of(pair.answer, marking_words(pair.language))


def is_typable(pair: Pair) -> bool:
    """Tell whether a pupil who knows the answer can be expected to type one of its wordings."""
    longest = MAX_TYPED_LENGTH if marking_words(pair.language).spaced else MAX_TYPED_UNSPACED
    return any(0 < len(one.split()) <= MAX_TYPED_WORDS and len(one) <= longest for one in wordings_of(pair))
