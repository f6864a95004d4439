"""OpenDocument texts, as LibreOffice and Google Docs save them."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from quinductor_core.documents.building import BLANK, Builder
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.office.archive import Archive, opened_archive
from quinductor_core.documents.formats.office.content import (
    Content,
    StyledText,
    TableRow,
    add_items,
    as_notes,
    first_number,
)
from quinductor_core.documents.formats.office.odf_styles import OdfStyles, odf_look
from quinductor_core.documents.formats.office.word_styles import Properties
from quinductor_core.documents.formats.office.xml_stream import XmlNode
from quinductor_core.documents.markup.formulas import formula_of
from quinductor_core.documents.reader import Reader
from quinductor_core.errors import QuinductorError

MOST_SPACES = 8

_ODF_TEXT = re.compile(rb">([^<>]++)<(?=/?text:)")
_XML_SPACE = re.compile(r"[ \t\r\n]+")
_ODF_CHARACTERS = {"tab": "\t", "line-break": "\n", "placeholder": BLANK}
_SHAPES = ("frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "g")
_ODF_LEFT_OUT = (
    "tracked-changes",
    "annotation",
    "ruby-text",
    "note-ref",
    "number",
    "script",
    "forms",
    "desc",
    "table-of-content",
    "event-listeners",
)


class _Text:
    """Reads a text's body."""

    def __init__(self, archive: Archive, styles: OdfStyles) -> None:
        self._archive, self._styles = archive, styles
        self._next_numbers: dict[str, int] = {}

    def items(self, holder: XmlNode, depth: int = 0) -> Iterator[Content]:
        for node in holder:
            if node.tag in ("p", "h"):
                yield from self._paragraph(node, depth)
            elif node.tag == "table":
                yield from self._rows(node)
            elif node.tag == "list" and not depth and node.get("style-name") in self._styles.numbered:
                yield from self._numbered(node)
            elif node.tag in ("list-item", "numbered-paragraph"):
                yield from self.items(node, depth + 1)
            elif not (node.tag in _ODF_LEFT_OUT or node.tag.endswith("-index") or _is_hidden(node)):
                yield from self.items(node, depth)

    def _numbered(self, holder: XmlNode) -> Iterator[Content]:
        """Number the first paragraph of each item. A list may count on from the last one of its style."""
        style = holder.get("style-name")
        goes_on = holder.get("continue-numbering") == "true" or holder.get("continue-list")
        number = (goes_on and self._next_numbers.get(style)) or self._styles.numbered[style]
        for item in holder:
            number = first_number(start) if (start := item.get("start-value")) else number
            for place, content in enumerate(self.items(item, int(item.tag == "list-item"))):
                if not place and isinstance(content, StyledText) and (content.kind, content.level) == ("list_item", 1):
                    content.number, number = number, number + 1
                yield content
        self._next_numbers[style] = number

    def _paragraph(self, node: XmlNode, depth: int) -> Iterator[StyledText]:
        paragraph, style = StyledText(), node.get("style-name")
        self._styles.classify(paragraph, style)
        if depth and paragraph.kind in ("prose", "list_item"):
            paragraph.kind, paragraph.level = "list_item", depth
        if node.tag == "h":
            paragraph.kind, paragraph.level = "heading", int(node.get("outline-level") or 1)
        if self._inline(node, paragraph, self._styles.properties("paragraph", style)):
            yield paragraph

    def _rows(self, table: XmlNode) -> Iterator[TableRow]:
        first = True
        for part in table.find_all("table-header-rows", "table-row"):
            for row in [part] if part.tag == "table-row" else part.find_all("table-row"):
                cells = [list(self.items(cell)) for cell in row if cell.tag == "table-cell"]
                yield TableRow(cells, row is not part, first)
                first = False

    def _inline(self, holder: XmlNode, paragraph: StyledText, properties: Properties) -> bool:
        """Add an element's content to a paragraph, and tell whether the paragraph shows."""
        look, shows = odf_look(properties), True
        for node in holder.content():
            if isinstance(node, str):
                paragraph.write(_XML_SPACE.sub(" ", node), look)
            elif node.tag == "span":
                inner = properties | self._styles.properties("text", node.get("style-name"))
                shows &= self._inline(node, paragraph, inner)
            elif node.tag == "hidden-paragraph":
                shows &= not _is_hidden(node)
            elif node.tag in _ODF_LEFT_OUT or _is_hidden(node):
                continue
            elif node.tag == "s":
                paragraph.write(" " * min(int(node.get("c") or 1), MOST_SPACES), look)
            elif node.tag in _ODF_CHARACTERS:
                paragraph.write(_ODF_CHARACTERS[node.tag], look._replace(font="", shift=""))
            elif node.tag == "note":
                paragraph.asides += () if look.unseen else as_notes(self.items(node))
            elif node.tag in _SHAPES:
                if not look.unseen:
                    self._shape(node, paragraph)
            else:
                if node.tag == "sequence" and 0 < sum(len(run.text) for run in paragraph.runs) < 20:
                    paragraph.kind = "caption"
                shows &= self._inline(node, paragraph, properties)
        return shows

    def _shape(self, shape: XmlNode, paragraph: StyledText) -> None:
        """Read a frame or a shape. An object in it comes before the picture that stands in for it."""
        for node in shape:
            if node.tag == "object" and (formula := self._formula(node)) is not None:
                paragraph.formula(formula)
                return
            if node.tag in ("image", "object", "object-ole"):
                if shape.get("anchor-type") == "as-char":
                    paragraph.picture()
            elif node.tag in ("p", "h"):
                paragraph.asides += self._paragraph(node, 0)
            elif node.tag in _SHAPES:
                self._shape(node, paragraph)
            else:
                paragraph.asides += self.items(node)

    def _formula(self, node: XmlNode) -> str | None:
        part = self._archive.beside("", f"{node.get('href')}/content.xml")
        root = self._archive.root(part) if node.get("href") and part in self._archive else next(iter(node), None)
        return formula_of(root.tree()) if root and root.tag == "math" else None


def _is_hidden(node: XmlNode) -> bool:
    return node.get("is-hidden") == "true" or (node.tag == "section" and node.get("display") == "none")


class OdtReader(Reader):
    """Reads a text's body, frames and notes. Its headers, footers and comments are left out."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        builder, styles = Builder(source), OdfStyles()
        with opened_archive(stream, source, "an OpenDocument text", ".odt") as archive:
            if (manifest := "META-INF/manifest.xml") in archive and any(
                archive.root(manifest).find_all("encryption-data")
            ):
                raise QuinductorError(f"{source} is locked with a password. Save a copy without one.")
            archive.check_text(["content.xml"], _ODF_TEXT)
            for part in archive.root("styles.xml") if "styles.xml" in archive else ():
                # The automatic styles there serve headers and footers, under names that the body uses too.
                if part.tag in ("font-face-decls", "styles"):
                    styles.add(part)
            for part in archive.root("content.xml"):
                if part.tag == "body":
                    add_items(_Text(archive, styles).items(part), builder)
                else:
                    styles.add(part)
        yield builder.document()
