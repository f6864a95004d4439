"""PDF files."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from threading import Lock
from typing import Any, BinaryIO, NamedTuple

from quinductor_core.documents.document import Document
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, seekable
from quinductor_core.errors import QuinductorError

PARAGRAPH_GAP = 1.25
SIZE_CHANGE = 1.15
UNREADABLE_SHARE = 0.3

log = logging.getLogger(__name__)

_PDFIUM = Lock()  # The library must not be entered by two threads at once, even for different files.
_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")
_MAYBE_NOTE = re.compile(r"(?<=[.,;:!?”])\d{1,3}(?!\S)")
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_USE_OCR = "Run it through text recognition (OCR), for instance with ocrmypdf."


class _Line(NamedTuple):
    text: str
    bottom: float
    height: float


def _lines(page: Any) -> Iterator[_Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    def measured(at: int) -> tuple[float, float]:
        _, bottom, _, top = layer.get_charbox(at, loose=True)
        return bottom, top - bottom

    with closing(page.get_textpage()) as layer:
        # One by one, so that a character's place in the text is also the number of its box.
        codes = (FPDFText_GetUnicode(layer.raw, at) for at in range(layer.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes).replace("\f", " ")
        for line in _LINE.finditer(text):
            places = [at for at in range(*line.span(), 1 + len(line[0]) // 7) if not text[at].isspace()]
            bottom, height = map(median_low, zip(*map(measured, places), strict=True))
            kept = list(line[0])
            for note in _MAYBE_NOTE.finditer(line[0]):
                if measured(line.start() + note.start())[1] * SIZE_CHANGE < height:
                    kept[slice(*note.span())] = [""] * len(note[0])
            # PDFium gives a hyphen at a line's end as U+0002, and some characters as two halves.
            joined = "".join(kept).replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield _Line(joined.rstrip(), bottom, height)


def _page_text(lines: list[_Line]) -> str:
    """Put a blank line wherever a gap or a change of size shows a new paragraph."""
    steps = sorted(step for upper, lower in pairwise(lines) if (step := upper.bottom - lower.bottom) > lower.height / 2)
    usual = steps[len(steps) // 4] if steps else 0
    pieces = [line.text for line in lines[:1]]
    for upper, lower in pairwise(lines):
        step, (smaller, larger) = upper.bottom - lower.bottom, sorted((upper.height, lower.height))
        apart = step > max(PARAGRAPH_GAP * usual, larger) or larger > SIZE_CHANGE * smaller
        runs_on = lower.text[0].islower() and (upper.text[-1].isalpha() or upper.text[-1] in ",-")
        pieces += " " if abs(step) < smaller / 2 else "\n\n" if apart and not runs_on else "\n", lower.text
    return "".join(pieces)


def _pages(stream: BinaryIO, source: str) -> Iterator[str | None]:
    """Give each page's text, or None for a page that is only a picture."""
    import pypdfium2
    from pypdfium2 import raw

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(stream)) as pdf:
            length = 0
            for number in range(len(pdf)):
                with closing(pdf[number]) as page:
                    text = _page_text(list(_lines(page)))
                    scanned = not text and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
                check_length(length := length + len(text), source)
                yield None if scanned else text
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise QuinductorError(f"{source} is locked with a password. Open it, and save a copy without.") from None
        raise QuinductorError(f"{source} is damaged, or is not a PDF. Get a fresh copy.") from None


class PdfReader(Reader):
    """Reads a PDF's text layer."""

    extensions = (".pdf",)

    def recognises(self, head: bytes) -> bool:
        """Look for the format's signature."""
        return head.startswith(b"%PDF-")

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document, with a form feed between pages."""
        pages = list(_pages(seekable(stream, source), source))
        text = "\f".join(page or "" for page in pages)
        if not text.strip():
            kind = "is scanned: its pages are pictures, with" if None in pages else "is blank or drawn as shapes, with"
            raise QuinductorError(f"{source} {kind} no text to read. {_USE_OCR}")
        if len(_UNREADABLE.findall(text)) > UNREADABLE_SHARE * len(text):
            raise QuinductorError(f"{source} has fonts that do not say which letters they draw. {_USE_OCR}")
        if scanned := pages.count(None):
            log.warning("%s has only a picture on %d of its %d pages. %s", source, scanned, len(pages), _USE_OCR)
        sample = text[:: 1 + len(text) // 2000]
        if sum(unicodedata.bidirectional(character) in ("R", "AL") for character in sample) > len(sample) / 4:
            log.warning(
                "%s has right-to-left text, which a PDF may give in the wrong order. Prefer the file it was made from.",
                source,
            )
        yield Document(text, source, paged=True)
