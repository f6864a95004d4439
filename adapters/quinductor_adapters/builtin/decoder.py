"""The best tree with one root, by the algorithm of Chu, Liu and Edmonds."""

import numpy as np
from numpy.typing import NDArray

Heads = NDArray[np.intp]


def _find_cycle(heads: Heads) -> list[int] | None:
    parents = heads.tolist()
    walk = [0] * len(parents)
    for start in range(1, len(parents)):
        node = start
        while node and not walk[node]:
            walk[node], node = start, parents[node]
        if node and walk[node] == start:
            cycle = [node]
            while parents[cycle[-1]] != node:
                cycle.append(parents[cycle[-1]])
            return cycle
    return None


def _best_arborescence(scores: NDArray[np.float64]) -> Heads:
    contractions = []
    heads: Heads = scores.argmax(1)
    while (found := _find_cycle(heads)) is not None:
        # The cycle becomes one new last node. Entering it breaks the arc into the node entered.
        cycle = np.array(found)
        outside = np.delete(np.arange(len(scores)), cycle)
        entering = scores[np.ix_(cycle, outside)] - scores[cycle, heads[cycle]][:, None]
        leaving = scores[np.ix_(outside, cycle)]
        smaller = np.full((len(outside) + 1,) * 2, -np.inf)
        smaller[:-1, :-1] = scores[np.ix_(outside, outside)]
        smaller[-1, :-1], smaller[:-1, -1] = entering.max(0), leaving.max(1)
        contractions.append((heads, outside, cycle[entering.argmax(0)], cycle[leaving.argmax(1)]))
        scores = smaller
        heads = scores.argmax(1)
    for expanded, outside, entered, left in reversed(contractions):
        in_cycle = heads[:-1] == len(outside)
        expanded[outside] = np.where(in_cycle, left, outside[np.where(in_cycle, 0, heads[:-1])])
        expanded[entered[heads[-1]]] = outside[heads[-1]]
        heads = expanded
    return heads


def best_heads(arcs: NDArray[np.floating]) -> Heads:
    """Give each node's head, where `arcs[d, h]` scores `d` under `h`. Node 0 is the artificial root."""
    scores = arcs.astype(np.float64)
    np.fill_diagonal(scores, -np.inf)
    scores[0], scores[0, 0] = -np.inf, 0
    heads = _best_arborescence(scores)
    if np.count_nonzero(heads[1:] == 0) > 1:
        # A toll on root arcs, above any difference between two trees, leaves just the one that is needed.
        scores[1:, 0] -= 1 + len(scores) * float(np.ptp(arcs))
        heads = _best_arborescence(scores)
    return heads
