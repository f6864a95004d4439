"""Finds the wrong options for one answer, from every source, and chooses a set of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.amounts import other_amounts
from quinductor_core.items.distractors.answers import Answers
from quinductor_core.items.distractors.chance import (
    chance_of,
    glimpse_signs,
    log_odds,
    number_signs,
    option_signs,
    outlook,
    place_signs,
    set_chance,
)
from quinductor_core.items.distractors.clauses import Clauses
from quinductor_core.items.distractors.crossing import crossed
from quinductor_core.items.distractors.merit import merit
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rightness import Asked, akin
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.setting import Setting
from quinductor_core.items.distractors.slots import Slot, slot_signs, slots_of
from quinductor_core.items.distractors.terms import TermSource
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.distractors.wording import mended
from quinductor_core.items.draft import Draft
from quinductor_core.items.pair import BLANK

LEAST_SCORE, NUMBER_SCORE = 0.05, 0.9
# The chance of a good set for a common word that is in no list, neither the pack's nor the text's.
FAINT = 0.04
# So many of an answer's slots are searched, those with the best outlook. The rest are only if these give no set.
SEARCHED = 2
# So many more than are needed are kept. Each use of a word counts against the next, and the seed settles near ties.
SPARE, REUSE, JITTER = 4, 0.015, 0.02
# Two options that are so alike may mean the same, and then neither can be right.
TWINS = 0.8


def _differ(one: Option, other: Option) -> bool:
    if one.vector is not None and other.vector is not None and one.vector @ other.vector > TWINS:
        return False
    shared = sum(any(akin(lemma, word) for word in other.lemmas) for lemma in one.lemmas)
    return folded(one.text) != folded(other.text) and 2 * shared < max(1, min(len(one.lemmas), len(other.lemmas)))


def distinct(options: Iterable[Option], answer: str, count: int) -> list[Option]:
    """Give the first options that differ from the answer and from each other."""
    chosen: list[Option] = []
    for option in options:
        if (
            len(chosen) < count
            and folded(option.text) != folded(answer)
            and all(_differ(option, one) for one in chosen)
        ):
            chosen.append(option)
    return chosen


def _scored(options: Iterable[Option], slot: Slot) -> list[Option]:
    """Give the options that have some merit in a slot, the best first."""
    own = slot_signs(slot)
    scored = (one._replace(score=merit(signs := {**one.signs, **own}), signs=signs) for one in options)
    return sorted((one for one in scored if one.score >= LEAST_SCORE), key=lambda one: -one.score)


class Search:
    """The search for one draft's options. What it finds is kept, since a draft is asked about more than once."""

    def __init__(self, document: AnalysedDocument, draft: Draft, answer: Phrase) -> None:
        self._document, self._question = document, draft.pair.question
        self.asked = Asked(draft.pair.question, draft.sentence, answer, document.derived(Usage))
        self._settings: dict[Slot, Setting] = {}
        self._outlooks: dict[Slot, float] = {}
        self._chances: dict[tuple[Slot, int], list[Option]] = {}

    @cached_property
    def _terms(self) -> TermSource:
        return self._document.derived(TermSource)

    @cached_property
    def slots(self) -> list[Slot]:
        """The parts of the answer that options can replace."""
        before, blank, after = self._question.partition(BLANK)
        around = (before, after) if blank else ("", "")
        return slots_of(self.asked.answer, around, self._terms.is_listed)

    @cached_property
    def _shown(self) -> Vector:
        return self._terms.shown(self.asked)

    def setting(self, slot: Slot) -> Setting:
        """Give the setting of a slot that is no clause."""
        if slot not in self._settings:
            self._settings[slot] = self._terms.setting(self.asked, slot, self._shown)
        return self._settings[slot]

    def shared_signs(self, slot: Slot) -> dict[str, float]:
        """Give the signs that all of a slot's options have."""
        return place_signs(slot, self.asked) | ({} if slot.part.is_clause else self.setting(slot).own_signs)

    def swaps(self, most: int) -> list[Option]:
        """Give the answer with other names and listed words."""
        terms = self._terms
        sure = (one for one in self.slots if one.part.named or terms.is_listed(one.part, basic=True))
        slots = islice((one for one in sure if not one.part.is_clause), most)
        return [one for slot in slots for one in _scored(terms.swaps(self.setting(slot), 1 + SPARE), slot)]

    def numbers(self, count: int, chance: Random) -> list[Option]:
        """Give the answer with other numbers."""
        pack = self._document.pack
        texts, further_in = other_amounts(self.asked, count, chance, rules_of(pack), pack.code)
        texts = [mended(text, rules_of(pack)) for text in texts]
        good = chance_of(log_odds(number_signs(self.asked.answer, further_in))) if texts else 0
        return [Option(text, NUMBER_SCORE, frozenset(), {"swaps a number": 1}, chance=good) for text in texts]

    def phrases(self, slot: Slot, count: int) -> list[Option]:
        """Give the answer with other words in a slot."""
        if slot.part.is_clause:
            return _scored(self._document.derived(Clauses).options(self.asked, slot, count + SPARE), slot)
        return _scored(self._terms.options(self.setting(slot), count + SPARE), slot)

    def _weighed(self, slot: Slot, count: int) -> list[Option]:
        """Give a slot's options with their chances, the likeliest first."""
        if (slot, count) not in self._chances:
            found, shared = self.phrases(slot, count), log_odds(self.shared_signs(slot))
            own = (one._replace(chance=chance_of(shared + log_odds(option_signs(one, slot)))) for one in found)
            self._chances[slot, count] = sorted(own, key=lambda one: -one.chance)
        return self._chances[slot, count]

    def _best_set(self, found: Mapping[Slot, Sequence[Option]], count: int) -> list[Option]:
        """Give the likeliest set that varies one slot, or two crosswise."""
        sets = [distinct(own, self.asked.answer.text, count) for own in found.values()]
        return max((own for own in (*sets, *crossed(found)) if len(own) == count), key=set_chance, default=[])

    def _outlook(self, slot: Slot) -> float:
        """Give a slot's chance of a good set without writing any option."""
        part, terms = slot.part, self._terms
        if part.is_clause or not (terms.has_fellows(part) or terms.is_listed(part)):
            return FAINT
        if slot not in self._outlooks:
            setting = self.setting(slot)
            self._outlooks[slot] = outlook(self.shared_signs(slot) | glimpse_signs(setting, terms.glimpse(setting)))
        return self._outlooks[slot]

    def prospect(self, count: int) -> float:
        """Give the chance of a good set."""
        if len(numbers := self.numbers(count, Random(0))) == count:
            return set_chance(numbers)
        return max(map(self._outlook, self.slots), default=0)

    def _free_numbers(self, count: int, chance: Random, taken: Answers) -> list[Option]:
        """Give numbers that are no item's answer. One that is gives way to the next that can be had."""
        found = self.numbers(count, chance)
        spare = self.numbers(count + SPARE, chance) if any(taken.have(one, self.asked.answer) for one in found) else []
        free = (one for one in (*found, *spare) if not taken.have(one, self.asked.answer))
        return distinct(free, self.asked.answer.text, count)

    def chosen(self, count: int, chance: Random, uses: Counter[str], taken: Answers) -> list[Option]:
        """Give the set that is likeliest to be good, or none.

        `uses` counts the words in the quiz's other options. Slots are mixed only if no other way gives enough.
        """
        if len(numbers := self._free_numbers(count, chance, taken)) == count:
            return numbers

        def fresh(option: Option) -> float:
            worn = REUSE * min(3, sum(uses[lemma] for lemma in option.lemmas))
            return option.chance - worn + JITTER * chance.random()

        ranked = sorted(self.slots, key=self._outlook, reverse=True)
        first = [slot for rank, slot in enumerate(ranked) if rank < SEARCHED or slot.part.is_clause]
        for slots in (first, ranked):
            free = {slot: [one for one in self._weighed(slot, count) if not taken.have(one)] for slot in slots}
            for found in ({slot: sorted(own, key=fresh, reverse=True) for slot, own in free.items()}, free):
                if (best := self._best_set(found, count)) and not any(map(taken.have, best)):
                    return best
        every = sorted((*numbers, *(one for own in free.values() for one in own)), key=lambda one: -one.chance)
        mixed = distinct(every, self.asked.answer.text, count)
        return mixed if len(mixed) == count else []
