"""From elements and the text in them to prose and blocks. Every markup format is read through this."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from quinductor_core.documents.blocks import Block, BlockKind
from quinductor_core.documents.document import MarkedUp
from quinductor_core.documents.formats.symbol_fonts import as_drawn
from quinductor_core.documents.markup.elements import BREAKING, ENDED_BY, HEADINGS, VOID, Attributes, Styles, block_kind
from quinductor_core.documents.markup.inlines import Inline, picture
from quinductor_core.documents.markup.line import Line
from quinductor_core.trees.spans import Span

DEEPEST = 1000

_NOTE_LINK = re.compile(r"\[?(?:\d{1,3}|[*†‡↩↑¶#]\W?)\]?")


def _is_asked(field: Attributes, after_text: bool) -> bool:
    """Tell whether a form's field is an option's button, or a gap in a sentence."""
    wanted = ("radio", "text" if after_text else "checkbox")
    return field.get("type", "text") in wanted and "disabled" not in field


@dataclass(slots=True)
class Open:
    """An element that has begun, its place in the source, and the number of blocks before it."""

    tag: str
    attributes: Attributes
    start: int
    first: int
    kind: BlockKind = "prose"
    level: int = 0
    marks: tuple[str, ...] = ()
    cells: list[Span] | None = None


class Flow:
    """Takes a source's elements and text in order. Each comes with its place in the source."""

    def __init__(self, source: str, name: str) -> None:
        self.source, self.name = source, name
        self.styles, self.line = Styles(), Line(source, name)
        self.blocks: list[Block] = []
        self.stack = [Open("", {}, 0, 0)]
        self.inside: Counter[str] = Counter()
        self.keeps_lines = False
        self._inline: Inline | None = None
        self._kind: BlockKind | None = None

    def text(self, start: int, end: int, text: str) -> None:
        """Take text."""
        if self.inside["#hidden"]:
            return
        if self.inside["#symbols"] and text.isascii() and text.strip():
            text = as_drawn(text, "Symbol")
        if self._inline:
            self._inline.text(text)
        elif not (self.inside["#anchor"] and self.line.before[-1:].strip() and _NOTE_LINK.fullmatch(text)):
            self.line.write(start, end, text)

    def open(self, tag: str, attributes: Attributes, start: int, end: int) -> None:
        """Take a start tag."""
        while tag in ENDED_BY and self.stack[-1].tag in ENDED_BY[tag]:
            self._pop(start)
        if tag in BREAKING and not self.inside["#hidden"] and self.inside["#shift"]:
            self.close("#shift", start)
        if tag in BREAKING and not (self.inside["#hidden"] or self._inline):
            self.end_block()
        outer = self.stack[-1]
        element = Open(tag, attributes, start, len(self.blocks), outer.kind, outer.level)
        if not self.inside["#hidden"]:
            element.marks = self._begin(element, start, end)
        self.stack.append(element)
        for name in (tag, *element.marks):
            self.inside[name] += 1
        if tag in VOID or len(self.stack) > DEEPEST:
            self._pop(end)

    def _begin(self, element: Open, start: int, end: int) -> tuple[str, ...]:
        tag, attributes, line = element.tag, element.attributes, self.line
        meanings = {"formula"} if tag.endswith(":math") else self.styles.meanings(tag, attributes)
        if "hidden" in meanings and not (self._inline and self._inline.meaning == "formula"):
            return ("#hidden",)
        if self._inline:
            self._inline.open(tag, attributes)
            return ("#inner",)
        for meaning in ("formula", "raised", "lowered") if meanings else ():
            if meaning in meanings:
                self._inline = Inline(meaning, tag, attributes, start)
                return ("#formula" if meaning == "formula" else "#shift",)
        if tag in BREAKING:
            kind = block_kind(tag, attributes)
            if kind and (kind == "heading" or element.kind not in ("code", "exercise", "note")):
                element.kind, element.level = kind, HEADINGS.get(tag, 2 if kind == "heading" else 0)
            if tag == "li":
                element.level = self.inside["li"] + 1
            elif tag == "tr":
                element.cells, element.level = [], 0
        elif tag == "br":
            line.write(start, end, "\n")
        elif tag == "img":
            picture(line, attributes, start, end)
        elif tag == "code" and self.inside["pre"]:
            self._kind = "code"
        elif tag == "input" and _is_asked(attributes, line.start >= 0):
            self._kind = "exercise"
        elif "numerator" in meanings and line.before[-1:].isdigit():
            line.write(start, start, " ")
        elif "denominator" in meanings and line.before.rstrip()[-1:] not in ("", "/", "⁄"):
            line.write(start, start, "/")
        marks = tuple(f"#{mark}" for mark in meanings & {"bold", "term", "symbols"})
        if tag == "a" and "href" in attributes:
            marks += ("#anchor" if attributes["href"].startswith("#") else "#link",)
        self._deepen(marks, 1)
        return marks

    def _deepen(self, marks: tuple[str, ...], step: int) -> None:
        for mark in marks:
            if mark[1:] in self.line.depths:
                self.line.depths[mark[1:]] += step

    def close(self, tag: str, end: int) -> None:
        """Take an end tag. It also ends all that is still open in its element."""
        if not self.inside[tag]:
            if tag in BREAKING and not (self.inside["#hidden"] or self._inline):
                self.end_block()
            return
        while (element := self._pop(end)).tag != tag and tag not in element.marks:
            pass

    def _pop(self, end: int) -> Open:
        element = self.stack[-1]
        if self._inline and "#inner" in element.marks:
            self._inline.close()
        elif self._inline and not self.inside["#hidden"]:
            inline, self._inline = self._inline, None
            inline.write(self.line, end, bool(self.inside["#anchor"]))
        elif element.tag in BREAKING and not self.inside["#hidden"]:
            self.end_block()
            self._end_cell_or_row(element)
        self.stack.pop()
        for name in (element.tag, *element.marks):
            self.inside[name] -= 1
        self._deepen(element.marks, -1)
        self.ended(element)
        return element

    def _end_cell_or_row(self, element: Open) -> None:
        """Make one block of a row whose cells hold a paragraph at most. Any other table only lays out the page."""
        row, count = self.stack[-2], len(self.blocks) - element.first
        if element.tag in ("td", "th") and row.cells is not None:
            last, at = self.blocks[-1] if count else None, self.line.writer.done
            row.cells.append((last.start, last.end) if last else (at, at))
            row.level = int(element.tag == "th" and (len(row.cells) == 1 or row.level == 1))
            if count > 1 or (last and last.kind not in ("prose", "list_item")):
                row.cells = None
        elif element.cells and len(element.cells) > 1 and count:
            parts = self.blocks[element.first :]
            bold, terms = (tuple(span for one in parts for span in getattr(one, name)) for name in ("bold", "terms"))
            cells, level = tuple(element.cells), int(bool(element.level or self.inside["thead"]))
            row_block = replace(parts[0], kind="table", level=level, bold=bold, terms=terms, cells=cells)
            self.blocks[element.first :] = [replace(row_block, start=cells[0][0], end=max(cells[-1][1], parts[-1].end))]

    def code(self, start: int, end: int) -> None:
        """Take a block of code. It is no part of the prose."""
        self.end_block()
        self.blocks.append(Block("code", start, end))

    def element(self, tag: str, start: int, end: int, text: str) -> None:
        """Take a whole element that holds text alone."""
        self.open(tag, {}, start, start)
        self.text(start, end, text)
        self.close(tag, end)

    def ended(self, element: Open) -> None:
        """Hear that an element has ended."""

    def end_block(self) -> None:
        """End the block that is being read, if it has any text."""
        line, element = self.line, self.stack[-1]
        line.settle()
        if line.start >= 0:
            kind, (bold, terms) = self._kind or element.kind, map(tuple, line.marks.values())
            level = element.level if kind in ("heading", "list_item") else 0
            self.blocks.append(Block(kind, line.start, line.end, level, bold, terms))
            self.added()
            line.finish()
        self._kind = None

    def added(self) -> None:
        """Hear that the line has become a block."""

    def document(self) -> MarkedUp:
        """End what is open, and give the document."""
        while len(self.stack) > 1:
            self._pop(len(self.source))
        self.end_block()
        return MarkedUp(self.source, self.name, blocks=tuple(self.blocks), prose=self.line.writer.result())
