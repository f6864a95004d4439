"""A question and its answer, as callers get them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """A question and its answer. `text[answer_start:answer_end]` is the answer, but for joined lines."""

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
