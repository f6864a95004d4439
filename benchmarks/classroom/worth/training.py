"""Trains the network of `quinductor_core.ranking.network` on labelled candidates."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core.ranking.network import Matrix, Network, chance

from .candidates import KINDS, Seen

LEAST_USES = 20
# How many principal components of each vector are kept.
COMPONENTS = (128, 64, 32, 12)
MEMBERS, HIDDEN, EPOCHS, BATCH = 4, 32, 16, 256
RATE, DECAY, DROPOUT = 2e-3, 2.0, 0.3
OUTPUTS = 3


class Examples(NamedTuple):
    """Inputs that are scaled and reduced, each item's kind and group, and its targets, of which NaN is not known.

    A group is a language's kind of item, which gets offsets of its own.
    """

    inputs: Matrix
    kinds: NDArray[np.intp]
    groups: NDArray[np.intp]
    targets: Matrix

    def part(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> "Examples":
        """Take some rows."""
        return Examples(self.inputs[rows], self.kinds[rows], self.groups[rows], self.targets[rows])


def _reduction(vectors: Matrix, count: int) -> Matrix:
    values, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    reduction: Matrix = directions[:, ::-1][:, :count] / np.sqrt(values[::-1][:20].mean())
    return reduction


def blank_network(seen: Sequence[Seen]) -> tuple[Network, Matrix, Matrix]:
    """Give a network with only its signs and means, the matrix that scales and reduces its inputs, and the result."""
    uses = Counter(name for one in seen for name in one.signs)
    names = sorted(name for name, count in uses.items() if count >= LEAST_USES)
    present = [
        [own for own in vectors if own is not None] for vectors in zip(*(one.vectors for one in seen), strict=True)
    ]
    means = np.concatenate(
        [np.zeros(len(names)), *(np.mean(own, 0, dtype=np.float32) for own in present)], dtype=np.float32
    )
    nothing = np.zeros(0, np.float32)
    network = Network(np.array(names), np.array(KINDS), means, nothing, nothing, nothing, nothing)
    inputs = network.inputs([one.signs for one in seen], [one.vectors for one in seen])
    means[: len(names)] = inputs[:, : len(names)].mean(0)
    signs, width = inputs[:, : len(names)] - means[: len(names)], len(present[0][0])
    # A rare sign is not blown up to the size of a common one.
    blocks = [np.diag(1 / np.maximum(signs.std(0), 0.3))]
    parts = [signs, *np.split(inputs[:, len(names) :], len(COMPONENTS), axis=1)]
    blocks += [_reduction(part, count) for part, count in zip(parts[1:], COMPONENTS, strict=True)]
    reduction = np.zeros((len(means), len(names) + sum(COMPONENTS)), np.float32)
    row = column = 0
    for block in blocks:
        reduction[row : row + len(block), column : column + block.shape[1]] = block
        row, column = row + len(block), column + block.shape[1]
    assert row == len(names) + width * len(COMPONENTS)
    reduced = [signs * blocks[0].diagonal(), *(part @ block for part, block in zip(parts[1:], blocks[1:], strict=True))]
    return network, reduction, np.hstack(reduced).astype(np.float32)


class Fitted(NamedTuple):
    """Weights over reduced inputs, as `Network` has them, and the groups' offsets."""

    first: Matrix
    bias: Matrix
    second: Matrix
    offsets: Matrix

    def odds(self, examples: Examples) -> Matrix:
        """Give the log-odds of some examples."""
        hidden, direct = np.split(examples.inputs @ self.first + self.bias, [self.second.shape[1]], axis=1)
        odds: Matrix = direct + np.einsum("ih,iho->io", np.maximum(hidden, 0), self.second[examples.kinds])
        return odds + self.offsets[examples.groups]


def _member(examples: Examples, groups: int, seed: int) -> Fitted:
    """Train one network by AdamW. Its second layer is a part that all kinds share, and a part for each."""
    random, (count, width) = np.random.default_rng(seed), examples.inputs.shape
    start = np.hstack([random.normal(0, 0.5 * width**-0.5, (width, HIDDEN)), np.zeros((width, OUTPUTS))])
    shapes = [(HIDDEN + OUTPUTS,), (len(KINDS), HIDDEN, OUTPUTS), (groups, OUTPUTS)]
    common = random.normal(0, 0.05, (HIDDEN, OUTPUTS))
    weights = [own.astype(np.float32) for own in (start, common, *map(np.zeros, shapes))]
    first, shared, bias, own, offsets = weights
    known = np.nanmean(examples.targets, 0).clip(0.05, 0.95) if not np.isnan(examples.targets).all(0).any() else 0.5
    bias[HIDDEN:] = np.log(known / (1 - known))
    moments = [(np.zeros_like(one), np.zeros_like(one)) for one in weights]
    batches = [rows for _ in range(EPOCHS) for rows in np.array_split(random.permutation(count), count // BATCH + 1)]
    for step, rows in enumerate(batches, 1):
        inputs, kinds, own_groups, targets = examples.part(rows)
        inputs *= (random.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        hidden, direct = np.split(inputs @ first + bias, [HIDDEN], axis=1)
        hidden, second = np.maximum(hidden, 0), (shared + own)[kinds]
        odds = direct + np.einsum("ih,iho->io", hidden, second) + offsets[own_groups]
        errors = np.nan_to_num(chance(odds) - targets) / len(rows)
        back = np.hstack([np.einsum("io,iho->ih", errors, second) * (hidden > 0), errors])
        by_kind = np.stack([hidden[kinds == kind].T @ errors[kinds == kind] for kind in range(len(KINDS))])
        by_group = np.zeros_like(offsets)
        np.add.at(by_group, own_groups, errors)
        slopes = inputs.T @ back, by_kind.sum(0), back.sum(0), by_kind, by_group
        rate = RATE * min(1, step / 20) * (1 - step / (len(batches) + 1))
        for one, slope, (mean, square) in zip(weights, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            one -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * one * (one is not bias))
    return Fitted(first, bias, shared + own, offsets)


def fitted(examples: Examples, groups: int, members: int = MEMBERS) -> Fitted:
    """Train several networks, and join them into one whose log-odds are their mean."""
    all_ = [_member(examples, groups, seed) for seed in range(members)]

    def joined(arrays: Sequence[Matrix]) -> Matrix:
        direct = np.mean([one[..., HIDDEN:] for one in arrays], 0)
        return np.concatenate([*(one[..., :HIDDEN] for one in arrays), direct], -1)

    second = np.concatenate([one.second for one in all_], 1) / members
    offsets = np.mean([one.offsets for one in all_], 0)
    return Fitted(joined([one.first for one in all_]), joined([one.bias for one in all_]), second, offsets)
