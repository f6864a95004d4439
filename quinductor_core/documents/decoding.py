"""Bytes to text."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from quinductor_core.documents.streams import HEAD_BYTES, MAX_CHARACTERS, peeked
from quinductor_core.errors import QuinductorError

GZIP_SIGNATURE = b"\x1f\x8b"
GZIP_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)
OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"

log = logging.getLogger(__name__)

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive, such as a Word, Excel or OpenDocument file",
    OFFICE_SIGNATURE: "an old or password-locked Office file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# The code pages that text in other scripts than the Latin is saved in. Rarer ones only mislead the detector.
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1256", "cp932", "euc_jp", "cp949", "cp1253", "cp1255", "cp874", "gb18030"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAVE_AS_TEXT = "Save it as plain UTF-8 text."


def _legacy_encoding(data: bytes) -> str:
    # A detector often mistakes one Western code page for another. Text whose accented letters mostly
    # stand alone is taken to be in the one that Windows uses for it.
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, data.rfind(b"\n", 0, first.start())) if first else 0
    sample = data[start : start + HEAD_BYTES]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs * 4 <= len(re.findall(rb"[\x80-\xff]", sample)):
        return "cp1252"
    from charset_normalizer import from_bytes

    lines = sample.rpartition(b"\n")[0] if len(sample) == HEAD_BYTES else sample
    best = from_bytes(lines or sample, cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else "cp1252"


def _encoding(data: bytes, name: str, declared: str | None = None, complete: bool = True) -> str:
    """Find the encoding of a file, or of its first bytes, and refuse what is not text."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise QuinductorError(f"{name} is {kind}, not text. {_SAVE_AS_TEXT}")
    head = data[:HEAD_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and max(even, odd) > max(len(head) / 50, 9 * min(even, odd), 1):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    sound = True
    try:
        codecs.getincrementaldecoder(encoding)().decode(data, complete)
    except UnicodeDecodeError:
        lenient = data.decode(encoding, "replace")
        mostly_sound = lenient.count("\ufffd") * 2 < len(lenient) - len(lenient.encode("ascii", "ignore"))
        sound = False
        if encoding == "utf-8" and not mostly_sound:
            encoding, sound = declared or _legacy_encoding(data), bool(declared)
    shown = head.decode(encoding, "replace")
    if len(_CONTROL.findall(shown)) > max(len(shown) / 20, 1) or (not sound and "\0" in shown):
        raise QuinductorError(f"{name} holds binary data, not text. {_SAVE_AS_TEXT}")
    if not sound:
        log.warning(
            "%s is not sound UTF-8 and was read as %s. If letters look wrong, save it as UTF-8.", name, encoding
        )
    return encoding


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """Decode text, keeping its line ends. `name` is for messages, and `declared` counts if the text is not UTF-8."""
    return data.decode(_encoding(data, name, declared), "replace")


def glimpse(head: bytes) -> str:
    """Decode a file's first bytes well enough to tell its format."""
    encoding = next((encoding for mark, encoding in _MARKS if head.startswith(mark)), "utf-8")
    return head.decode(encoding, "replace").lstrip()


def decoded_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """Give a stream's lines with their ends. A line past the limit is cut off just past it."""
    head, stream = peeked(stream)
    encoding = _encoding(head, name, complete=len(head) < HEAD_BYTES)
    text = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else "replace", newline="")
    try:
        while line := text.readline(MAX_CHARACTERS + 1):
            rest = line
            while len(rest) > MAX_CHARACTERS and rest[-1] not in "\r\n":
                rest = text.readline(MAX_CHARACTERS + 1)
            # A file in a code page looks like UTF-8 until its first accent, which may come late.
            if not line.isascii() and _UNDECODED.search(line):
                with suppress(QuinductorError):
                    line = decode(line.encode("utf-8", "surrogateescape"), name)
            yield line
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
