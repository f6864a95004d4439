"""Registers the readers."""

from collections.abc import Callable
from functools import partial

from quinductor_core.documents.formats import signatures
from quinductor_core.documents.formats.deferred import Deferred
from quinductor_core.documents.formats.text import TextReader
from quinductor_core.documents.reader import Reader
from quinductor_core.hookspecs import hookimpl


@hookimpl
def register_readers(register: Callable[[str, Reader], None]) -> None:
    """Offer the built-in formats."""
    is_docx, is_pptx, is_xlsx = (partial(signatures.has_part, folder) for folder in (b"word/", b"ppt/", b"xl/"))
    is_epub = partial(signatures.has_media_type, b"application/epub+zip")
    is_odt = partial(signatures.has_media_type, b"application/vnd.oasis.opendocument.text")
    register("text", TextReader())
    register("markdown", Deferred("markdown.MarkdownReader", ".md", ".markdown"))
    register("html", Deferred("html.HtmlReader", ".html", ".htm", ".xhtml", signature=signatures.is_html))
    register("docx", Deferred("office.docx.DocxReader", ".docx", signature=is_docx))
    register("pdf", Deferred("pdf.reader.PdfReader", ".pdf", signature=signatures.is_pdf))
    register("epub", Deferred("epub.EpubReader", ".epub", signature=is_epub))
    register("jsonl", Deferred("records.JsonLinesReader", ".jsonl", ".ndjson", signature=signatures.is_json_lines))
    register("csv", Deferred("records.CsvReader", ".csv", ".tsv", signature=signatures.is_table))
    register("pptx", Deferred("office.pptx.PptxReader", ".pptx", ".ppsx", signature=is_pptx))
    register("odt", Deferred("office.odt.OdtReader", ".odt", signature=is_odt))
    register("rtf", Deferred("office.rtf.RtfReader", ".rtf", signature=signatures.is_rtf))
    register("xlsx", Deferred("office.xlsx.XlsxReader", ".xlsx", ".xlsm", signature=is_xlsx))
    register("mdx", Deferred("markdown.MdxReader", ".mdx"))
    register("ipynb", Deferred("markdown.NotebookReader", ".ipynb", signature=signatures.is_notebook))
    register("rst", Deferred("rst.RstReader", ".rst"))
    register("srt", Deferred("subtitles.SubtitleReader", ".srt", signature=signatures.is_subtitles))
    register("vtt", Deferred("subtitles.SubtitleReader", ".vtt", signature=signatures.is_subtitles))
