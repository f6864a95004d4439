"""What a template gives on a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from quinductor_core.trees.tree import Tree, Word, top_word

if TYPE_CHECKING:
    from quinductor_core.templates.template import Template


class Piece(NamedTuple):
    """One word of a question or answer. `word` is where it came from, with its span, or None for a constant."""

    text: str
    word: Word | None = None
    is_lemma: bool = False
    inflection: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A question and its answer, not yet ranked or punctuated.

    `anchor` is the word that stood for the template's `r`, and `nodes` the word that each number stood for.
    `labels` has what the model's grammar, if it has one, calls each word, by the word's id.
    """

    tree: Tree
    anchor: Word
    template: Template
    question: tuple[Piece, ...]
    answer: tuple[Piece, ...]
    nodes: Mapping[int, Word]
    labels: Mapping[int, frozenset[str]] = field(default_factory=dict)


def source_words(pieces: Iterable[Piece]) -> list[Word]:
    """Give the tree's words among some pieces."""
    return [piece.word for piece in pieces if piece.word]


def answer_head(candidate: Candidate) -> Word:
    """Give the word that heads a candidate's answer."""
    return top_word(candidate.tree, source_words(candidate.answer))
