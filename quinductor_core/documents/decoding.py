"""Bytes to text."""

import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from quinductor_core.documents.streams import MAX_CHARACTERS, peeked
from quinductor_core.errors import QuinductorError

GZIP_SIGNATURE = b"\x1f\x8b"
GZIP_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)
OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"

log = logging.getLogger(__name__)

_KINDS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive, such as a Word, Excel or OpenDocument file",
    OFFICE_SIGNATURE: "an old or password-locked Office file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


def _detected(data: bytes) -> str | None:
    """Give the encoding, or None for what is not text."""
    import chardet

    # Colour codes, bells, the end mark of DOS and a lone NUL are control characters, but no sign of binary data.
    data = data if data.count(0) > 1 else data.translate(None, b"\0\x07\x1a\x1b")
    # The other eras' code pages are hardly met, and would be guessed where a text holds little more than ½ or ¾.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    encoding = chardet.detect(data, encoding_era=eras, max_bytes=len(data) + 1, compat_names=False)["encoding"]
    return "utf-8" if encoding == "ascii" else encoding


def _encoding(data: bytes, name: str) -> str:
    kind = next((kind for signature, kind in _KINDS.items() if data.startswith(signature)), None)
    if kind or (encoding := _detected(data)) is None:
        raise QuinductorError(f"{name} is {kind or 'binary data'}, not text. Save it as plain UTF-8 text.")
    if not encoding.startswith("utf"):
        log.warning("%s is not UTF-8 and was read as %s. If letters look wrong, save it as UTF-8.", name, encoding)
    return encoding


def decode(data: bytes, name: str) -> str:
    """Decode text, keeping its line ends. `name` is for messages."""
    return data.decode(_encoding(data, name), "replace")


def glimpse(head: bytes) -> str:
    """Decode a file's first bytes well enough to tell its format."""
    return head[:4096].decode(_detected(head[:4096]) or "utf-8", "replace").lstrip()


def decoded_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """Give a stream's lines with their ends. A line past the limit is cut off just past it."""
    head, stream = peeked(stream)
    encoding = _encoding(head, name)
    text = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else "replace", newline="")
    try:
        while line := text.readline(MAX_CHARACTERS + 1):
            rest = line
            while len(rest) > MAX_CHARACTERS and rest[-1] not in "\r\n":
                rest = text.readline(MAX_CHARACTERS + 1)
            # A file in a code page looks like UTF-8 until its first accent, which may come after the head.
            late = not line.isascii() and _UNDECODED.search(line)
            yield decode(line.encode("utf-8", "surrogateescape"), name) if late else line
    finally:
        if not stream.closed:
            text.detach()


def unreadable(name: object, error: OSError) -> QuinductorError:
    """Word the failure to open a file."""
    return QuinductorError(f"Cannot read {name}: {error.strerror}. Check the path.")


def damaged_gzip(name: object, error: Exception) -> QuinductorError:
    """Word the failure to unpack a file."""
    return QuinductorError(f"{name} is a damaged gzip file: {error}. Get a fresh copy.")


def read_text(path: Path) -> str:
    """Read a text file, gzipped or not."""
    try:
        data = path.read_bytes()
    except IsADirectoryError:
        raise QuinductorError(f"{path} is a folder. Name the files in it.") from None
    except OSError as error:
        raise unreadable(path, error) from None
    if data.startswith(GZIP_SIGNATURE):
        try:
            data = gzip.decompress(data)
        except GZIP_ERRORS as error:
            raise damaged_gzip(path, error) from None
    return decode(data, str(path))
