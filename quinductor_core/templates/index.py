"""Finds the guards that hold on a word without testing them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from quinductor_core.templates.conditions import UP, Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word


@dataclass(slots=True)
class _Branch:
    guards: list[tuple[Guard, list[int]]] = field(default_factory=list)
    below: dict[str, "_Branch"] = field(default_factory=dict)


def _keys(guard: Guard) -> list[str]:
    """List the tag and the direct relations that a guard cannot hold without."""
    keys = set()
    for condition in guard.conditions:
        if condition.chain and condition.chain[0].relation != UP and condition.operator in ("exists", "is", "has"):
            keys.add(canonical_relation(condition.chain[0].relation))
        elif (condition.chain, condition.attribute, condition.operator, len(condition.values)) == ((), "pos", "is", 1):
            keys.add(condition.values[0])
    return sorted(keys)


class GuardIndex:
    """A trie over what guards require. A condition that many of them share is tested once."""

    def __init__(self, guards: Iterable[Guard]) -> None:
        self._trie = _Branch()
        numbers: dict[Condition, int] = {}
        for guard in guards:
            branch = self._trie
            for key in _keys(guard):
                branch = branch.below.setdefault(key, _Branch())
            unbound = [numbers.setdefault(one, len(numbers)) for one in guard.conditions if not one.is_bound]
            branch.guards.append((guard, unbound))
        self._conditions = list(numbers)

    def passing(self, tree: Tree, anchor: Word) -> Iterator[Guard]:
        """Give the guards that hold at `anchor`, leaving aside their conditions on numbered nodes."""
        keys = sorted({anchor.upos, *(canonical_relation(child.deprel) for child in tree.children(anchor))})
        known: dict[int, bool] = {}
        branches = [self._trie]
        for branch in branches:
            branches += [branch.below[key] for key in keys if key in branch.below]
            for guard, numbers in branch.guards:
                for number in numbers:
                    if number not in known:
                        known[number] = self._conditions[number].holds(tree, anchor, {})
                    if not known[number]:
                        break
                else:
                    yield guard
