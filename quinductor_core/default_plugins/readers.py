"""Registers the readers."""

from collections.abc import Callable

from quinductor_core.documents.formats.epub import EpubReader
from quinductor_core.documents.formats.html import HtmlReader
from quinductor_core.documents.formats.markdown import MarkdownReader, MdxReader, NotebookReader
from quinductor_core.documents.formats.office.docx import DocxReader
from quinductor_core.documents.formats.office.odt import OdtReader
from quinductor_core.documents.formats.office.pptx import PptxReader
from quinductor_core.documents.formats.office.rtf import RtfReader
from quinductor_core.documents.formats.office.xlsx import XlsxReader
from quinductor_core.documents.formats.pdf.reader import PdfReader
from quinductor_core.documents.formats.records import CsvReader, JsonLinesReader
from quinductor_core.documents.formats.rst import RstReader
from quinductor_core.documents.formats.subtitles import SubtitleReader
from quinductor_core.documents.formats.text import TextReader
from quinductor_core.documents.reader import Reader
from quinductor_core.hookspecs import hookimpl


@hookimpl
def register_readers(register: Callable[[str, Reader], None]) -> None:
    """Offer the built-in formats."""
    register("text", TextReader())
    register("markdown", MarkdownReader())
    register("html", HtmlReader())
    register("docx", DocxReader())
    register("pdf", PdfReader())
    register("epub", EpubReader())
    register("jsonl", JsonLinesReader())
    register("csv", CsvReader())
    register("pptx", PptxReader())
    register("odt", OdtReader())
    register("rtf", RtfReader())
    register("xlsx", XlsxReader())
    register("mdx", MdxReader())
    register("ipynb", NotebookReader())
    register("rst", RstReader())
    register("srt", SubtitleReader(".srt"))
    register("vtt", SubtitleReader(".vtt"))
