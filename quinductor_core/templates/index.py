"""Finds the guards that hold on a word without testing them all. A set of guards is an integer, with a bit for each."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from operator import attrgetter

from quinductor_core.templates.conditions import READ, UP, Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word

REMEMBERED_KEYS = 20_000

_SPELLING = ("form", "lemma")
_spelling_of, _tags_of = attrgetter(*_SPELLING), attrgetter("upos", "deprel", "feats", "xpos")
_relation_of = attrgetter("deprel")


class _Choice:
    """The guards that list what one attribute of a word may be, or may not."""

    def __init__(self) -> None:
        self._asking = 0
        self._allowing: dict[str, int] = defaultdict(int)
        self._barring: dict[str, int] = defaultdict(int)

    def add(self, condition: Condition, guard: int) -> bool:
        """Enter a guard's condition, and tell whether that could be done. A guard may allow only one list."""
        if not condition.is_negated:
            if self._asking & guard:
                return False
            self._asking |= guard
        table = self._barring if condition.is_negated else self._allowing
        for value in condition.wanted:
            table[value] |= guard
        return True

    def left(self, value: str) -> int:
        """Give the guards that a value does not rule out."""
        return (~self._asking | self._allowing.get(value, 0)) & ~self._barring.get(value, 0)

    def allowed_by_any(self, values: Iterable[str]) -> int:
        """Give the guards that allow at least one of some values."""
        left = ~self._asking
        for value in self._allowing.keys() & values:
            left |= self._allowing[value]
        return left


class _Members:
    """The guards that need or bar members of a set: of the anchor's features, or of its dependents' relations."""

    def __init__(self) -> None:
        self._needing: dict[str, int] = defaultdict(int)
        self._barring: dict[str, int] = defaultdict(int)

    def add(self, member: str, guard: int, barred: bool) -> None:
        """Enter a guard's condition."""
        (self._barring if barred else self._needing)[member] |= guard

    def left(self, members: Collection[str]) -> int:
        """Give the guards that a set does not rule out."""
        out = 0
        for member, guards in self._needing.items():
            if member not in members:
                out |= guards
        for member in members:
            out |= self._barring.get(member, 0)
        return ~out


class GuardIndex:
    """Rules guards out many at a time.

    The anchor's tags, its dependents' relations and its spelling rule out most by look-up. After that, a condition
    that fails rules out every guard that shares it. What a word's own tags or spelling rule out is remembered.
    """

    def __init__(self, guards: Iterable[Guard]) -> None:
        self._guards = list(guards)
        self._all = (1 << len(self._guards)) - 1
        self._choices: dict[str, _Choice] = defaultdict(_Choice)
        self._features, self._relations = _Members(), _Members()
        self._elsewhere: dict[str, _Choice] = defaultdict(_Choice)
        self._known: dict[Hashable, int] = {}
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
        if not chain and condition.operator in ("is", "is_not") and self._choices[attribute].add(condition, bit):
            return True
        if not chain and attribute == "morph" and (len(condition.wanted) == 1 or not condition.is_negated):
            for feature in condition.wanted:
                self._features.add(feature, bit, condition.is_negated)
            return True
        if chain and chain[0].relation != UP:
            settled = (len(chain), attribute, condition.count) == (1, "", 1)
            if settled or not condition.is_negated:
                self._relations.add(canonical_relation(chain[0].relation), bit, condition.is_negated)
            if settled:
                return True
        if chain and condition.operator == "is" and attribute in _SPELLING:
            self._elsewhere[attribute].add(condition, bit)
        self._sharing[condition] |= bit
        return False

    def _remember(self, key: Hashable, left: int) -> int:
        if len(self._known) >= REMEMBERED_KEYS:
            self._known.clear()
        self._known[key] = left
        return left

    def _learn(self, failed: Condition, anchor: Word, others: int) -> None:
        """Spare later words the test of a pattern that this one's own tags or spelling have failed."""
        key = (_spelling_of if failed.attribute in _SPELLING else _tags_of)(anchor)
        if known := self._known.get(key):
            self._known[key] = known & others

    def _chosen(self, anchor: Word, *attributes: str) -> int:
        left = self._all
        for attribute in attributes:
            if choice := self._choices.get(attribute):
                left &= choice.left(READ[attribute](anchor))
        return left

    def hopeful(self, tree: Tree) -> int:
        """Give the guards that may hold somewhere in a tree: not those that name a word which it lacks."""
        left = self._all
        for attribute, choice in self._elsewhere.items():
            left &= choice.allowed_by_any(map(READ[attribute], tree.words))
        return left

    def possible(self, tree: Tree, anchor: Word) -> int:
        """Give the guards that look-up leaves. Only the anchor and its dependents' relations bear on that."""
        known = self._known
        if (left := known.get(tags := _tags_of(anchor))) is None:
            left = self._chosen(anchor, "pos", "rel", "xpos") & self._features.left(anchor.features)
            self._remember(tags, left)
        if not left:
            return 0
        if (by_spelling := known.get(spelling := _spelling_of(anchor))) is None:
            by_spelling = self._remember(spelling, self._chosen(anchor, *_SPELLING))
        if not (left := left & by_spelling):
            return 0
        relations = frozenset(map(_relation_of, tree.children(anchor)))
        if (by_relations := known.get(relations)) is None:
            by_relations = self._remember(relations, self._relations.left(set(map(canonical_relation, relations))))
        return left & by_relations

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
                        if not condition.chain:
                            self._learn(condition, anchor, others)
                        break
                    held.add(number)
            else:
                left ^= 1 << place
                found.append(self._guards[place])
        return found
