"""What the encoder made of a sentence's words."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core.trees.tree import Word

Vector = NDArray[np.float32]


class WordVectors(NamedTuple):
    """A row and a chance for each word, by where the word starts, since a grammar may split words and add some.

    A row is the encoder's middle layer, in which words that mean alike lie close. It counts in units of `step`.
    """

    starts: Sequence[int]
    rows: NDArray[np.int8]
    step: float
    chances: Vector

    def _places(self, words: Iterable[Word]) -> list[int]:
        starts = self.starts
        return [bisect_right(starts, word.start, 1) - 1 for word in words]

    def mean(self, words: Iterable[Word]) -> Vector:
        """Give the mean vector of some words, or zeros if there are none."""
        places = self._places(words)
        total: Vector = self.rows.take(places, 0).sum(0, dtype=np.float32)
        return total * np.float32(self.step / max(1, len(places)))

    def each(self, words: Iterable[Word]) -> Vector:
        """Give a row for each of some words."""
        rows: Vector = self.rows.take(self._places(words), 0).astype(np.float32) * self.step
        return rows

    def sureness(self, words: Iterable[Word]) -> list[float]:
        """Give the parser's chance that each word has the right head."""
        return list(self.chances.take(self._places(words)).tolist())


def cosine(one: Vector, other: Vector) -> float:
    """Give how alike two vectors are, from -1 to 1."""
    # In double precision, so that every processor rounds a worth alike.
    first, second = one.astype(np.float64), other.astype(np.float64)
    return float(first.dot(second)) / sqrt(first.dot(first) * second.dot(second) + 1e-9)
