"""What a caller asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

from quinductor_core.items.pair import Pair

GivenAnswer = str | tuple[int, int]
"""A phrase of the text, or its start and end."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags of `generate`. None leaves a choice to the pack.

    `beside` are items that the quiz has already: no new one repeats them or gives them away, and they do not count
    towards `limit`. No new one is about the same phrase as one of `without`.
    """

    limit: int | None = None
    min_score: float | None = None
    min_worth: float | None = None
    types: Sequence[str] | None = None
    standalone: bool = False
    order: str | None = None
    answer: GivenAnswer | None = None
    choices: int | None = None
    seed: int = 0
    beside: Sequence[Pair] = ()
    without: Sequence[Pair] = ()
