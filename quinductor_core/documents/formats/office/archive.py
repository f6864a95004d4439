"""The ZIP archives of XML that Office, OpenDocument and EPUB files are."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO, NamedTuple
from urllib.parse import unquote
from xml.parsers.expat import ExpatError

from quinductor_core.documents.decoding import OFFICE_SIGNATURE
from quinductor_core.documents.formats.office.xml_stream import XmlNode, root_node
from quinductor_core.documents.streams import MAX_BYTES, check_length, most_characters, peeked, seekable, too_large
from quinductor_core.errors import QuinductorError, TooLargeError

MAX_ELEMENTS = 12_000_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, LookupError, EOFError, NotImplementedError, ValueError)
_NOT_FIRST_BYTES = bytes(range(0x80, 0xC0))


class Link(NamedTuple):
    """What a part refers to: the last word of the relationship's type, and the other part's name."""

    kind: str
    target: str


class Archive:
    """An archive whose parts are unpacked as they are read, up to `limit` bytes in all."""

    def __init__(self, stream: BinaryIO, source: str) -> None:
        self._zip, self.source = zipfile.ZipFile(seekable(stream, source)), source
        self.limit, self._unpacked = MAX_BYTES, 0
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    def entry(self, name: str) -> zipfile.ZipInfo:
        """Give what the archive's directory says of a part."""
        if name not in self:
            raise ValueError(f"it has no {name}")
        return self._entries[name.lower()]

    def check_room(self, *names: str) -> None:
        """Refuse the file if some parts would take it past the limit. None unpacks to more than its stated size."""
        if self._unpacked + sum(self.entry(name).file_size for name in names) > self.limit:
            raise too_large(self.source, self.limit, "unpacks to")

    def open(self, name: str) -> IO[bytes]:
        """Start to unpack a part."""
        entry = self.entry(name)
        if entry.flag_bits & 1:
            raise QuinductorError(f"{self.source} is locked with a password. Save a copy without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is packed in an unusual way")
        self.check_room(name)
        self._unpacked += entry.file_size
        return self._zip.open(entry)

    def root(self, name: str) -> XmlNode:
        """Start to read a part's XML."""
        return root_node(self.open(name))

    def check_text(self, names: list[str], text: re.Pattern[bytes]) -> None:
        """Refuse parts with too much `text` or too many elements, far sooner than reading their XML would."""
        self.check_room(*names)
        if sum(self.entry(name).file_size for name in names) <= most_characters():
            return
        unpacked, length, elements = self._unpacked, 0, 0
        for name in names:
            with self.open(name) as part:
                while piece := part.read(1 << 20):
                    tags = piece.count(b"<")
                    words = b"".join(text.findall(piece)) if tags or b" " not in piece else piece
                    check_length(length := length + len(words.translate(None, _NOT_FIRST_BYTES)), self.source)
                    if (elements := elements + tags - piece.count(b"</")) > MAX_ELEMENTS:
                        raise TooLargeError(
                            f"{self.source} has more than {MAX_ELEMENTS:,} XML elements, the most that are read. "
                            "Split it into parts."
                        )
        self._unpacked = unpacked

    def links(self, name: str = "") -> dict[str, Link]:
        """Give the relationships of one of Office's parts, or those of the whole file, by their ids."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            link.get("Id"): Link(link.get("Type").rpartition("/")[2], self.beside(name, link.get("Target")))
            for link in (self.root(listing) if listing in self else ())
        }

    def beside(self, name: str, address: str) -> str:
        """Give the name of the part that an address in another part leads to."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), address)).lstrip("/")
        return path if path in self else unquote(path)

    def linked(self, links: dict[str, Link], kind: str) -> str | None:
        """Find the first part of a kind among some relationships."""
        return next((link.target for link in links.values() if link.kind == kind and link.target in self), None)

    def main_part(self, usual: str) -> str:
        """Find the part that an Office file begins with."""
        return self.linked(self.links(), "officeDocument") or usual


@contextmanager
def opened_archive(stream: BinaryIO, source: str, kind: str, extension: str) -> Iterator[Archive]:
    """Open a file that should be `kind`, such as "a Word file", and word whatever damage shows while it is read."""
    head, stream = peeked(stream)
    if head.startswith(OFFICE_SIGNATURE):
        raise QuinductorError(
            f"{source} is locked with a password, or is in Office's old format. "
            f"Save it as {extension} without a password."
        )
    try:
        yield Archive(stream, source)
    except _DAMAGE as error:
        cause = str(error).strip('"')
        raise QuinductorError(f"{source} is damaged, or is not {kind} ({cause}). Get a fresh copy.") from None
