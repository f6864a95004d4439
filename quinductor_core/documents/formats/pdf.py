"""PDF files."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import BinaryIO

from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.pdf_layout import page_text
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, seekable
from quinductor_core.errors import QuinductorError

UNREADABLE_SHARE = 0.3
SHAPED_SHARE = 0.15

log = logging.getLogger(__name__)

_PDFIUM = Lock()  # The library must not be entered by two threads at once, even for different files.
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_USE_OCR = "Run it through text recognition (OCR), for instance with ocrmypdf."


def _pages(stream: BinaryIO, source: str) -> Iterator[str | None]:
    """Give each page's text, or None for a page that is only a picture."""
    import pypdfium2
    from pypdfium2 import raw

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(stream)) as pdf:
            length = 0
            for number in range(len(pdf)):
                with closing(pdf[number]) as page:
                    text = page_text(page)
                    scanned = not text and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
                check_length(length := length + len(text), source)
                yield None if scanned else text
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise QuinductorError(f"{source} is locked with a password. Open it, and save a copy without.") from None
        raise QuinductorError(f"{source} is damaged, or is not a PDF. Get a fresh copy.") from None


def _is_shaped(text: str) -> bool:
    """Tell whether a text runs right to left or is rich in vowel signs, which a PDF keeps as drawn, not as written."""
    sample = unicodedata.normalize("NFC", text[:20_000])
    shaped = sum(unicodedata.bidirectional(c) in ("R", "AL") or unicodedata.category(c)[0] == "M" for c in sample)
    return shaped > SHAPED_SHARE * len(sample)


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
        if _is_shaped(text):
            log.warning("%s is in a script that PDFs often garble. If words look wrong, use its original.", source)
        yield Document(text, source, paged=True)
