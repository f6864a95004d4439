"""The passage that goes with a quiz: a document as its reader sees it, in plain text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import unescape
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.documents.blocks import Block
from quinductor_core.documents.cleaning import PARAGRAPH
from quinductor_core.documents.document import WRAP, Document, prose_of
from quinductor_core.documents.rewriting import Edit
from quinductor_core.exporters.exporter import writable
from quinductor_core.items.pair import Pair, Reference
from quinductor_core.trees.spans import Span

BETWEEN_DOCUMENTS = "\n\n* * *\n\n"
BETWEEN_CELLS = " | "
BULLET = "• "

_MARKER = re.compile(r"(?:^|\s)(\(?(?:\d{1,3}|[^\W\d_])[.)]|[–—―])[ \t]*[*_]*\Z")
_HEADING = re.compile(r"(?![•–—―])[^\n|]{0,79}[^\s.!?:;,…。！？：、؟\"”»」。|]")


class QuizPassage(NamedTuple):
    """A passage, and pairs whose offsets point into it."""

    text: str
    pairs: list[Pair]


class PassageParagraph(NamedTuple):
    """A paragraph of a passage. It has line breaks where it is a list, a table or code."""

    text: str
    is_heading: bool


def marker_of(document: Document, block: Block) -> str:
    """Give the number, dash or bullet that cleaning took from the start of a block."""
    found = _MARKER.search(document.text[max(0, block.start - 10) : block.start].rpartition("\n")[2])
    return f"{found[1]} " if found else BULLET if block.kind == "list_item" else ""


def _code(document: Document, block: Block) -> str:
    prose, written = prose_of(document), document.text[block.start : block.end]
    text = prose.text[slice(*prose.own_span(block.start, block.end))].replace(WRAP, "\n")
    if not text.strip():
        text = unescape(re.sub(r"<[^<>]*>", "", written)) if written.startswith("<") else written
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip() and not line.startswith("```"))


def _layout(analysed: AnalysedDocument) -> Iterator[Edit]:
    """Give what stands between the cleaned text's lines: blank lines, markers, and the code that it lacks."""
    document, text = analysed.document, analysed.text
    first, last = document.part or (0, len(document.text))
    code = [one for one in reversed(analysed.blocks) if one.kind == "code" and first <= one.start < last]
    done, before = 0, None
    for line in PARAGRAPH.finditer(text):
        start = analysed.source_span(line.start(), line.start() + 1)[0]
        block, skipped = analysed.block_at(start), ""
        while code and code[-1].start < start:
            skipped += f"{_code(document, code.pop())}\n\n".lstrip("\n")
        gap = "\n\n" if done else ""
        if block and before and not skipped and block.kind == before.kind and block.kind in ("table", "list_item"):
            gap = BETWEEN_CELLS if block is before and block.cells else "\n"
        yield done, line.start(), gap + skipped + (marker_of(document, block) if block and block is not before else "")
        done, before = line.end(), block
    yield done, len(text), "".join(f"\n\n{_code(document, block)}".rstrip("\n") for block in reversed(code))


def _sentences(analysed: AnalysedDocument) -> str:
    """Give the text of input that came parsed, with each sentence where its offsets say."""
    lines, done = [], 0
    for tree in analysed.trees:
        lines.append("\n" * (tree.start - done) + tree.text)
        done += len(lines[-1])
    return "".join(lines)


def _moved(pair: Pair, move: Callable[[int, int], Span]) -> Pair:
    def reference(one: Reference) -> Reference:
        start, end = move(one.start, one.end)
        one = replace(one, start=start, end=end if one.end > one.start else start)
        if one.referent_start is None or one.referent_end is None:
            return one
        start, end = move(one.referent_start, one.referent_end)
        return replace(one, referent_start=start, referent_end=end)

    start, end = move(pair.answer_start, pair.answer_end)
    return replace(pair, answer_start=start, answer_end=end, references=tuple(map(reference, pair.references)))


def passage_of(analysed: AnalysedDocument, pairs: Iterable[Pair] = ()) -> QuizPassage:
    """Give a document's passage, without markup, page furniture and exercises, and its pairs with offsets into it."""
    if not analysed.blocks:
        return QuizPassage(_sentences(analysed), list(pairs))
    laid_out = analysed.cleaned.prose.edited(_layout(analysed))
    return QuizPassage(laid_out.text, [_moved(pair, laid_out.own_span) for pair in pairs])


def joined(passages: Sequence[QuizPassage]) -> QuizPassage:
    """Make one passage of several documents' passages."""
    pairs: list[Pair] = []
    before = 0

    def move(start: int, end: int) -> Span:
        return before + start, before + end

    for passage in passages:
        pairs += [_moved(pair, move) for pair in passage.pairs]
        before += len(passage.text) + len(BETWEEN_DOCUMENTS)
    return QuizPassage(BETWEEN_DOCUMENTS.join(passage.text for passage in passages), pairs)


def paragraphs(passage: str) -> list[PassageParagraph]:
    """Split a passage for print. A short line that ends with no stop, and has more under it, is a heading."""
    text = writable(passage)
    found = [one.strip("\n") for one in re.split(r"\n(?:[ \t]*\n)+" if re.search(r"\n[ \t]*\n", text) else "\n", text)]
    last = len(found) - 1
    return [
        PassageParagraph(one, place < last and bool(_HEADING.fullmatch(one))) for place, one in enumerate(found) if one
    ]
