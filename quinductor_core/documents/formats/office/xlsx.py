"""Excel workbooks, which are read as CSV files are: a document for each row."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO
from xml.etree.ElementTree import Element

from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.office.archive import Archive, opened_archive
from quinductor_core.documents.formats.office.cells import Cells
from quinductor_core.documents.formats.office.xml_stream import XmlNode
from quinductor_core.documents.formats.records import NAME_IT, record_document
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import MAX_BYTES, check_length
from quinductor_core.documents.tables import TEXT_NAMES, TITLE_LINES, column_name
from quinductor_core.errors import QuinductorError

TIGHTEST_PACKING = 50
MAX_SHARED_BYTES = 250_000_000

log = logging.getLogger(__name__)

_SheetRow = tuple[int, dict[int, str | None]]
"""A row's number, and the cells that hold anything by their column."""


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper()[:3]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _sheet_rows(sheet: XmlNode, cells: Cells) -> Iterator[_SheetRow]:
    """Give the rows that show and are not empty."""
    number = 0
    for row in sheet.find_all("row"):
        number, column, found = int(row.get("r") or number + 1), 0, {}
        for cell in () if row.get("hidden") in ("1", "true") else row:
            column = _column(cell.get("r")) or column + 1
            if cell.tag == "c" and ((text := cells.text(cell)) is None or text.strip()):
                found[column] = text
        if found:
            yield number, found


def _heading_row(top: list[_SheetRow]) -> tuple[int, dict[int, str]] | None:
    """Find the header's row and its names. A title may look like a header of one column."""
    named = [(number, {at: column_name((text or "")[:100]) for at, text in row.items()}) for number, row in top]
    found = [one for one in named if not set(TEXT_NAMES).isdisjoint(one[1].values())]
    return next((one for one in found if len(one[1]) > 1), found[0] if found else None)


def _workbook(archive: Archive) -> tuple[dict[str, str], Cells]:
    """Give the part of each sheet that shows, by its name, and what words their cells."""
    links = archive.links(main := archive.main_part("xl/workbook.xml"))
    book = archive.root(main).tree()
    shown = (one for one in book.iterfind("sheets/sheet") if one.get("state", "visible") == "visible")
    sheets = {one.get("name", ""): links[one.attrib["id"]].target for one in shown}
    styles, texts = archive.linked(links, "styles"), archive.linked(links, "sharedStrings")
    # Rows are read one at a time, so a sheet may be as large as real data packs to. The shared texts are held.
    parts = [*sheets.values(), *filter(None, [texts])]
    room = max(MAX_BYTES, TIGHTEST_PACKING * sum(archive.entry(part).compress_size for part in {*parts}))
    archive.limit = min(room, MAX_SHARED_BYTES)
    archive.check_room(*filter(None, [texts]))
    archive.limit = room
    archive.check_room(*parts)
    # Each sheet is opened twice, first for its header.
    archive.limit = 2 * room
    from_1904 = any(one.get("date1904") in ("1", "true") for one in book.iterfind("workbookPr"))
    style_tree = archive.root(styles).tree() if styles else Element("none")
    return sheets, Cells(style_tree, archive.root(texts) if texts else None, from_1904)


def _row_outcome(record: dict[str, str | None], source: str, sheet: str, number: int) -> Document | QuinductorError:
    place = f"{source}, row {number}" + (f" of {sheet}" if sheet else "")
    text = next(record[name] for name in TEXT_NAMES if name in record)
    if text is None:
        return QuinductorError(
            f"{place} has a formula with no stored result. Open the file in a spreadsheet, and save it."
        )
    try:
        check_length(len(text), place)
        return record_document(record, source, number, f"{sheet}!" if sheet else "")
    except QuinductorError as error:
        return error


class XlsxReader(Reader):
    """Reads the rows below each sheet's header. Hidden sheets and rows are left out."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document | QuinductorError]:
        """Give each row's document, or its error. If several sheets have texts, a source names its sheet."""
        with opened_archive(stream, source, "an Excel workbook", ".xlsx") as archive:
            sheets, cells = _workbook(archive)
            headers, others = {}, []
            for name, part in sheets.items():
                top = list(islice(_sheet_rows(archive.root(part), cells), TITLE_LINES))
                if header := _heading_row(top):
                    headers[name] = header
                elif top:
                    others.append(name)
            if others and not headers:
                raise QuinductorError(f"{source} has no header with a text column. {NAME_IT}")
            if others:
                log.warning("Left out of %s for having no text column: the sheet(s) %s.", source, ", ".join(others))
            for name, (above, columns) in headers.items():
                for number, row in _sheet_rows(archive.root(sheets[name]), cells):
                    if number > above and not row.keys().isdisjoint(columns):
                        record = {column: row.get(at, "") for at, column in columns.items()}
                        yield _row_outcome(record, source, name if len(headers) > 1 else "", number)
