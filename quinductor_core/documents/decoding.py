"""Bytes to text."""

import codecs
import gzip
import logging
import re
import zlib
from pathlib import Path

from quinductor_core.errors import QuinductorError

log = logging.getLogger(__name__)

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {b"%PDF-": "a PDF", b"PK\x03\x04": "a Word, EPUB or ZIP file", b"{\\rtf": "an RTF file"}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SAVE_AS_TEXT = "Save it as plain UTF-8 text."


def _guess_encoding(data: bytes) -> str | None:
    # A detector often mistakes one Western code page for another. Text that is mostly ASCII is taken
    # to be in the one that Windows uses for it.
    if b"\0" not in data and sum(byte > 127 for byte in data[:50_000]) < 0.25 * len(data[:50_000]):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    return best.encoding if best else None


def decode(data: bytes, name: str) -> str:
    """Decode text, keeping its line ends. `name` is for messages."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise QuinductorError(f"{name} is {kind}, which Quinductor does not read. {_SAVE_AS_TEXT}")
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    guessed = None
    try:
        text = data.decode(marked or "utf-8")
        if not marked and text.count("\0") > len(text) / 4:
            text = data.decode("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le")
    except UnicodeDecodeError:
        lenient = data.decode(marked or "utf-8", "replace")
        mostly_sound = lenient.count("\ufffd") * 2 < sum(character > "\x7f" for character in lenient)
        guessed = marked or ("utf-8" if mostly_sound else _guess_encoding(data))
        text = data.decode(guessed, "replace") if guessed else "\0"
    if len(_CONTROL.findall(text)) > len(text) / 100:
        raise QuinductorError(f"{name} holds binary data, not text. {_SAVE_AS_TEXT}")
    if guessed:
        log.warning("%s is not sound UTF-8 and was read as %s. If letters look wrong, save it as UTF-8.", name, guessed)
    return text


def read_text(path: Path) -> str:
    """Read a text file, gzipped or not."""
    try:
        data = path.read_bytes()
    except IsADirectoryError:
        raise QuinductorError(f"{path} is a folder. Name the files in it.") from None
    except OSError as error:
        raise QuinductorError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise QuinductorError(f"{path} is a damaged gzip file: {error}. Get a fresh copy.") from None
    return decode(data, str(path))
