"""The three parts of a clause, which let a template move what it does not name."""

from collections.abc import Collection

from quinductor_core.templates.expressions import AFTER, BEFORE
from quinductor_core.trees.tree import Tree, Word

_OPENS_THE_CORE = ("nsubj", "csubj", "aux", "cop")


def zone_words(tree: Tree, anchor: Word) -> dict[str, list[Word]]:
    """Divide the words below an anchor, whole dependent by whole dependent.

    `front` has those before the subject, any auxiliary and the anchor; `back` those after the anchor; and
    `middle` the rest.
    """
    children = tree.children(anchor)
    opening = min([anchor.id, *(child.id for child in children if child.deprel.startswith(_OPENS_THE_CORE))])
    zones: dict[str, list[Word]] = {"front": [], "middle": [], "back": []}
    for child in children:
        zones["front" if child.id < opening else "middle" if child.id < anchor.id else "back"] += tree.subtree(child)
    return {name: sorted(words, key=lambda word: word.id) for name, words in zones.items()}


def side_words(tree: Tree, anchor: Word, hole: Collection[int]) -> dict[str, list[Word]]:
    """Divide the words below an anchor into those before and those after some ids."""
    first = min(hole, default=0)
    words = [word for word in tree.subtree(anchor) if word.id not in hole]
    return {BEFORE: [one for one in words if one.id < first], AFTER: [one for one in words if one.id > first]}
