"""Works out what each paragraph is: from its reader's block if it has one, or else from its form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from quinductor_core.documents.blocks import Block, BlockKind
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.trees.spans import Span

LONGEST_HEADING = 80
LONGEST_RUN_OF_HEADINGS = 3
BOLD_LEVEL = 7

_MARKER = re.compile(r"[^\r\n\f\u2028\u2029]*\Z")
_UNDERLINE = re.compile(r"[ \t]*+\r?\n[ \t]*+([=~-])\1{2,}[ \t]*+(?![^\r\n])")
_OPEN_ENDED = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0980-\u0eff])[)»”\"'’]?\Z")
_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})+)\.?\s")
_PART = re.compile(r"[^\W\d]+ (?:\d{1,3}|[IVXL]+)(?:\Z|[.:]| [–—-])|[^\W\d] ?\d{1,3} ?[^\W\d](?:\s|\Z)")
_FENCE = re.compile(r"^[ \t]*+```[^`\n]*+\n(?:[^`]++|`(?!``))*+```", re.MULTILINE)
_CODE = re.compile(
    r"\s*+(?:>>> |#include\b|(?:def|class|function) \w+ ?[(:{]|(?:from [\w.]+ )?import [\w.]+(?: as \w+|;)?\s*$"
    r"|[\w.]+\(.*\);?\s*$|[\w.\[\]]+ [+-]?= \S+\s*$)|.*(?:\) ?\{|^\s*\};?)\s*$",
    re.MULTILINE,
)


@dataclass(slots=True)
class Paragraph:
    """A paragraph or a table's row, with its span in the prose. `marker` is its bullet or number."""

    start: int
    end: int
    kind: BlockKind
    level: int = 0
    marker: str = ""
    owner: Block | None = None
    term: Span | None = None


def _owned(prose: Rewritten, spans: Iterable[Span], blocks: Sequence[Block]) -> Iterator[Paragraph]:
    """Give each paragraph with its reader's block. The cells of a row make one."""
    place, last = 0, None
    for begin, stop in spans:
        written = prose.text[begin:stop]
        start, end = stop - len(written.lstrip()), begin + len(written.rstrip())
        if start >= end:
            continue
        at = prose.source_span(start, start + 1)[0] if blocks else 0
        while place + 1 < len(blocks) and blocks[place + 1].start <= at:
            place += 1
        owner = blocks[place] if blocks else None
        if last and owner and last.owner is owner and owner.kind in ("table", "code", "heading"):
            last.end = end
            continue
        if last:
            yield last
        marker = _MARKER.findall(prose.text, max(0, begin - 12), begin)[0].strip()
        last = Paragraph(start, end, owner.kind if owner else "prose", owner.level if owner else 0, marker, owner)
    if last:
        yield last


def _is_title(text: str) -> bool:
    is_short = len(text) <= LONGEST_HEADING and "\n" not in text and len(text.split()) <= 12
    return (
        is_short
        and not text[0].islower()
        and bool(_OPEN_ENDED.search(text))
        and not re.search(r"[.!?。] \w\w", text[12:])
    )


def _is_bold(prose: Rewritten, one: Paragraph) -> bool:
    spans = (prose.own_span(*span) for span in (one.owner.bold if one.owner else ()))
    return any(start <= one.start and one.end - 1 <= end for start, end in spans)


def _level(text: str) -> int:
    if numbered := _SECTION_NUMBER.match(text):
        return 2 + numbered[1].count(".")
    return 1 if _PART.match(text) else 2 if text.isupper() else 3


def paragraphs_of(prose: Rewritten, spans: Iterable[Span], blocks: Sequence[Block]) -> list[Paragraph]:
    """Give the paragraphs, with the list items, code and marked headings among them told apart."""
    text, paragraphs = prose.text, list(_owned(prose, spans, blocks))
    fences = _FENCE.finditer(text)
    fence = next(fences, None)
    for one in paragraphs:
        while fence and fence.end() <= one.start:
            fence = next(fences, None)
        if one.kind != "prose":
            continue
        if (fence and fence.start() < one.end) or (_CODE.match(text, one.start, one.end) and text[one.end - 1] != "."):
            one.kind = "code"
        elif one.marker.startswith("#"):
            one.kind, one.level = "heading", len(one.marker)
        elif one.end - one.start <= LONGEST_HEADING and (rule := _UNDERLINE.match(text, one.end)):
            one.kind, one.level = "heading", 1 if rule[1] == "=" else 2
        elif one.marker:
            one.kind, one.level = "list_item", 1
    return paragraphs


def mark_headings(prose: Rewritten, paragraphs: list[Paragraph]) -> None:
    """Find the headings that only look like one. Where a reader gave headings, only bold lines are added to them."""
    by_form = not any(one.owner and one.owner.kind == "heading" for one in paragraphs)
    run: list[Paragraph] = []
    for place, one in enumerate(paragraphs):
        text = prose.text[one.start : min(one.end, one.start + LONGEST_HEADING + 1)]
        around = [other.kind for other in paragraphs[max(0, place - 1) : place + 2]]
        numbered = one.marker[:1].isdigit() and around.count("list_item") == 1
        fits = (one.kind == "prose" or numbered) and not one.term and place + 1 < len(paragraphs)
        fits = fits and not (place and (before := paragraphs[place - 1]).term and before.term[1] >= before.end - 1)
        if fits and by_form and _is_title(text):
            run.append(one)
            continue
        if fits and len(text) <= LONGEST_HEADING and text[-1] not in ".!。" and _is_bold(prose, one):
            one.kind, one.level = "heading", 3 if by_form else BOLD_LEVEL
        for count, short in enumerate(run):
            is_item = count and len(run) > LONGEST_RUN_OF_HEADINGS
            short.kind = "list_item" if is_item else "heading"
            short.level = 1 if is_item else 2 if short.marker else _level(prose.text[short.start : short.end])
        run.clear()


def block_of(prose: Rewritten, one: Paragraph) -> Block:
    """Give a paragraph's block, with spans in the source."""
    start, end = prose.source_span(one.start, one.end)
    terms = (prose.source_span(*one.term),) if one.term else ()
    if (owner := one.owner) is None:
        return Block(one.kind, start, end, one.level, terms=terms)
    if (owner.cells and one.kind != "heading") or (start, end) == (owner.start, owner.end):
        same = (one.kind, one.level) == (owner.kind, owner.level) and not terms
        return owner if same else replace(owner, kind=one.kind, level=one.level, terms=owner.terms or terms)
    bold, own_terms = (
        tuple((max(first, start), min(last, end)) for first, last in marks if first < end and last > start)
        for marks in (owner.bold, owner.terms)
    )
    return Block(one.kind, start, end, one.level, bold, own_terms or terms)
