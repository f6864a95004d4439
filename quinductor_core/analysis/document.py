"""The analysed document: all that is known about a text, which every later stage reads."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from quinductor_core.analysis.passages import Passage, passages_by_sentence

if TYPE_CHECKING:
    from quinductor_core.analysis.grammar import Grammar
    from quinductor_core.analysis.sentence import Sentence
    from quinductor_core.documents.blocks import Block
    from quinductor_core.documents.cleaning import Cleaned
    from quinductor_core.documents.document import Document
    from quinductor_core.packs.pack import LanguagePack
    from quinductor_core.trees.spans import Span
    from quinductor_core.trees.tree import Tree

Derived = TypeVar("Derived")


@dataclass(eq=False, repr=False)
class AnalysedDocument:
    """A parsed and annotated `document`, from `Generator.analyse`.

    Each of its `sentences` has a `tree`, whose spans count in `text`, and `labels` by word id. `annotations` holds what
    annotators found out about the whole document, by name. `cleaned` and `grammar` are private.
    """

    document: Document
    pack: LanguagePack
    sentences: list[Sentence]
    cleaned: Cleaned
    grammar: Grammar | None
    annotations: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """The cleaned text, a paragraph a line. It lacks code and exercises."""
        return self.cleaned.prose.text

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The headings, paragraphs and so on, with spans in `document.text`. Input that comes parsed has none."""
        return self.cleaned.blocks

    @property
    def understood(self) -> bool:
        """Whether the pack's grammar reads across sentences, as those of format 2 do."""
        return bool(self.grammar and self.grammar.understands)

    def paragraphs(self) -> Iterator[list[Sentence]]:
        """Group the sentences by their paragraphs."""
        group: list[Sentence] = []
        for sentence in self.sentences:
            if (
                group
                and self.text.find("\n", group[-1].tree.start + len(group[-1].tree.text), sentence.tree.start) >= 0
            ):
                yield group
                group = []
            group.append(sentence)
        if group:
            yield group

    @property
    def trees(self) -> list[Tree]:
        """The tree of each sentence."""
        return [sentence.tree for sentence in self.sentences]

    def source_span(self, start: int, end: int) -> Span:
        """Take a span of `text` to `document.text`."""
        return self.cleaned.prose.source_span(start, end)

    def own_span(self, start: int, end: int) -> Span:
        """Take a span of `document.text`, such as a term's or an answer's, to `text`."""
        return self.cleaned.prose.own_span(start, end)

    def offset_of(self, sentence: Sentence) -> int:
        """Give the offset in `document.text` at which a sentence begins."""
        return self.source_span(sentence.tree.start, sentence.tree.start + 1)[0]

    def block_at(self, offset: int) -> Block | None:
        """Give the block that holds an offset into `document.text`."""
        place = bisect_right(self.blocks, offset, key=attrgetter("start"))
        return self.blocks[place - 1] if place and offset < self.blocks[place - 1].end else None

    @cached_property
    def _derived(self) -> dict[object, object]:
        return {}

    def derived(self, make: Callable[[AnalysedDocument], Derived]) -> Derived:
        """Give what a later stage works out from the finished document, which is done once. It is private."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(Derived, self._derived[make])

    def forget(self, *makers: Callable[[AnalysedDocument], object]) -> None:
        """Free the memory of some things that were `derived`. It is private."""
        for make in makers:
            self._derived.pop(make, None)

    @cached_property
    def _outline(self) -> list[tuple[int, tuple[Block, ...]]]:
        outline: list[tuple[int, tuple[Block, ...]]] = [(-1, ())]
        for block in self.blocks:
            if block.kind == "heading":
                outline.append((block.start, (*(one for one in outline[-1][1] if one.level < block.level), block)))
        return outline

    def headings_at(self, offset: int) -> list[str]:
        """Give the headings that an offset into `document.text` lies under, from the outermost to the nearest."""
        _, headings = self._outline[bisect_right(self._outline, offset, key=itemgetter(0)) - 1]
        return [self.cleaned.titles[heading.start] for heading in headings]

    @cached_property
    def _page_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\f", self.document.text)]

    def page_at(self, offset: int) -> int | None:
        """Give the page of an offset into `document.text`, if that has pages."""
        return 1 + bisect_left(self._page_ends, offset) if self.document.paged else None

    @cached_property
    def _passages(self) -> dict[int, Passage]:
        return passages_by_sentence(self.text, self.trees)

    def passage_of(self, tree: Tree, other: Tree | None = None) -> Passage:
        """Give a sentence's paragraph, or the part of a long one that holds it, with its offset in `text`.

        With another sentence, it is the stretch from the one's paragraph to the other's.
        """
        found = [self._passages.get(one.start) for one in (tree, other or tree)]
        if not (found[0] and found[1]):
            return Passage((other or tree).text, (other or tree).start)
        first, last = sorted((found[0], found[1]), key=attrgetter("start"))
        return first if first is last else Passage(self.text[first.start : last.start + len(last.text)], first.start)
