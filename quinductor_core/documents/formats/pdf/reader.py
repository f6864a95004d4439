"""Reads a PDF: each page is laid out, loses its headers, and is cut into passages, which then become blocks."""

import logging
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any, BinaryIO

from quinductor_core.documents.building import Builder
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.pdf.flow import add_passages
from quinductor_core.documents.formats.pdf.furniture import body_lines
from quinductor_core.documents.formats.pdf.limits import check_packing, check_text_size
from quinductor_core.documents.formats.pdf.passages import LineGroup, passages_of
from quinductor_core.documents.formats.pdf.roles import rank_headings, with_roles
from quinductor_core.documents.formats.pdf.sheet import Sheet, sheet_of, usual_size
from quinductor_core.documents.page_ranges import PagedReader, PageRanges
from quinductor_core.documents.streams import check_length, seekable
from quinductor_core.errors import QuinductorError

UNREADABLE_SHARE = 0.3
SHAPED_SHARE = 0.15
PAGES_AROUND = 4

log = logging.getLogger(__name__)

_PDFIUM = Lock()  # The library must not be entered by two threads at once, even for different files.
_NO_LETTER = re.compile(r"[\ue000-\uf8ff\ufffd]")
_USE_OCR = "Run it through text recognition (OCR), for instance with OCRmyPDF: ocrmypdf {} in.pdf out.pdf"


@contextmanager
def _opened_pdf(stream: BinaryIO, source: str) -> Iterator[Any]:
    import pypdfium2
    from pypdfium2 import raw

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(stream)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise QuinductorError(f"{source} is locked with a password. Open it, and save a copy without.") from None
        raise QuinductorError(f"{source} is damaged, or is not a PDF. Get a fresh copy.") from None


def _sheets(pdf: Any, numbers: list[int], source: str) -> Iterator[Sheet]:
    length = 0
    for number in numbers:
        with closing(pdf[number - 1]) as page:
            sheet = sheet_of(page, number)
        check_length(length := length + sum(len(line.text) for line in sheet.lines), source)
        yield sheet


def _among_neighbours(sheets: Iterable[Sheet]) -> Iterator[tuple[Sheet, list[Sheet]]]:
    """Give each page with those around it, which show what recurs and what size the running text has."""
    window: deque[Sheet] = deque(maxlen=2 * PAGES_AROUND + 1)
    waiting: deque[Sheet] = deque()
    for sheet in sheets:
        window.append(sheet)
        waiting.append(sheet)
        if len(waiting) > PAGES_AROUND:
            yield waiting.popleft(), list(window)
    yield from ((sheet, list(window)) for sheet in waiting)


def _passages(sheet: Sheet, window: list[Sheet]) -> list[LineGroup]:
    around = [line for one in window for line in one.lines]
    usual, typewritten = usual_size(around), 2 * sum(line.typewriter for line in around) > len(around)
    lines = body_lines(sheet, [one for one in window if one is not sheet], usual)
    return with_roles(list(passages_of(lines, sheet.number)), sheet, usual, typewritten)


def _is_shaped(text: str) -> bool:
    """Tell whether a text runs right to left or is rich in vowel signs, which a PDF keeps as drawn, not as written."""
    sample = unicodedata.normalize("NFC", text.lstrip()[:20_000])
    shaped = sum(unicodedata.bidirectional(c) in ("R", "AL") or unicodedata.category(c)[0] == "M" for c in sample)
    return shaped > SHAPED_SHARE * len(sample)


def _report(text: str, name: str, scans: list[int], count: int) -> None:
    """Refuse a file with no text to read, and warn of one with some that is lost."""
    # OCRmyPDF stops at a page that has any text, unless it is told what to do with it.
    redo, force = _USE_OCR.format("--redo-ocr"), _USE_OCR.format("--force-ocr")
    if not text.strip() and scans:
        raise QuinductorError(f"{name} is scanned: its pages are pictures, with no text to read. {redo}")
    if not text.strip():
        raise QuinductorError(f"{name} is blank or drawn as shapes, with no text to read. {force}")
    if len(_NO_LETTER.findall(text)) > UNREADABLE_SHARE * len(text.strip()):
        raise QuinductorError(f"{name} has fonts that do not say which letters they draw. {force}")
    if scans:
        listed = ", ".join(map(str, scans[:5])) + (", …" if len(scans) > 5 else "")
        log.warning("%s has only a picture on %d of its %d pages (%s). %s", name, len(scans), count, listed, redo)
    if _is_shaped(text):
        log.warning("%s is in a script that PDFs often garble. If words look wrong, use its original.", name)


class PdfReader(PagedReader):
    """Reads a PDF's text layer."""

    def read_pages(self, stream: BinaryIO, source: str, pages: PageRanges) -> Document:
        """Lay out the given pages, and no others."""
        stream = seekable(stream, source)
        check_packing(stream, source)
        passages: list[LineGroup] = []
        scans = []
        with _opened_pdf(stream, source) as pdf:
            numbers = pages.among(count := len(pdf), source)
            check_text_size(pdf, numbers, source)
            for sheet, window in _among_neighbours(_sheets(pdf, numbers, source)):
                passages += (found := _passages(sheet, window))
                if not found and sheet.drawing.images:
                    scans.append(sheet.number)
        rank_headings(passages)
        builder = Builder(source)
        add_passages(passages, {*range(1, count + 1)} - {*numbers} | {*scans}, builder)
        builder.turn_to(count)
        document = builder.document()
        name = source if len(numbers) == count else f"The chosen part of {source}"
        _report(document.text, name, scans, len(numbers))
        return document
