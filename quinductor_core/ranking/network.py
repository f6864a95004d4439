"""The small network that turns an item's signs and vectors into chances. benchmarks/classroom/worth fits it."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core.analysis.vectors import Vector

FILE = Path(__file__).with_name("worth.npz")
FORMAT = 2
FAULTLESS, MATTERS, STANDALONE = range(3)
"""The outputs: that an item has no fault, that a faultless one is kept, and that it can be looked up by itself."""

Matrix = NDArray[np.float32]


class Network(NamedTuple):
    """One hidden layer, beside a direct path.

    The inputs are the `signs` less their `means`, and then some vectors, each less its row of `centres` and along its
    own `axes`. `owners` has the number of each axis's vector. `first` has a column for each hidden unit and then one
    for each output. `second` has a matrix for each of `kinds`. An item stands alone from the chance `standalone`.
    """

    signs: NDArray[np.str_]
    kinds: NDArray[np.str_]
    means: Matrix
    centres: Matrix
    axes: Matrix
    owners: NDArray[np.intp]
    first: Matrix
    bias: Matrix
    second: Matrix
    standalone: Matrix

    def inputs(self, signs: Sequence[Mapping[str, float]], vectors: Sequence[Sequence[Vector | None]]) -> Matrix:
        """Give a row for each item. An unknown sign is left out, and a missing vector counts as the usual one."""
        columns = {name: column for column, name in enumerate(self.signs.tolist())}
        # In double precision, so that an item's result does not depend on the rows beside it.
        # The last column takes the unknown signs.
        rows = np.zeros((len(signs), len(columns) + 1))
        for row, own in zip(rows, signs, strict=True):
            row.put(list(map(columns.get, own, repeat(len(columns)))), list(own.values()))
        parts = [rows[:, :-1] - self.means]
        for number, centre in enumerate(self.centres):
            given = np.array([centre if own[number] is None else own[number] for own in vectors], np.float64)
            parts.append((given - centre) @ self.axes[self.owners == number].T)
        inputs: Matrix = np.hstack(parts)
        return inputs

    def _second(self, kinds: Sequence[str]) -> Matrix:
        known = self.kinds.tolist()
        return self.second[[known.index(kind) if kind in known else 0 for kind in kinds]]

    def odds(self, inputs: Matrix, kinds: Sequence[str]) -> Matrix:
        """Give each item's log-odds for each output."""
        hidden, direct = np.split(inputs @ self.first + self.bias, [self.second.shape[1]], axis=1)
        odds: Matrix = direct + np.einsum("ih,iho->io", np.maximum(hidden, 0), self._second(kinds))
        return odds

    def shares(self, row: Matrix, kind: str) -> Matrix:
        """Give what each input adds to each output's log-odds, beside a usual item."""
        width = self.second.shape[1]
        active = (row @ self.first + self.bias)[:width] > 0
        slopes = self.first[:, width:] + (self.first[:, :width] * active) @ self._second([kind])[0]
        shares: Matrix = slopes * row[:, None]
        return shares

    def write(self, path: Path) -> None:
        """Store it in half precision."""
        arrays = {
            name: own.astype(np.float16) if own.dtype.kind == "f" else own for name, own in self._asdict().items()
        }
        np.savez_compressed(path, format=FORMAT, **arrays)


@cache
def shipped_network() -> Network:
    """Load the network that comes with core."""
    with np.load(FILE) as stored:
        arrays = (stored[name] for name in Network._fields)
        return Network(*(own.astype(np.float32) if own.dtype.kind == "f" else own for own in arrays))


def chance(odds: Matrix) -> Matrix:
    """Turn log-odds into chances."""
    chances: Matrix = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return chances
