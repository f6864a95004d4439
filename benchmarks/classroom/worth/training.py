"""Trains the network of `quinductor_core.ranking.network` on labelled candidates."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core.ranking.meanings import VECTORS
from quinductor_core.ranking.network import Matrix, Network, chance

from .candidates import KINDS, Seen

LEAST_USES = 50
MEMBERS, HIDDEN, EPOCHS, BATCH = 4, 96, 10, 256
RATE, DECAY, DROPOUT, HIDDEN_DROPOUT = 3e-3, 0.6, 0.3, 0.3
# Drawing which inputs to drop would take longer than all the rest, so batches share so many rows of such draws.
MASKS = 4096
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


def _axes(vectors: Matrix, count: int) -> Matrix:
    values, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    axes: Matrix = directions.T[::-1][:count] / np.sqrt(values[::-1][:20].mean())
    return axes


def blank_network(seen: Sequence[Seen]) -> tuple[Network, Matrix, Matrix]:
    """Give a network that has no weights yet, the scale of each of its inputs, and the scaled inputs."""
    signs, vectors = zip(*(one.evidence() for one in seen), strict=True)
    uses = Counter(name for own in signs for name in own)
    names = sorted(name for name, count in uses.items() if count >= LEAST_USES)
    centres, axes = [], []
    for own, count in zip(zip(*vectors, strict=True), VECTORS.values(), strict=True):
        present = np.array([one for one in own if one is not None])
        centres.append(present.mean(0))
        axes.append(_axes(present - centres[-1], count))
    owners, nothing = np.repeat(np.arange(len(VECTORS)), list(VECTORS.values())), np.zeros(0, np.float32)
    means = np.zeros(len(names), np.float32)
    network = Network(
        np.array(names), np.array(KINDS), means, np.array(centres), np.vstack(axes), owners, *[nothing] * 4
    )
    parts = (slice(start, start + MASKS) for start in range(0, len(seen), MASKS))
    inputs = np.vstack([network.inputs(signs[part], vectors[part]).astype(np.float32) for part in parts])
    of_signs, scales = inputs[:, : len(names)], np.ones(inputs.shape[1], np.float32)
    # A rare sign is not blown up to the size of a common one.
    scales[: len(names)] = 1 / np.maximum(of_signs.std(0), np.where((of_signs == 0).mean(0) > 0.6, 0.3, 0.05))
    means += of_signs.mean(0)
    of_signs -= means
    return network, scales, inputs * scales


class Fitted(NamedTuple):
    """Weights over scaled inputs, as `Network` has them, and the groups' offsets."""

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
    masks = (random.random((MASKS, width), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    for step, rows in enumerate(batches, 1):
        inputs, kinds, own_groups, targets = examples.part(rows)
        inputs *= masks[random.integers(MASKS - len(rows)) :][: len(rows)]
        hidden, direct = np.split(inputs @ first + bias, [HIDDEN], axis=1)
        gates = (
            (hidden > 0) * (random.random(hidden.shape, np.float32) > HIDDEN_DROPOUT) / np.float32(1 - HIDDEN_DROPOUT)
        )
        hidden, second = hidden * gates, (shared + own)[kinds]
        odds = direct + (hidden[:, None] @ second)[:, 0] + offsets[own_groups]
        errors = np.nan_to_num(chance(odds) - targets) / len(rows)
        back = np.hstack([(second @ errors[..., None])[..., 0] * gates, errors])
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
