"""A question and its answer, as callers get them."""

from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """A question and its answer. `text[answer_start:answer_end]` is the answer, but for joined lines.

    The last four fields are for data sets: the clean paragraph, the answer's offset in it, the document's title and the
    nearest heading. Equality ignores them.
    """

    question: str
    answer: str
    sentence: str
    score: float
    language: str
    template: str
    source: str | None
    answer_start: int
    answer_end: int
    page: int | None = None
    distractors: tuple[str, ...] = ()
    context: str = field(default="", compare=False, repr=False)
    context_offset: int = field(default=0, compare=False, repr=False)
    title: str = field(default="", compare=False, repr=False)
    heading: str = field(default="", compare=False, repr=False)


def record_of(pair: Pair) -> dict[str, Any]:
    """Give the fields that JSON Lines and the page's API have."""
    return {one.name: getattr(pair, one.name) for one in fields(pair) if one.compare}
