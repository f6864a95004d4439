"""A wrong option, before it is chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from quinductor_core.analysis.vectors import Vector


class Option(NamedTuple):
    """An option's `text` in full, how well it does, the lemmas that it brings, and the `signs` behind its score.

    The score finds candidates. A set is chosen by `chance`, which also weighs how the option suits its `context`.
    """

    text: str
    score: float
    lemmas: frozenset[str]
    signs: Mapping[str, float]
    vector: Vector | None = None
    context: Mapping[str, float] = {}
    chance: float = 1
