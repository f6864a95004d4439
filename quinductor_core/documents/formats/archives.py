"""Word and EPUB files, which are ZIP archives of XML."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO
from urllib.parse import unquote
from xml.etree import ElementTree

from quinductor_core.documents.decoding import OFFICE_SIGNATURE, decode
from quinductor_core.documents.document import WRAP, Document
from quinductor_core.documents.formats.html import html_document
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import MAX_BYTES, peeked, seekable, too_large
from quinductor_core.errors import QuinductorError

ZIP_SIGNATURE = b"PK\x03\x04"

_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, KeyError, EOFError, NotImplementedError, ValueError)
_BLANK = re.compile(rf"\s{{2,}}|{WRAP}")
_UNSPACED = re.compile("[\u2e80-\u312f\u3190-\u9fff\uff01-\uff60]+")
_WORD_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, readings above characters, and the second copy of a text box.
_WORD_LEFT_OUT = ("del", "moveFrom", "rt", "Fallback", "pPr")


class _Archive:
    """An archive whose parts may unpack to MAX_BYTES in all."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self._zip, self._name, self._left = zipfile.ZipFile(seekable(stream, name)), name, MAX_BYTES
        self.names = set(self._zip.namelist())

    def part(self, name: str) -> bytes:
        entry = self._zip.getinfo(name)
        if entry.flag_bits & 1:
            raise QuinductorError(f"{self._name} is locked with a password. Save a copy without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is packed in an unusual way")
        self._left -= entry.file_size
        if self._left < 0:
            raise too_large(self._name, MAX_BYTES, "unpacks to")
        with self._zip.open(entry) as part:
            return part.read(entry.file_size + 1)

    def elements(self, name: str, tag: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(self.part(name)).findall(f".//{{*}}{tag}")


@contextmanager
def _opened(stream: BinaryIO, name: str, kind: str) -> Iterator[_Archive]:
    try:
        yield _Archive(stream, name)
    except _DAMAGE as error:
        cause = str(error).strip('"')
        raise QuinductorError(f"{name} is damaged, or is not {kind} ({cause}). Get a fresh copy.") from None


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _setting(element: ElementTree.Element, path: str) -> str | None:
    """Give the value of one of Word's properties: "" if it has none, and None if it is absent."""
    found = element.find(path)
    return None if found is None else next((value for name, value in found.items() if _local(name) == "val"), "")


def _word_paragraphs(xml: bytes) -> Iterator[str]:
    """Give the paragraphs of the body, its tables and its text boxes, with tracked changes accepted."""
    open_paragraphs: list[list[str]] = []
    left_out = 0
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ("start", "end")):
        tag = _local(element.tag)
        if tag in _WORD_LEFT_OUT:
            left_out += 1 if event == "start" else -1
        elif left_out:
            continue
        elif event == "start":
            open_paragraphs += [[]] if tag == "p" else []
        elif tag == "p":
            yield "".join(open_paragraphs.pop())
            element.clear()
        elif tag == "r" and open_paragraphs:
            pieces = open_paragraphs[-1]
            text = "".join(
                part.text or "" if _local(part.tag) == "t" else _WORD_CHARACTERS.get(_local(part.tag), "")
                for part in element
            )
            raised = _setting(element, "{*}rPr/{*}vertAlign") == "superscript"
            is_note = raised and pieces and pieces[-1][-1] in ".,;:!?”"
            if text and not is_note and _setting(element, "{*}rPr/{*}vanish") in (None, "0", "false"):
                pieces.append(text)
            element.clear()


class DocxReader(Reader):
    """Reads a Word file's body. Its headers, footers, notes and comments are left out."""

    extensions = (".docx",)

    def recognises(self, head: bytes) -> bool:
        """Look for the folder that Word keeps its parts in."""
        return head.startswith(ZIP_SIGNATURE) and b"word/" in head

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document, with a blank line between paragraphs."""
        head, stream = peeked(stream)
        if head.startswith(OFFICE_SIGNATURE):
            raise QuinductorError(
                f"{source} is locked with a password, or is in Word's old format. Save it as .docx without a password."
            )
        with _opened(stream, source, "a Word file") as archive:
            links = archive.elements("_rels/.rels", "Relationship")
            bodies = (link.attrib["Target"] for link in links if link.attrib["Type"].endswith("/officeDocument"))
            body = archive.part(next(bodies, "word/document.xml").lstrip("/"))
            text = "\n\n".join(filter(str.strip, _word_paragraphs(body)))
        yield Document(text, source)


class EpubReader(Reader):
    """Reads a book's chapters, in reading order."""

    extensions = (".epub",)

    def recognises(self, head: bytes) -> bool:
        """Look for the media type, which comes first in the archive."""
        return head.startswith(ZIP_SIGNATURE) and b"application/epub+zip" in head[:200]

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the book as one document."""
        with _opened(stream, source, "an EPUB book") as archive:
            text = "\n\n".join(map(_chapter, self._chapters(archive, source)))
        yield Document(text, source)

    def _chapters(self, archive: _Archive, source: str) -> Iterator[str]:
        [package, *_] = (root.attrib["full-path"] for root in archive.elements("META-INF/container.xml", "rootfile"))
        items = {item.attrib["id"]: item for item in archive.elements(package, "item")}
        listing = "META-INF/encryption.xml"
        locks = archive.elements(listing, "CipherReference") if listing in archive.names else []
        locked = {unquote(lock.get("URI", "")) for lock in locks}
        for entry in archive.elements(package, "itemref"):
            item = items[entry.attrib["idref"]]
            name = posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item.attrib["href"])))
            if name in locked:
                raise QuinductorError(f"{source} is locked with DRM. Ask its publisher for a copy without.")
            if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split():
                yield decode(archive.part(name), f"{source}, {name}")


def _chapter(page: str) -> str:
    text = html_document(page, "A chapter").prose.text.strip()
    return _BLANK.sub(lambda gap: "\n" * min(gap[0].count("\n"), 2) or _joint(gap), text)


def _joint(gap: re.Match[str]) -> str:
    """Give a space, or as browsers do nothing for a line break between two Chinese or Japanese characters."""
    around = gap.string[gap.start() - 1] + gap.string[gap.end()]
    return "" if WRAP in gap[0] and _UNSPACED.fullmatch(around) else " "
