"""Finds the nodes that a template's chains can stand for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from quinductor_core.templates.expressions import Expression, Node, Subtree
from quinductor_core.templates.scanner import Chain
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word

# Repeated relations multiply the choices, so one template's search on one anchor is bounded.
SEARCH_STEPS = 2000

Binding = tuple[Word | None, ...]


class _Slot(NamedTuple):
    parent: int
    relation: str
    required: bool
    twin: int | None
    rivals: tuple[int, ...]


class Pattern:
    """A slot for each distinct chain. Slot 0 is the anchor, and no two slots take the same node.

    A slot that only negatives mention stays empty when the tree has no node left for it.
    """

    def __init__(self, expressions: Iterable[Expression]) -> None:
        linked = [expression for expression in expressions if isinstance(expression, Node | Subtree)]
        self.slot_of: dict[Chain, int] = {(): 0}
        for expression in linked:
            self._add(expression.chain)
        self._required = len(self.slot_of)
        roles: dict[Chain, set[tuple[int, bool]]] = {}
        for place, expression in enumerate(linked):
            for negative in expression.negatives if isinstance(expression, Subtree) else ():
                path = expression.path_of(negative)  # type: ignore[union-attr]
                self._add(path)
                roles.setdefault(path, set()).add((place, negative.star))
        parents = {chain[:-1] for chain in self.slot_of if chain}
        twins: dict[object, int] = {}
        self._slots = [_Slot(0, "", True, None, ())]
        siblings: dict[tuple[int, str], tuple[int, ...]] = {}
        for chain, slot in list(self.slot_of.items())[1:]:
            parent, relation, twin = self.slot_of[chain[:-1]], chain[-1].relation, None
            if slot >= self._required and chain not in parents:
                # Negatives that differ only in number are interchangeable: one order of them is enough.
                kind = parent, relation, frozenset(roles[chain])
                twin, twins[kind] = twins.get(kind), slot
            # Only the slots with the same parent and relation can want the same node.
            rivals = siblings.get((parent, canonical_relation(relation)), ())
            siblings[parent, canonical_relation(relation)] = (*rivals, slot)
            self._slots.append(_Slot(parent, relation, slot < self._required, twin, rivals))
        self._numbered = [(chain[-1].number, slot) for chain, slot in reversed(self.slot_of.items()) if chain]

    def _add(self, chain: Chain) -> None:
        for depth in range(1, len(chain) + 1):
            self.slot_of.setdefault(chain[:depth], len(self.slot_of))

    def numbered(self, binding: Binding) -> dict[int, Word]:
        """Give the node that each number stands for."""
        return {number: word for number, slot in self._numbered if number is not None and (word := binding[slot])}

    def bindings(self, tree: Tree, anchor: Word) -> Iterator[Binding]:
        """Give each way to fill the slots, earlier words first."""
        waiting: list[Binding] = [(anchor,)]
        for _ in range(SEARCH_STEPS):
            if not waiting:
                return
            binding = waiting.pop()
            if len(binding) == len(self._slots):
                yield binding
                continue
            parent, relation, required, twin, rivals = self._slots[len(binding)]
            above = binding[parent]
            free: Sequence[Word] = tree.children(above, relation) if above else ()
            for rival in rivals:
                free = [word for word in free if word is not binding[rival]]
            if not free and not required:
                waiting.append((*binding, None))
            after = None if twin is None else binding[twin]
            for word in reversed(free):
                if after is None or word.id > after.id:
                    waiting.append((*binding, word))
