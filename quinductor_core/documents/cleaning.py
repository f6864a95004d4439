"""From a document as it was saved to one paragraph a line, in time linear in its length."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from quinductor_core.documents.blocks import Block
from quinductor_core.documents.chapters import chapter_lines
from quinductor_core.documents.characters import accent_edits, character_edits
from quinductor_core.documents.citations import citation_edits
from quinductor_core.documents.conventions import Conventions, Cues
from quinductor_core.documents.document import WRAP, Document, MarkedUp, prose_of
from quinductor_core.documents.exercises import mark_exercises
from quinductor_core.documents.hyphens import hyphen_edits
from quinductor_core.documents.pages import page_edits
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.documents.rewriting import Edit, Rewriter, Rewritten
from quinductor_core.documents.structure import Paragraph, block_of, mark_headings, paragraphs_of
from quinductor_core.documents.terms import mark_terms
from quinductor_core.documents.tex import formula_edits
from quinductor_core.trees.spans import Span

PARAGRAPH = re.compile(r"[^\n]+")

_SPACING = re.compile(r"\s{2,}|[^\S ]")
_BREAK = re.compile(r"[\n\r\x1f\u2028]")


class Cleaned(NamedTuple):
    """A document's paragraphs that may be asked about, one a line, all of its blocks, and its headings by start."""

    prose: Rewritten
    blocks: tuple[Block, ...] = ()
    titles: Mapping[int, str] = {}


def _in_blocks(prose: Rewritten, blocks: Iterable[Block]) -> Rewritten:
    """Keep the text of blocks alone, with a blank line after each block and each cell."""
    writer = Rewriter(prose)
    for block in blocks:
        for span in block.cells or [(block.start, block.end)]:
            start, end = prose.own_span(*span)
            writer.copy(max(start, writer.done), end)
            writer.keep(writer.done, writer.done, "\n\n")
    return writer.result()


def _without_pages(document: Document, cues: Cues) -> Rewritten:
    prose = prose_of(document)
    if isinstance(document, MarkedUp):
        return prose
    if document.blocks:
        prose = _in_blocks(prose, document.blocks)
        # A reader of pages has found the paragraphs, so the end of a line in one is only a wrap.
        wraps = r"\f\s*|(?<!\n)\n(?!\n)" if document.paged else r"\f\s*"
        return prose.edited((*found.span(), WRAP) for found in re.finditer(wraps, prose.text))
    chapters = sorted(chapter_lines(prose.text, cues))
    prose = prose.edited(page_edits(prose.text, document.paged, {start for start, _ in chapters}))
    return prose.edited((at, at, "\n\n") for span in chapters for at in prose.own_span(*span))


def _asked(prose: Rewritten, bounds: Sequence[int], paragraphs: list[Paragraph], part: Span | None) -> Iterator[Span]:
    """Give the spans that are in no code or exercise, and in the document's part if it has one."""
    place = 0
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        while place < len(paragraphs) - 1 and paragraphs[place].end <= start:
            place += 1
        wanted = paragraphs and paragraphs[place].kind not in ("code", "exercise")
        if wanted and (part is None or part[0] < prose.source_span(start, end)[1] <= part[1]):
            yield start, end


def _joining_edits(text: str, paragraphs: Iterable[Span]) -> Iterator[Edit]:
    """Leave one line break between paragraphs, and a single space or WRAP between words."""
    done = 0
    for begin, stop in paragraphs:
        paragraph = text[begin:stop]
        start, end = stop - len(paragraph.lstrip()), begin + len(paragraph.rstrip())
        if start >= end:
            continue
        yield done, start, "\n"
        for gap in _SPACING.finditer(text, start, end):
            yield *gap.span(), WRAP if _BREAK.search(gap[0]) else " "
        done = end
    yield done, len(text), ""


def _wrap_edits(text: str, separator: str) -> Iterator[Edit]:
    """Join wrapped lines. Latin words keep a space between them in any language."""
    for wrap in re.finditer(WRAP, text):
        around = text[wrap.start() - 1 : wrap.end() + 1]
        latin = around.isascii() and not around.replace(WRAP, "").isdigit()
        yield *wrap.span(), " " if latin else separator


def cleaned(document: Document, conventions: Conventions) -> Cleaned:
    """Clean a document, and work out the blocks that its reader did not give."""
    prose = _without_pages(document, conventions.cues)
    prose = prose.edited(character_edits(prose.text))
    prose = prose.edited(accent_edits(prose.text))
    prose = prose.edited(formula_edits(prose.text))
    bounds = array("I", chain.from_iterable(paragraph_spans(prose.text, conventions.ordinal_stops, document.paged)))
    paragraphs = paragraphs_of(prose, zip(bounds[::2], bounds[1::2], strict=True), document.blocks)
    mark_terms(prose, paragraphs, conventions.cues)
    mark_headings(prose, paragraphs)
    mark_exercises(prose.text, paragraphs, conventions.cues)
    text = prose.edited(_joining_edits(prose.text, _asked(prose, bounds, paragraphs, document.part)))
    titles = {
        prose.source_span(one.start, one.end)[0]: " ".join(prose.text[one.start : one.end].split())
        for one in paragraphs
        if one.kind == "heading"
    }
    owners = {id(one.owner) for one in paragraphs if one.kind == "code"}
    unread = [one for one in document.blocks if one.kind == "code" and id(one) not in owners]
    # Each paragraph is let go as its block is made, so that both are never in memory together.
    made = [block_of(prose, paragraphs.pop()) for _ in range(len(paragraphs))]
    blocks = tuple(merge(reversed(made), unread, key=attrgetter("start")))
    text = text.edited(hyphen_edits(text.text))
    text = text.edited(citation_edits(text.text, conventions))
    return Cleaned(text.edited(_wrap_edits(text.text, conventions.separator)), blocks, titles)


def clean(document: Document, separator: str = " ") -> Rewritten:
    """Give a document's paragraphs, one a line. `separator` is what the language writes between words."""
    return cleaned(document, Conventions(separator)).prose
