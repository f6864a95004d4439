"""A tree whose words can be moved, and that stays a tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from quinductor_core import Tree, Word


class Node:
    """A word with a head, a relation, a tag and features that may change."""

    def __init__(self, word: Word) -> None:
        self.id, self.form, self.tag, self.relation = word.id, word.form, word.upos, word.deprel
        self.lower = word.form.replace("İ", "i").replace("I", "ı").lower()
        self.features = dict(one.split("=", 1) for one in word.feats.split("|") if "=" in one)
        self.head: Node | None = None

    def has(self, name: str, *values: str) -> bool:
        """Tell whether a feature has one of some values."""
        return self.features.get(name) in values

    def upwards(self) -> Iterator[Node]:
        """Give the word and those above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.head

    def attach(self, head: Node, relation: str = "") -> None:
        """Depend on another word. If that was below this one, it takes this one's place."""
        if head is self:
            return
        if self in head.upwards():
            head.head, head.relation = self.head, self.relation
        self.head, self.relation = head, relation or self.relation


class Sketch:
    """The nodes of one tree."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self.nodes = tree, list(map(Node, tree.words))
        for node, word in zip(self.nodes, tree.words, strict=True):
            node.head = self.nodes[word.head - 1] if word.head else None

    def after(self, node: Node, steps: int = 1) -> Node | None:
        """Give the word so many places on, if there is one."""
        return self.nodes[node.id - 1 + steps] if 0 < node.id + steps <= len(self.nodes) else None

    def text_after(self, node: Node, steps: int = 1) -> str:
        """Give the word so many places on in lower case, or "" if there is none."""
        return other.lower if (other := self.after(node, steps)) else ""

    def children(self, head: Node, *relations: str) -> list[Node]:
        """Give a word's dependents: all, or those with some relations."""
        return [one for one in self.nodes if one.head is head and (not relations or one.relation in relations)]

    def phrase(self, head: Node) -> list[Node]:
        """Give a word and all below it, in order."""
        return [one for one in self.nodes if head in one.upwards()]

    def tree(self) -> Tree:
        """Give the tree as it now is."""
        words = (
            replace(
                word,
                upos=node.tag,
                head=node.head.id if node.head else 0,
                deprel=node.relation.replace("root", "dep") if node.head else "root",
                feats="|".join(map("=".join, sorted(node.features.items()))),
            )
            for node, word in zip(self.nodes, self._tree.words, strict=True)
        )
        return replace(self._tree, words=tuple(words))
