"""Tells a connective, a negation or a reason from the encoder's vectors, in a language that has no list of them.

The head has learnt what the shipped packs' grammars call each word. Words that mean alike lie close in any language.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.network import WEIGHTS
from quinductor_core.trees.relations import RELATIONS
from quinductor_core.trees.tree import Tree, Word, altered

FILE = "roles.npz"
FEATURE = "Like"
_TAGS = ("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "NOUN", "NUM", "PART", "PRON", "PROPN", "SCONJ", "VERB")
_RELATION_COLUMN = {name: column for column, name in enumerate(RELATIONS)}
_MARKERS = ("case", "mark")

Matrix = NDArray[np.float32]


def with_features(word: Word, added: Iterable[str]) -> Word:
    """Give a word more features."""
    return altered(word, feats="|".join(sorted([*filter(None, word.feats.split("|")), *added])))


def inputs(tree: Tree, vectors: Matrix) -> Matrix:
    """Give a row for each word: its vector, its adposition's or conjunction's, and its place in the tree."""
    markers = np.zeros_like(vectors)
    own, below = np.zeros((2, len(vectors), len(RELATIONS)), np.float32)
    tags, above = np.zeros((2, len(vectors), len(_TAGS) + 1), np.float32)
    for row, word in reversed(list(enumerate(tree.words))):
        relation = word.deprel.partition(":")[0]
        own[row, _RELATION_COLUMN.get(relation, 0)] = 1
        tags[row, _TAGS.index(word.upos) if word.upos in _TAGS else -1] = 1
        if word.head:
            below[word.head - 1] += own[row]
            markers[word.head - 1] = vectors[row] if relation in _MARKERS else markers[word.head - 1]
    heads = np.array([word.head for word in tree.words])
    above[heads > 0] = tags[heads[heads > 0] - 1]
    # The vectors' columns are many, and would drown the few others.
    return np.concatenate([vectors / 3, markers / 3, own, np.minimum(below, 1), tags, above], 1, dtype=np.float32)


class Roles:
    """A network with one hidden layer, and an output for each of its `names`."""

    def __init__(self, arrays: dict[str, NDArray[np.generic]]) -> None:
        self.names: list[str] = arrays["names"].tolist()
        self._layers = [arrays[name].astype(np.float32) for name in ("hidden", "hidden_bias", "output", "output_bias")]

    def found(self, rows: Matrix) -> NDArray[np.bool_]:
        """Tell, for each word and role, whether it is likelier than not."""
        hidden, hidden_bias, output, output_bias = self._layers
        odds: Matrix = np.maximum(rows @ hidden + hidden_bias, 0) @ output + output_bias
        return odds > 0

    def marked(self, tree: Tree, vectors: Matrix) -> list[Word]:
        """Give a tree's words, with their roles as the values of a feature."""
        words = list(tree.words)
        for place, row in enumerate(self.found(inputs(tree, vectors))):
            if own := [self.names[column] for column in row.nonzero()[0]]:
                words[place] = with_features(words[place], [f"{FEATURE}={','.join(own)}"])
        return words


@cache
def shipped_roles() -> Roles:
    """Load the head that goes with the default weights."""
    with np.load(WEIGHTS / FILE) as arrays:
        return Roles(dict(arrays))
