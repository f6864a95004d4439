"""Word files."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from quinductor_core.documents.building import BLANK, Builder
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.office.archive import Archive, opened_archive
from quinductor_core.documents.formats.office.content import Content, Look, StyledText, TableRow, add_items, as_notes
from quinductor_core.documents.formats.office.fields import write_field
from quinductor_core.documents.formats.office.omml import equation_text
from quinductor_core.documents.formats.office.word_styles import Properties, WordStyles, is_set, properties_of
from quinductor_core.documents.formats.office.xml_stream import XmlNode
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.reader import Reader

MAX_SIDE_BYTES = 20_000_000

log = logging.getLogger(__name__)

_WORD_TEXT = re.compile(rb">([^<>]++)</w:t>")
_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, and the second copy of a drawing.
_WORD_LEFT_OUT = ("del", "moveFrom", "Fallback")


@dataclass(slots=True)
class _Field:
    instruction: list[str] = field(default_factory=list)
    shows: bool | None = None


class _Story:
    """Reads the body, a note or a text box, with tracked changes accepted."""

    def __init__(self, styles: WordStyles, notes: dict[tuple[str, str], list[Content]]) -> None:
        self._styles, self._notes = styles, notes
        self._paragraph, self._settings = StyledText(), Properties()
        self._fields: list[_Field] = []

    def items(self, holder: XmlNode) -> Iterator[Content]:
        for node in holder.find_all("p", "tbl", *_WORD_LEFT_OUT):
            if node.tag == "p":
                self._settings = {}
                self._inline(node)
                # A drop cap is a paragraph of its own, and a deleted paragraph mark leaves two halves.
                if not is_set(self._settings, "dropCap", "rPr/del", "rPr/moveFrom"):
                    yield from self._finished()
            elif node.tag == "tbl":
                yield from self._finished()
                yield from self._rows(node)
        yield from self._finished()

    def _finished(self) -> Iterator[StyledText]:
        paragraph, self._paragraph = self._paragraph, StyledText()
        if (paragraph.runs or paragraph.asides) and self._styles.classify(paragraph, self._settings):
            yield paragraph

    def _rows(self, table: XmlNode) -> Iterator[TableRow]:
        first, styled = True, False
        for node in table.find_all("tr", "tblPr"):
            if node.tag == "tblPr":
                styled = self._styles.marks_header(properties_of(node))
                continue
            settings, cells = Properties(), []
            for part in node.find_all("tc", "trPr"):
                if part.tag == "trPr":
                    settings = properties_of(part)
                else:
                    cells.append(list(self.items(part)))
            if not is_set(settings, "del"):
                yield TableRow(cells, is_set(settings, "tblHeader") or (first and styled), first)
                first = False

    def _inline(self, holder: XmlNode) -> None:
        for node in holder:
            if node.tag == "r":
                self._run(node)
            elif node.tag == "pPr":
                self._settings = properties_of(node)
            elif node.tag == "oMath":
                self._paragraph.formula(equation_text(node.tree()))
            elif node.tag == "sdtPr" and is_set(properties_of(node), "showingPlcHdr"):
                self._paragraph.write(BLANK, Look())
                return
            elif node.tag == "fldSimple":
                if write_field(node.get("instr"), self._paragraph, Look()):
                    self._inline(node)
            elif node.tag not in (*_WORD_LEFT_OUT, "sdtPr"):
                self._inline(node)

    def _run(self, run: XmlNode) -> None:
        style = self._settings.get("pStyle", "")
        look = None
        for node in run:
            if node.tag == "rPr":
                look = self._styles.look(style, properties_of(node))
                continue
            look = look or self._styles.look(style, {})
            if node.tag in ("fldChar", "instrText"):
                self._field(node, look)
            elif look.unseen or not all(one.shows for one in self._fields):
                continue
            elif node.tag == "t":
                self._paragraph.write(node.text(), look)
            elif node.tag in _WORD_CHARACTERS:
                self._paragraph.write(_WORD_CHARACTERS[node.tag], look._replace(font="", shift=""))
            elif node.tag == "sym":
                self._paragraph.write(chr(int(node.get("char", "20"), 16)), look._replace(font=node.get("font")))
            elif node.tag == "ruby":
                for base in node.find_all("rubyBase"):
                    self._inline(base)
            elif node.tag in ("footnoteReference", "endnoteReference"):
                self._paragraph.asides += self._notes.pop((node.tag.removesuffix("Reference"), node.get("id")), [])
                # A mark of the author's own follows as text.
                look = look._replace(unseen=node.get("customMarkFollows") in ("1", "true"))
            elif node.tag in ("drawing", "pict", "object", "AlternateContent"):
                self._drawing(node)

    def _field(self, node: XmlNode, look: Look) -> None:
        step = node.get("fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and node.tag == "instrText":
            self._fields[-1].instruction.append(node.text())
        elif self._fields:
            if (inner := self._fields[-1]).shows is None:
                inner.shows = write_field("".join(inner.instruction), self._paragraph, look)
            if step == "end":
                self._fields.pop()

    def _drawing(self, holder: XmlNode) -> None:
        for node in holder:
            if node.tag == "txbxContent":
                self._paragraph.asides += _Story(self._styles, self._notes).items(node)
            elif node.tag == "docPr" and node.get("hidden") in ("1", "true"):
                return
            elif node.tag == "OLEObject" and node.get("ProgID").startswith(("Equation", "MathType")):
                self._paragraph.formula(UNREADABLE)
            elif node.tag not in _WORD_LEFT_OUT:
                if node.tag == "inline" or (node.tag == "shape" and "absolute" not in node.get("style")):
                    self._paragraph.picture()
                self._drawing(node)


def _side_part(archive: Archive, name: str | None) -> XmlNode | None:
    """Start to read the styles or the notes. The body can do without them if they are of no real size."""
    if name and archive.entry(name).file_size > MAX_SIDE_BYTES:
        log.warning(
            "%s is read without its part %s, which is over %d MB.", archive.source, name, MAX_SIDE_BYTES // 10**6
        )
        return None
    return archive.root(name) if name else None


class DocxReader(Reader):
    """Reads a Word file's body, text boxes and notes. Its headers, footers and comments are left out."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        builder = Builder(source)
        with opened_archive(stream, source, "a Word file", ".docx") as archive:
            archive.check_text([body := archive.main_part("word/document.xml")], _WORD_TEXT)
            # The body alone may take up the limit.
            root = archive.root(body)
            archive.limit *= 2
            links = archive.links(body)
            styles = WordStyles(*(_side_part(archive, archive.linked(links, kind)) for kind in ("styles", "numbering")))
            notes = {
                (note.tag, note.get("id")): list(as_notes(_Story(styles, {}).items(note)))
                for kind in ("footnotes", "endnotes")
                for note in _side_part(archive, archive.linked(links, kind)) or ()
            }
            add_items(_Story(styles, notes).items(root), builder)
        yield builder.document()
