"""Parsed examples, which every method starts from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, source_text

if TYPE_CHECKING:
    from quinductor_core.datasets.reading import Example


class Lost(Exception):  # noqa: N818 - an expected outcome, not an error
    """An example gives no template. The message is the reason, as the report words it."""


class Parsed(NamedTuple):
    """An example's sentence and question as trees, and the answer's words in the sentence."""

    sentence: Tree
    question: Tree
    answer: tuple[Word, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Corpus:
    """What a model is induced from. `words` tokenizes texts, and `lost` counts the unused examples by reason."""

    examples: Sequence[Example]
    parsed: Sequence[Parsed]
    seeds: Sequence[Parsed]
    treebank: Sequence[Tree]
    words: Callable[[Iterable[str]], Mapping[str, list[str]]]
    min_support: int
    lost: Counter[str]
    lost_seeds: list[tuple[str, str]] = field(default_factory=list)
    """The question of each unused seed, with the reason."""


def answer_words(tree: Tree, span: Span, stems: bool = False) -> tuple[Word, ...]:
    """Give the words of a span, without punctuation at its ends. With `stems`, it may stop before a word's ending."""
    start, end = span
    words = [word for word in tree.words if word.start < end and word.end > start]
    real = [place for place, word in enumerate(words) if word.upos != "PUNCT"]
    if not real:
        raise Lost("the answer is only punctuation")
    words = words[real[0] : real[-1] + 1]
    cut_off = source_text(tree, words[0].start, start) + ("" if stems else source_text(tree, end, words[-1].end))
    if any(character.isalnum() for character in cut_off):
        raise Lost("the answer is part of a word")
    return tuple(words)
