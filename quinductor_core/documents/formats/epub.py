"""EPUB books: an archive of web pages, and a list of their order."""

import re
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import unquote

from quinductor_core.documents.blocks import Block
from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import WRAP, Document, MarkedUp
from quinductor_core.documents.formats.office.archive import Archive, opened_archive
from quinductor_core.documents.formats.pdf.glyphs import IDEOGRAPHIC
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.markup.tags import feed_html
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.rewriting import Edit, Rewritten
from quinductor_core.documents.streams import check_length
from quinductor_core.errors import QuinductorError
from quinductor_core.trees.spans import Span

_CHAPTER_TEXT = re.compile(rb">\s*+([^<>]++)<(?!/s[ct][ry])")
_SHEET_LINK = re.compile(r"<link\b[^<>]*?href=[\"']([^\"'<>]+\.css)[\"']", re.IGNORECASE)
_SOURCE_SPACE = re.compile(rf"[ \t{WRAP}]{{2,}}|{WRAP}|\s+\Z")


def _chapter_names(archive: Archive) -> Iterator[str]:
    roots = [root.get("full-path") for root in archive.root("META-INF/container.xml").find_all("rootfile")]
    package = archive.root(roots[0]).tree()
    items = {item.attrib["id"]: item for item in package.iter("item")}
    listing = "META-INF/encryption.xml"
    locks = archive.root(listing).find_all("CipherReference") if listing in archive else ()
    locked = {unquote(lock.get("URI")) for lock in locks}
    for entry in package.iter("itemref"):
        item = items[entry.attrib["idref"]]
        name = archive.beside(roots[0], item.attrib["href"])
        if name in locked:
            raise QuinductorError(f"{archive.source} is locked with DRM. Ask its publisher for a copy without.")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split():
            yield name


def _chapter(archive: Archive, name: str, sheets: dict[str, str]) -> MarkedUp:
    """Read a chapter with its style sheets, in which a book often says what is raised, bold or hidden."""
    with archive.open(name) as part:
        flow = Flow(page := decode(part.read(), f"{archive.source}, {name}"), archive.source)
    for sheet in (archive.beside(name, address) for address in _SHEET_LINK.findall(page)):
        if sheet not in sheets and sheet in archive:
            with archive.open(sheet) as part:
                sheets[sheet] = part.read().decode("utf-8", "replace")
        flow.styles.add(sheets.get(sheet, ""))
    feed_html(flow, 0, len(page))
    return flow.document()


def _space_edits(text: str) -> Iterator[Edit]:
    """Give a space, or as browsers do nothing for a line break between two Chinese or Japanese characters."""
    for gap in _SOURCE_SPACE.finditer(text):
        around = text[gap.start() - 1 : gap.start()], text[gap.end() : gap.end() + 1]
        joins = WRAP in gap[0] and all(map(IDEOGRAPHIC.match, around))
        yield *gap.span(), "" if joins or not around[1].strip() else " "


def _without_markup(block: Block, prose: Rewritten, offset: int) -> tuple[str, Block]:
    """Give a block's text, and the block as it lies in a book in which that begins at `offset`."""
    first, last = prose.own_span(block.start, block.end)
    text = Rewritten(written := prose.text[first:last]).edited(_space_edits(written) if block.kind != "code" else ())

    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        in_prose = (prose.own_span(*span) for span in spans)
        in_block = (text.own_span(max(0, start - first), max(0, end - first)) for start, end in in_prose)
        return tuple((start + offset, end + offset) for start, end in in_block)

    marks = moved(block.bold), moved(block.terms), moved(block.cells)
    return text.text, Block(block.kind, offset, offset + len(text.text), block.level, *marks)


class EpubReader(Reader):
    """Reads a book's chapters, in reading order."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the book as one document."""
        texts: list[str] = []
        blocks: list[Block] = []
        sheets: dict[str, str] = {}
        with opened_archive(stream, source, "an EPUB book", ".epub") as archive:
            archive.check_text(names := list(_chapter_names(archive)), _CHAPTER_TEXT)
            for name in names:
                chapter = _chapter(archive, name, sheets)
                for found in chapter.blocks:
                    text, block = _without_markup(found, chapter.prose, blocks[-1].end + 2 if blocks else 0)
                    check_length(block.end, source)
                    texts.append(text)
                    blocks.append(block)
        yield Document("\n\n".join(texts), source, blocks=tuple(blocks))
