"""Mends a tree in which a word outside brackets depends on one inside them, and would be lost with it."""

from collections.abc import Iterator
from dataclasses import replace

from quinductor_core.trees.marks import BRACKETS
from quinductor_core.trees.tree import Tree, Word


def _brackets(tree: Tree) -> Iterator[range]:
    """Give the ids in each outermost pair of brackets."""
    closers, start = list[str](), 0
    for word in tree.words:
        if word.form in BRACKETS:
            start = start if closers else word.id
            closers.append(BRACKETS[word.form])
        elif closers[-1:] == [word.form]:
            closers.pop()
            if not closers:
                yield range(start, word.id + 1)


def _rehang(words: list[Word], inside: range) -> None:
    """Hang the strays from the noun before the brackets. If that is a stray itself, it takes its head's place."""
    strays = [word for word in words if word.head in inside and word.id not in inside and word.upos != "PUNCT"]
    host = next((word for word in reversed(words[: inside.start - 1]) if word.upos != "PUNCT"), None)
    if not strays or host is None or host.upos not in ("NOUN", "PROPN"):
        return
    if host in strays:
        top = words[host.head - 1]
        while top.head in inside:
            top = words[top.head - 1]
        words[host.id - 1] = replace(host, head=top.head, deprel=top.deprel)
        words[top.id - 1] = replace(top, head=host.id, deprel="appos")
    above, at = set(), host.id
    while at:
        above.add(at)
        at = words[at - 1].head
    for stray in strays:
        if stray.id not in above:
            words[stray.id - 1] = replace(stray, head=host.id)


def out_of_brackets(tree: Tree) -> Tree:
    """Give the tree with what follows a noun's brackets hanging from that noun, as a Japanese particle must."""
    words = list(tree.words)
    for inside in _brackets(tree):
        _rehang(words, inside)
    return tree if words == list(tree.words) else replace(tree, words=tuple(words))
