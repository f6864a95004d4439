"""What a caller asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quinductor_core.config import Settings
from quinductor_core.errors import UsageError, suggest
from quinductor_core.items.pair import MATCHING, ORDERING, QUESTION, TRUE_FALSE, Pair
from quinductor_core.plugins import registry

MIXED = "mixed"
GivenAnswer = str | tuple[int, int]
"""A phrase of the text, or its start and end."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags of `generate`. None leaves a choice to the pack.

    `beside` are items that the quiz has already: no new one repeats them or gives them away, and they do not count
    towards `limit`. No new one is about the same phrase as one of `without`, and each one's offsets
    overlap `about`.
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
    about: tuple[int, int] | None = None

    def refuses(self, pair: Pair) -> bool:
        """Tell whether an item is ruled out. Kinds whose offsets may be a whole sentence rule out only their own."""

        def overlaps(start: int, end: int) -> bool:
            return start < pair.answer_end and pair.answer_start < end

        def is_like(one: Pair) -> bool:
            comparable = one.type == pair.type or {one.type, pair.type}.isdisjoint((TRUE_FALSE, MATCHING, ORDERING))
            return one.question == pair.question or (comparable and overlaps(one.answer_start, one.answer_end))

        return bool(self.about and not overlaps(*self.about)) or any(map(is_like, self.without))


def check_types(types: Sequence[str]) -> None:
    """Refuse a kind of item that no plugin offers."""
    known = [QUESTION, *registry().item_type_names(), MIXED]
    for name in types:
        if name not in known:
            raise UsageError(f"Unknown type of item '{name}'. {suggest(name, known)}")


def request_of(settings: Settings, given: Settings, **others: Any) -> Request:
    """Settle and check a request: what is `given` goes before the settings."""
    both = settings.model_copy(update=given.model_dump(exclude_unset=True))
    request = Request(
        limit=both.max, min_score=both.min_score, min_worth=both.min_worth, types=both.types,
        standalone=both.standalone, order=both.order, **others,
    )  # fmt: skip
    check_types(request.types or ())
    if request.answer is not None and not {QUESTION, MIXED} & set(given.types or [QUESTION]):
        raise UsageError("A given answer is asked for with wh-questions. Leave out the answer or the types.")
    if request.choices is not None:
        from quinductor_core.items.choices import check_choices

        check_choices(request.choices)
    return request
