"""Where a pack's families lie among the vectors. That tells whether a word has the sense of its list."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.phrases import folded
from quinductor_core.items.distractors.related import FAMILY, Listed, listed_groups
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.space import unit

LEAST_KNOWN = 2


class Families:
    """The families of which a stock knows enough members. `known` has its terms' vectors."""

    def __init__(self, rules: OptionRules, known: Mapping[str, Vector]) -> None:
        self._known = known
        self._groups: list[list[Listed]] = []
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._tightness: list[float] = []
        sums: list[Vector] = []
        for words, how in listed_groups(rules):
            keys = [folded(word.text) for word in words]
            if how == FAMILY and len(own := [known[key] for key in keys if key in known]) >= LEAST_KNOWN:
                for key in keys:
                    self._rows[key].append(len(sums))
                self._groups.append(words)
                sums.append(total := np.sum(own, axis=0))
                self._tightness.append((float(total @ total) - len(own)) / (len(own) * (len(own) - 1)))
        self._sums = np.array(sums, np.float32)
        self._centres = unit(self._sums)

    def signs(self, vector: Vector, own: str, other: str) -> dict[str, float]:
        """Tell how well an answer's word `own`, in the sense that its vector has, suits the family of `other`."""
        if not (rows := self._rows.get(other)):
            return {}
        row = max(rows, key=lambda one: float(self._centres[one] @ vector))
        member = row in self._rows.get(own, ())
        centre = unit(self._sums[row] - self._known[own]) if member and own in self._known else self._centres[row]
        keys = (key for word in self._groups[row] if (key := folded(word.text)) in self._known and key != own)
        likest = max(keys, key=lambda key: float(self._known[key] @ vector))
        return {
            "like its own family" if member else "like the option's family": float(centre @ vector),
            "the likest of the answer's family" if member else "the likest of another family": likest == other,
            "its family is tight": self._tightness[row],
        }

    def vector_of(self, key: str) -> Vector | None:
        """Give a listed word's vector, or else its family's."""
        if key in self._known:
            return self._known[key]
        centre: Vector | None = self._centres[self._rows[key][0]] if key in self._rows else None
        return centre
