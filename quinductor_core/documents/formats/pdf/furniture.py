"""A PDF's headers, footers and page numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from quinductor_core.documents.formats.pdf.lines import Line
from quinductor_core.documents.formats.pdf.sheet import Sheet
from quinductor_core.documents.pages import REPEATS, SENTENCE_END, is_page_number, recurring_shape

EDGE_SHARE = 0.08
OUTER_SHARE = 0.22
MOST_ROWS = 3
HEADING_TIMES = 1.15

_FOLIO = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")


def _rows(sheet: Sheet, top: bool) -> Iterator[list[Line]]:
    """Give the lines that stand level with each other, from one edge of the page inwards."""
    row: list[Line] = []
    for line in sorted(sheet.lines, key=lambda line: line.baseline, reverse=top):
        if row and abs(line.baseline - row[0].baseline) > line.size / 2:
            yield row
            row = []
        row.append(line)
    if row:
        yield row


def _level_with(line: Line, other: Sheet) -> Iterator[Line]:
    return (one for one in other.lines if abs(one.baseline - line.baseline) < 0.7 * line.size)


def _recurs(line: Line, others: Sequence[Sheet]) -> bool:
    shape = recurring_shape(line.text)
    seen = sum(any(recurring_shape(one.text) == shape for one in _level_with(line, other)) for other in others)
    return seen >= (1 if len(others) < 2 * REPEATS else REPEATS - 1)


def _counts_pages(line: Line, sheet: Sheet, others: Sequence[Sheet]) -> bool:
    """Tell whether a line begins or ends with a number that keeps step with the pages, as a running head does."""
    offsets = {int(folio) - sheet.number for folio in _FOLIO.findall(line.text)}
    return any(
        int(folio) - other.number in offsets
        for other in others
        for one in _level_with(line, other)
        for folio in _FOLIO.findall(one.text)
    )


def _margin(sheet: Sheet, others: Sequence[Sheet], usual: float, top: bool) -> list[Line]:
    rows = list(_rows(sheet, top))
    found: list[Line] = []
    doubtful: list[Line] = []
    for count, (row, inner) in enumerate(zip(rows[: MOST_ROWS + 1], [*rows[1:], None], strict=False)):
        line = max(row, key=lambda line: len(line.text))
        gap = abs(inner[0].baseline - line.baseline) / usual if inner else 9.0
        if line.size >= HEADING_TIMES * usual and not line.text.isdigit():
            break
        outer, ended = sheet.from_edge(line) < OUTER_SHARE, SENTENCE_END.search(line.text)
        numbered = any(is_page_number(one.text) and (one.text.isdigit() or not one.bold) for one in row)
        if (outer and not ended and gap > 1.6 and not count and (numbered or _counts_pages(line, sheet, others))) or (sheet.from_edge(line) < EDGE_SHARE and gap >= 2.5 and (line.size < 0.9 * usual or not (ended or line.bold))):
            found += doubtful + row
        elif not count and len(row) == 1 and inner and gap > 1.6 and line.text.isdigit() and int(line.text[:5]) < 1000:
            found += row
        elif outer and _recurs(line, others) and (inner or not ended):
            doubtful += row
            if gap >= 2.5:
                found += doubtful
        else:
            break
    else:
        # Where all of a page recurs, as on a worksheet printed twice, it is the text that does.
        return found
    return found + doubtful


def body_lines(sheet: Sheet, others: Sequence[Sheet], usual: float) -> list[Line]:
    """Give a page's lines, less those at its top and bottom that stand apart or that the pages around it repeat."""
    furniture = set(chain.from_iterable(_margin(sheet, others, usual or 1, top) for top in (True, False)))
    return [line for line in sheet.lines if line not in furniture]
