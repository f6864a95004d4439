"""What a template gives on a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from quinductor_core.trees.tree import Tree, Word, top_word

if TYPE_CHECKING:
    from quinductor_core.templates.template import Template

NAMED = "name"
"""The inflection of a piece that is written in the place of its word, and so owes it nothing of its spelling."""


class Piece(NamedTuple):
    """One word of a question or answer. `word` is where it came from, with its span, or None for a constant."""

    text: str
    word: Word | None = None
    is_lemma: bool = False
    inflection: str = ""


class Elsewhere(NamedTuple):
    """Words that follow one another in some sentence."""

    tree: Tree
    words: tuple[Word, ...]


class Replaced(NamedTuple):
    """A reference's span, and the name or the answer that stands for it. The narrator has no `referent`."""

    sort: str
    start: int
    end: int
    name: str
    referent: Elsewhere | None
    confidence: float


class Context(NamedTuple):
    """What a candidate owes to the rest of its document.

    `followed` has the ids of the references that a reader of the question can follow. `answer` is the mention that an
    answer stands for. `report` has `{question}` in the words that name a speaker. `signs` are for the ranker.
    """

    replaced: tuple[Replaced, ...] = ()
    followed: frozenset[int] = frozenset()
    answer: Elsewhere | None = None
    report: str = ""
    signs: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Candidate:
    """A question and its answer, not yet ranked or punctuated.

    `anchor` is the word that stood for the template's `r`, and `nodes` the word that each number stood for.
    `labels` has what the model's grammar, if it has one, calls each word, by the word's id. `context` is private.
    """

    tree: Tree
    anchor: Word
    template: Template
    question: tuple[Piece, ...]
    answer: tuple[Piece, ...]
    nodes: Mapping[int, Word]
    labels: Mapping[int, frozenset[str]] = field(default_factory=dict)
    context: Context = field(default=Context(), repr=False)


def source_words(pieces: Iterable[Piece]) -> list[Word]:
    """Give the tree's words among some pieces."""
    return [piece.word for piece in pieces if piece.word]


def shown_answer(candidate: Candidate) -> Elsewhere:
    """Give the words that a pair shows as its answer: the candidate's own, or those that they stand for."""
    return candidate.context.answer or Elsewhere(candidate.tree, tuple(source_words(candidate.answer)))


def answer_head(candidate: Candidate) -> Word:
    """Give the word that heads a candidate's answer."""
    return top_word(candidate.tree, source_words(candidate.answer))
