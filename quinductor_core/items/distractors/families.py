"""Where a pack's families lie among the vectors. That tells whether a word has the sense of its list."""

from collections.abc import Mapping
from typing import NamedTuple

from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.lists import WordGroup
from quinductor_core.items.distractors.space import unit


class Centre(NamedTuple):
    """The direction of a family's words beside the answer's, how many of them are `known`, and how alike those are."""

    vector: Vector
    known: int
    tightness: float


class Families:
    """The families' centres, by the `vectors` of a stock's terms, which have `numbers`."""

    def __init__(self, numbers: Mapping[str, int], vectors: Vector) -> None:
        self._numbers, self._vectors = numbers, vectors
        self._centres: dict[tuple[WordGroup, str], Centre] = {}

    def centre(self, group: WordGroup, own: str) -> Centre:
        """Give the centre of a group without its word `own`. It is zeros if the stock has none of the others."""
        if (group, own) not in self._centres:
            rows = [self._numbers[key] for key in group.keys if key != own and key in self._numbers]
            total, count = self._vectors[rows].sum(0), len(rows)
            tightness = (float(total @ total) - count) / (count * (count - 1)) if count > 1 else 0
            self._centres[group, own] = Centre(unit(total), count, tightness)
        return self._centres[group, own]
