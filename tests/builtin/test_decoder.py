from itertools import product

import numpy as np
import pytest

from quinductor_adapters.builtin.decoder import best_heads


def is_tree(heads):
    def reaches_root(node):
        for _ in heads:
            node = node and heads[node - 1]
        return node == 0

    return list(heads).count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


def total(arcs, heads):
    return sum(arcs[word, head] for word, head in enumerate(heads, 1))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_equals_brute_force(size):
    trees = [heads for heads in product(range(size + 1), repeat=size) if is_tree(heads)]
    chance = np.random.default_rng(size)
    for trial in range(150):
        arcs = chance.normal(size=(size + 1, size + 1)) * 5
        arcs[:, 0] += trial % 3 * 6 - 6
        arcs = arcs.round() if trial % 2 else arcs
        heads = best_heads(arcs)[1:].tolist()
        assert is_tree(heads)
        assert total(arcs, heads) == pytest.approx(max(total(arcs, other) for other in trees))


@pytest.mark.parametrize("arcs", [np.zeros((200, 200)), np.random.default_rng(1).normal(size=(200, 200))])
def test_a_long_sentence_is_a_tree(arcs):
    assert is_tree(best_heads(arcs.astype(np.float32))[1:].tolist())
