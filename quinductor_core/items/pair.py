"""A question and its answer, as callers get them."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

QUESTION, GAP, TRUE_FALSE, TERM, MATCHING, ORDERING = "question", "gap", "truefalse", "term", "matching", "ordering"
WITH_OPTIONS = (QUESTION, GAP, TERM)
BLANK = "_____"
"""Stands once in a gap's `question`, in the answer's place."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """A word such as "she" at `start` to `end`, for which a pair has `name`. A dropped word's span is empty.

    The referent's own mention stands at `referent_start` to `referent_end`, which are None for an unnamed narrator.
    """

    text: str
    start: int
    end: int
    name: str
    referent_start: int | None
    referent_end: int | None
    confidence: float


@dataclass(frozen=True, slots=True)
class Part:
    """A step of an ordering item or, with its `match`, a pair of a matching item."""

    text: str
    match: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """A question and its answer. `text[answer_start:answer_end]` is the answer, but for joined lines.

    `sentence` is the one that is asked about. An answer that stood there as a reference is taken from another.
    `type` is the kind of item, `worth` the chance that a teacher keeps it, and `accepted` the right wordings of the
    answer. `parts` are in their right order. docs/items.md says what each kind's fields hold.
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
    references: tuple[Reference, ...] = ()
    type: str = QUESTION
    worth: float | None = None
    accepted: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    context: str = field(default="", compare=False, repr=False)
    context_offset: int = field(default=0, compare=False, repr=False)
    title: str = field(default="", compare=False, repr=False)
    heading: str = field(default="", compare=False, repr=False)


def record_of(pair: Pair) -> dict[str, Any]:
    """Give the fields that JSON Lines and the page's API have."""
    record = {one.name: getattr(pair, one.name) for one in fields(pair) if one.compare}
    return record | {name: [asdict(one) for one in getattr(pair, name)] for name in ("references", "parts")}
