"""Turns pairs into multiple-choice questions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.errors import UsageError
from quinductor_core.items.distractors.finding import can_be_matched
from quinductor_core.items.distractors.fitting import fit, form
from quinductor_core.items.distractors.numbers import varied
from quinductor_core.items.distractors.numerals import respelt
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rightness import Asked, same_thing
from quinductor_core.items.distractors.stock import Stock
from quinductor_core.items.distractors.wording import worded
from quinductor_core.items.draft import Draft
from quinductor_core.items.pair import WITH_OPTIONS, Pair

MAX_CHOICES = 10
# Each use of a phrase counts against the next, and the seed settles near ties.
REUSE, JITTER = 0.3, 0.2


def check_choices(choices: int) -> None:
    """Refuse a number of options that no quiz can have."""
    if not isinstance(choices, int) or not 2 <= choices <= MAX_CHOICES:
        raise UsageError(f"The number of choices must be from 2 to {MAX_CHOICES}, not {choices!r}.")


def _located(document: AnalysedDocument, stock: Stock, pair: Pair) -> Phrase | None:
    """Find a pair's answer in the document. An answer that is not what its offsets point to is not found."""

    def start(sentence: Sentence) -> int:
        first = sentence.tree.words[0]
        return document.source_span(first.start, first.end)[0]

    # What tells a wrong option from a right one is read off the answer's sentence, so that must be the one asked.
    if any((one.referent_start, one.referent_end) == (pair.answer_start, pair.answer_end) for one in pair.references):
        return None
    place = bisect_right(stock.sentences, pair.answer_start, key=start) - 1
    if place < 0:
        return None
    sentence = stock.sentences[place]
    spans = ((word, *document.source_span(word.start, word.end)) for word in sentence.tree.words)
    words = [word for word, first, last in spans if pair.answer_start <= first < last <= pair.answer_end]
    phrase = Phrase(sentence, place, words, document.pack.manifest.endings) if words else None
    return phrase if phrase and folded(phrase.text).split() == folded(pair.answer).split() else None


def _found(asked: Asked, stock: Stock, count: int, uses: Counter[str], chance: Random) -> list[Phrase]:
    """Give the best phrases that are wrong, and that differ from each other."""
    answer = asked.answer
    scored = ((phrase, fit(answer, phrase, stock)) for phrase in stock.near(answer.place, answer.sort))
    fitting = [
        (phrase, score - REUSE * min(3, uses[phrase.lemma]) + JITTER * chance.random())
        for phrase, score in scored
        if score is not None
    ]
    chosen: list[Phrase] = []
    for phrase, _ in sorted(fitting, key=lambda one: -one[1]):
        if not asked.may_also_have(phrase) and not any(same_thing(phrase, other, stock) for other in chosen):
            chosen.append(phrase)
            if len(chosen) == count:
                break
    odd_one_out = not any(form(phrase) == form(answer) for phrase in chosen)
    return [] if odd_one_out else chosen


def with_choices(document: AnalysedDocument, pairs: Iterable[Pair], choices: int, seed: int = 0) -> list[Pair]:
    """Give each of a document's pairs `choices - 1` distractors, or none if it has too few good ones."""
    check_choices(choices)
    pairs, pack, count = list(pairs), document.pack, choices - 1
    if not pairs:
        return []
    stock = document.derived(Stock)
    uses, made = Counter[str](), []
    for pair in pairs:
        texts: list[str] = []
        if pair.type in WITH_OPTIONS and (answer := _located(document, stock, pair)):
            chance = Random(f"{seed}\n{pair.question}\n{pair.answer}".encode(errors="replace"))
            asked = Asked(pair.question, answer, stock)
            texts = varied(asked, count, chance) or respelt(asked, stock, count, chance, pack.code)
            if len(texts) < count and can_be_matched(answer) and not asked.is_open():
                found = _found(asked, stock, count, uses, chance)
                texts = [worded(answer, phrase, pack.manifest.joins) for phrase in found]
                uses.update(phrase.lemma for phrase in found if len(found) == count)
        enough = len({folded(text) for text in (pair.answer, *texts)}) == choices
        made.append(replace(pair, distractors=tuple(texts) if enough else ()))
    return made


class Swap(NamedTuple):
    """A text that fits a gap's place and makes its statement false. `signs` tell how surely, for `ranking.worth`."""

    text: str
    signs: Mapping[str, float]


def swaps_for(document: AnalysedDocument, gap: Draft) -> list[Swap]:
    """Give what could stand in a gap to make a false statement, the best first."""
    return [Swap(text, {}) for text in with_choices(document, [gap.pair], 2)[0].distractors]


def can_have_options(document: AnalysedDocument, draft: Draft, choices: int) -> bool:
    """Tell whether `give_options` would find enough for a draft."""
    return bool(with_choices(document, [draft.pair], choices)[0].distractors)


def give_options(document: AnalysedDocument, drafts: list[Draft], choices: int, seed: int) -> None:
    """Give a quiz's drafts `choices - 1` distractors each, or none to one that has too few good ones."""
    for draft, pair in zip(drafts, with_choices(document, [one.pair for one in drafts], choices, seed), strict=True):
        draft.pair = pair
