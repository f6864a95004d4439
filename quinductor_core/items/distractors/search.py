"""Finds the wrong options for one answer, from every source, and chooses a set of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.distractors.amounts import other_amounts
from quinductor_core.items.distractors.answers import Answers
from quinductor_core.items.distractors.chance import chance_of, number_signs, option_signs, place_signs, set_chance
from quinductor_core.items.distractors.clauses import Clauses
from quinductor_core.items.distractors.crossing import crossed
from quinductor_core.items.distractors.merit import merit
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rightness import Asked, akin
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.slots import WHOLE, Slot, slot_signs, slots_of
from quinductor_core.items.distractors.terms import TermSource
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.distractors.wording import mended
from quinductor_core.items.draft import Draft
from quinductor_core.items.pair import BLANK

LEAST_SCORE, NUMBER_SCORE = 0.05, 0.9
# The chance of a good set for a common word that is in no list, neither the pack's nor the text's.
FAINT = 0.01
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


class Search:
    """The search for one draft's options. What it finds is kept, since a draft is asked about more than once."""

    def __init__(self, document: AnalysedDocument, draft: Draft, answer: Phrase) -> None:
        self._document, self._question = document, draft.pair.question
        self.asked = Asked(draft.pair.question, draft.sentence, answer, document.derived(Usage))
        self._found: dict[tuple[Slot, int], list[Option]] = {}
        self._chances: dict[tuple[Slot, int], list[Option]] = {}

    @cached_property
    def slots(self) -> list[Slot]:
        """The parts of the answer that options can replace."""
        before, blank, after = self._question.partition(BLANK)
        around = (before, after) if blank else ("", "")
        return slots_of(self.asked.answer, around, self._document.derived(TermSource).is_listed)

    @cached_property
    def promising(self) -> list[Slot]:
        """The slots that may have good options. A mere word inside a longer answer seldom has, unless it is listed."""
        terms = self._document.derived(TermSource)
        return [one for one in self.slots if one.how == WHOLE or one.part.named or terms.is_listed(one.part)]

    def numbers(self, count: int, chance: Random) -> list[Option]:
        """Give the answer with other numbers."""
        pack = self._document.pack
        texts, further_in = other_amounts(self.asked, count, chance, rules_of(pack), pack.code)
        texts = [mended(text, rules_of(pack)) for text in texts]
        good = chance_of(number_signs(self.asked.answer, further_in)) if texts else 0
        return [Option(text, NUMBER_SCORE, frozenset(), {"swaps a number": 1}, chance=good) for text in texts]

    def phrases(self, slot: Slot, count: int) -> list[Option]:
        """Give the answer with other words in a slot, the best first."""
        if (slot, count) not in self._found:
            source = self._document.derived(Clauses) if slot.part.is_clause else self._document.derived(TermSource)
            own = slot_signs(slot)
            signed = ((one, {**one.signs, **own}) for one in source.options(self.asked, slot, count + SPARE))
            scored = (one._replace(score=merit(signs), signs=signs) for one, signs in signed)
            self._found[slot, count] = sorted(
                (one for one in scored if one.score >= LEAST_SCORE), key=lambda one: -one.score
            )
        return self._found[slot, count]

    def _weighed(self, slot: Slot, count: int) -> list[Option]:
        """Give a slot's options with their chances, the likeliest first."""
        if (slot, count) not in self._chances:
            found, shared = self.phrases(slot, count), place_signs(slot, self.asked)
            own = (one._replace(chance=chance_of(shared, option_signs(one, slot))) for one in found)
            self._chances[slot, count] = sorted(own, key=lambda one: -one.chance)
        return self._chances[slot, count]

    def _best_set(self, found: Mapping[Slot, Sequence[Option]], count: int) -> list[Option]:
        """Give the likeliest set that varies one slot, or two crosswise."""
        sets = [distinct(own, self.asked.answer.text, count) for own in found.values()]
        return max((own for own in (*sets, *crossed(found)) if len(own) == count), key=set_chance, default=[])

    def prospect(self, count: int) -> float:
        """Give the chance of a good set, from the slots that promise one."""
        if len(numbers := self.numbers(count, Random(0))) == count:
            return set_chance(numbers)
        terms = self._document.derived(TermSource)
        likely = [one for one in self.promising if one.part.is_clause or terms.has_fellows(one.part)]
        best = set_chance(self._best_set({slot: self._weighed(slot, count) for slot in likely}, count))
        return max(best, FAINT * (len(likely) < len(self.promising)))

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

        free = {slot: [one for one in self._weighed(slot, count) if not taken.have(one)] for slot in self.slots}
        for found in ({slot: sorted(own, key=fresh, reverse=True) for slot, own in free.items()}, free):
            if (best := self._best_set(found, count)) and not any(map(taken.have, best)):
                return best
        every = sorted((*numbers, *(one for own in free.values() for one in own)), key=lambda one: -one.chance)
        mixed = distinct(every, self.asked.answer.text, count)
        return mixed if len(mixed) == count else []
