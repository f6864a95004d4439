"""The analysed document: all that is known about a text, which every later stage reads."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from quinductor_core.analysis.passages import Passage, passages_by_sentence

if TYPE_CHECKING:
    from quinductor_core.analysis.grammar import Grammar
    from quinductor_core.analysis.sentence import Sentence
    from quinductor_core.documents.document import Document
    from quinductor_core.documents.rewriting import Rewritten
    from quinductor_core.packs.pack import LanguagePack
    from quinductor_core.trees.spans import Span
    from quinductor_core.trees.tree import Tree


@dataclass(eq=False, repr=False)
class AnalysedDocument:
    """A parsed and annotated `document`, from `Generator.analyse`.

    Each of its `sentences` has a `tree`, whose spans count in `text`, and `labels` by word id. `annotations` holds what
    annotators found out about the whole document, by name. `cleaned` and `grammar` are private.
    """

    document: Document
    pack: LanguagePack
    sentences: list[Sentence]
    cleaned: Rewritten
    grammar: Grammar | None
    annotations: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """The cleaned text, a paragraph a line."""
        return self.cleaned.text

    @property
    def trees(self) -> list[Tree]:
        """The tree of each sentence."""
        return [sentence.tree for sentence in self.sentences]

    def source_span(self, start: int, end: int) -> Span:
        """Take a span of `text` to `document.text`."""
        return self.cleaned.source_span(start, end)

    @cached_property
    def _page_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\f", self.document.text)]

    def page_at(self, offset: int) -> int | None:
        """Give the page of an offset into `document.text`, if that has pages."""
        return 1 + bisect_left(self._page_ends, offset) if self.document.paged else None

    @cached_property
    def _passages(self) -> dict[int, Passage]:
        return passages_by_sentence(self.text, self.trees)

    def passage_of(self, tree: Tree) -> Passage:
        """Give a sentence's paragraph, or the part of a long one that holds it, with its offset in `text`."""
        return self._passages.get(tree.start) or Passage(tree.text, tree.start)
