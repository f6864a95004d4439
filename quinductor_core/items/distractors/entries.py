"""Options for what a document lists itself: a glossary's other meanings, or the answers to its other questions."""

from bisect import bisect_left
from math import log

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import folded
from quinductor_core.items.distractors.rightness import same_text
from quinductor_core.items.pair import Pair
from quinductor_core.items.types.definitions import Definitions
from quinductor_core.templates.rendering import unwrapped

REACH, MAX_LENGTH_RATIO = 20, 4


def other_entries(document: AnalysedDocument, pair: Pair) -> list[Option] | None:
    """Give the answers of the entries near a pair's own, the likest first, or None if the pair is not an entry."""
    if not document.derived(_has_entries):
        return None
    entries = document.derived(Definitions).entries
    place = bisect_left(entries, pair.answer_start, key=lambda entry: document.source_span(*entry.meaning)[0])
    texts = {
        at: (unwrapped(document.text[slice(*entry.term)]), unwrapped(document.text[slice(*entry.meaning)]))
        for at, entry in enumerate(entries[max(0, place - REACH) : place + REACH], max(0, place - REACH))
    }
    if place not in texts or texts[place][1] != pair.answer or texts[place][0] not in pair.question:
        return None
    found, (own, _), asks = [], texts[place], entries[place].is_question
    for at, (term, text) in texts.items():
        ratio = abs(log((len(text) + 4) / (len(pair.answer) + 4)))
        if entries[at].is_question != asks or folded(term) == folded(own) or same_text(text, pair.answer):
            continue
        # The answer to another question tempts only if that one asks for the same sort of thing.
        unlike = asks and (
            folded(term).split()[0] != folded(own).split()[0] or _has_digits(text) != _has_digits(pair.answer)
        )
        if ratio <= log(MAX_LENGTH_RATIO) and not (unlike and len(text.split()) < 4):
            score = 1 - 0.2 * ratio - 0.2 * unlike - 0.2 * (folded(own) in folded(text)) - 0.005 * abs(at - place)
            found.append(Option(text, score, frozenset([folded(text)]), {}, chance=score))
    return sorted(found, key=lambda option: -option.score)


def _has_entries(document: AnalysedDocument) -> bool:
    return any(block.terms for block in document.blocks)


def _has_digits(text: str) -> bool:
    return any(map(str.isdecimal, text))
