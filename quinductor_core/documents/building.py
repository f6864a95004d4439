"""Makes a document's text and its blocks together, for formats whose own bytes are no text to point into."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from quinductor_core.documents.blocks import Block, BlockKind
from quinductor_core.documents.document import Document
from quinductor_core.documents.notation import CONTEXT, lowered, raised
from quinductor_core.documents.streams import check_length
from quinductor_core.trees.spans import Span

Shift = Literal["", "raised", "lowered"]

BLANK = "____"
"""Stands for a line that is drawn for a pupil to write on."""


class Run(NamedTuple):
    """A stretch of a paragraph in one style. Struck and hidden text is for the reader to leave out."""

    text: str
    bold: bool = False
    shift: Shift = ""


Runs = str | Iterable[Run]


def written(runs: Runs) -> tuple[str, list[Span]]:
    """Give a paragraph's text, with exponents and subscripts kept and note marks dropped, and its bold spans."""
    if isinstance(runs, str):
        return runs, []
    # An editor may cut a raised "12" into two runs.
    styles = groupby((run for run in runs if run.text), lambda run: (run.bold and not run.shift, run.shift))
    joined = [Run("".join(run.text for run in alike), *style) for style, alike in styles]
    pieces: list[str] = []
    bold: list[Span] = []
    before, length = "", 0
    for run, following in zip(joined, [*joined[1:], Run("")], strict=False):
        text = run.text
        if run.shift:
            text = raised(before, text, following.text) if run.shift == "raised" else lowered(before, text)
        if bold and bold[-1][1] == length and (run.bold or run.shift):
            bold[-1] = bold[-1][0], length + len(text)
        elif run.bold and text.strip():
            bold.append((length, length + len(text)))
        pieces.append(text)
        before, length = (before + text)[-CONTEXT:], length + len(text)
    return "".join(pieces), bold


class Builder:
    """Gathers blocks, with a blank line between them. A text past the limit is refused as soon as it gets there.

    Terms and exercises need not be marked: they are found in every document's blocks.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._pieces: list[str] = []
        self._blocks: list[Block] = []
        self._length = 0
        self._page: int | None = None

    def _write(self, text: str) -> int:
        start = self._length
        self._pieces.append(text)
        self._length += len(text)
        if self._page is not None:
            self._page += text.count("\f")
        check_length(self._length, self._source)
        return start

    def _add(self, kind: BlockKind, cells: Iterable[Runs], level: int) -> None:
        texts = list(map(written, cells))
        if not any(text.strip() for text, _ in texts):
            return
        spans: list[Span] = []
        bold: list[Span] = []
        for text, marked in texts:
            opens_page = not self._blocks or self._pieces[-1].endswith("\f")
            self._write("\t" if spans else "" if opens_page else "\n\n")
            start = self._write(text)
            spans.append((start, self._length))
            bold += [(start + begin, start + end) for begin, end in marked]
        in_cells = tuple(spans) if kind == "table" else ()
        self._blocks.append(Block(kind, spans[0][0], self._length, level, tuple(bold), cells=in_cells))

    def add(self, kind: BlockKind, runs: Runs, level: int = 0) -> None:
        """Add a block, unless it is blank. A line feed in it is a line break that its author made."""
        self._add(kind, [runs], level)

    def add_row(self, cells: Sequence[Runs], header: bool = False) -> None:
        """Add a table's row, with tabs between its cells. A header row gets level 1."""
        self._add("table", cells, int(header))

    def turn_to(self, page: int) -> None:
        """Go on to a page, counted from 1, and so make the document a paged one. A form feed in a block turns one."""
        self._page = self._page or 1
        self._write("\f" * (page - self._page))

    def document(self) -> Document:
        """Give what was added."""
        return Document("".join(self._pieces), self._source, paged=self._page is not None, blocks=tuple(self._blocks))
