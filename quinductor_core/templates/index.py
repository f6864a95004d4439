"""Finds the guards that hold on a word without testing them all. A set of guards is an integer, with a bit for each."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from quinductor_core.templates.conditions import READ, UP, Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.scanner import Step
from quinductor_core.trees.tree import Tree, Word

REMEMBERED_KEYS = 10_000


class _Sieve:
    """The guards that some conditions leave, remembered by key. Words with the same key must fare alike."""

    def __init__(self) -> None:
        self._sharing: dict[Condition, int] = defaultdict(int)
        self._asking: dict[str, int] = defaultdict(int)
        self._by_value: dict[tuple[str, str], int] = defaultdict(int)
        self._known: dict[Hashable, int] = {}

    def add(self, condition: Condition, guard: int) -> None:
        """Enter a guard's condition. Its first list of values for an attribute is looked up, and not tested."""
        if condition.operator == "is" and not self._asking[condition.attribute] & guard:
            self._asking[condition.attribute] |= guard
            for value in condition.wanted:
                self._by_value[condition.attribute, value] |= guard
        else:
            self._sharing[condition] |= guard

    def left(self, key: Hashable, tree: Tree, anchor: Word) -> int:
        """Give the guards that none of these conditions rules out."""
        if (left := self._known.get(key)) is not None:
            return left
        left = -1
        for attribute, asking in self._asking.items():
            left &= ~asking | self._by_value.get((attribute, READ[attribute](anchor)), 0)
        for condition, guards in self._sharing.items():
            if left & guards and not condition.holds(tree, anchor, {}):
                left &= ~guards
        if len(self._known) >= REMEMBERED_KEYS:
            self._known.clear()
        self._known[key] = left
        return left


class GuardIndex:
    """Rules guards out many at a time.

    The anchor's tags, its dependents' relations and its spelling rule out most by look-up. After that, a condition
    that fails rules out every guard that shares it.
    """

    def __init__(self, guards: Iterable[Guard]) -> None:
        self._guards = list(guards)
        self._all = (1 << len(self._guards)) - 1
        self._by_tags, self._by_spelling, self._by_relations = _Sieve(), _Sieve(), _Sieve()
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
        if not chain:
            (self._by_spelling if attribute in ("form", "lemma") else self._by_tags).add(condition, bit)
            return True
        if chain[0].relation != UP:
            if (len(chain), attribute, condition.count) == (1, "", 1):
                self._by_relations.add(condition, bit)
                return True
            if not condition.is_negated:
                self._by_relations.add(Condition((Step(chain[0].relation),), "exists"), bit)
        self._sharing[condition] |= bit
        return False

    def possible(self, tree: Tree, anchor: Word) -> int:
        """Give the guards that look-up leaves. Only the anchor and its dependents' relations bear on that."""
        left = self._all & self._by_tags.left((anchor.upos, anchor.deprel, anchor.feats, anchor.xpos), tree, anchor)
        if left:
            left &= self._by_spelling.left((anchor.form, anchor.lemma), tree, anchor)
        if left:
            left &= self._by_relations.left(frozenset([child.deprel for child in tree.children(anchor)]), tree, anchor)
        return left

    def passing(self, tree: Tree, anchor: Word, among: int | None = None) -> list[Guard]:
        """Give the guards that hold at `anchor`, or that may once their numbers stand for a template's nodes.

        `among` is a part of what `possible` gave, if only that is to be tested.
        """
        left = self.possible(tree, anchor) if among is None else among
        found, held = [], set()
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
                found.append(self._guards[place])
        return found
