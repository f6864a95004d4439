"""Finds the guards that hold on a word without testing them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from quinductor_core.templates.conditions import READ, UP, Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word


class GuardIndex:
    """Rules guards out many at a time. A set of guards is an integer, with one bit for each.

    The anchor's own values and relations rule out most by look-up. Then a condition that fails rules out every guard
    that shares it.
    """

    def __init__(self, guards: Iterable[Guard]) -> None:
        self._guards = list(guards)
        self._by_value: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._asking: dict[str, int] = defaultdict(int)
        self._needing: dict[str, int] = defaultdict(int)
        self._sharing: dict[Condition, int] = defaultdict(int)
        unsettled = [
            [one for one in guard.conditions if not self._enter(one, 1 << place)]
            for place, guard in enumerate(self._guards)
        ]
        numbers = {condition: number for number, condition in enumerate(self._sharing)}
        self._tests = [(condition, ~sharing) for condition, sharing in self._sharing.items()]
        self._unsettled = [[numbers[condition] for condition in own] for own in unsettled]

    def _enter(self, condition: Condition, bit: int) -> bool:
        """Put one guard's condition in the tables, and tell whether that leaves nothing to test."""
        chain, attribute = condition.chain, condition.attribute
        if condition.is_negated and condition.is_bound:
            return True
        if not chain and condition.operator == "is" and not self._asking[attribute] & bit:
            self._asking[attribute] |= bit
            by_value = self._by_value[attribute]
            for value in condition.wanted:
                by_value[value] |= bit
            return True
        if chain and chain[0].relation != UP and not condition.is_negated:
            self._needing[canonical_relation(chain[0].relation)] |= bit
            if (len(chain), attribute, condition.count) == (1, "", 1):
                return True
        self._sharing[condition] |= bit
        return False

    def _looked_up(self, tree: Tree, anchor: Word) -> int:
        left = (1 << len(self._guards)) - 1
        for attribute, by_value in self._by_value.items():
            left &= ~self._asking[attribute] | by_value.get(READ[attribute](anchor), 0)
        present = {canonical_relation(child.deprel) for child in tree.children(anchor)}
        for relation, needing in self._needing.items():
            if relation not in present:
                left &= ~needing
        return left

    def passing(self, tree: Tree, anchor: Word) -> Iterator[Guard]:
        """Give the guards that hold at `anchor`, or that may once their numbers stand for a template's nodes."""
        left = self._looked_up(tree, anchor)
        held = set()
        while left:
            place = left.bit_length() - 1
            for number in self._unsettled[place]:
                if number not in held:
                    condition, others = self._tests[number]
                    if not condition.holds(tree, anchor, {}):
                        left &= others
                        break
                    held.add(number)
            else:
                left ^= 1 << place
                yield self._guards[place]
