"""A PDF's headers, footers and page numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from quinductor_core.documents.formats.pdf.lines import TextLine
from quinductor_core.documents.formats.pdf.sheet import STAMP_MARGIN, Sheet
from quinductor_core.documents.pages import REPEATS, is_page_number, recurring_shape
from quinductor_core.trees.marks import SENTENCE_END

EDGE_SHARE = 0.08
OUTER_SHARE = 0.22
CLEAR_GAP = 2.5
MOST_ROWS = 3
HEADING_TIMES = 1.15

_FOLIO = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")


def _level_rows(sheet: Sheet, top: bool) -> Iterator[list[TextLine]]:
    """Give the lines that stand level with each other, from one edge of the page inwards."""
    row: list[TextLine] = []
    for line in sorted(sheet.lines, key=lambda line: line.baseline, reverse=top):
        if row and abs(line.baseline - row[0].baseline) > line.size / 2:
            yield row
            row = []
        row.append(line)
    if row:
        yield row


def _level_with(line: TextLine, other: Sheet) -> Iterator[TextLine]:
    return (one for one in other.lines if abs(one.baseline - line.baseline) < 0.7 * line.size)


def _recurs(line: TextLine, others: Sequence[Sheet]) -> bool:
    shape = recurring_shape(line.text)
    seen = sum(any(recurring_shape(one.text) == shape for one in _level_with(line, other)) for other in others)
    return seen >= (1 if len(others) < 2 * REPEATS else REPEATS - 1)


def _counts_pages(line: TextLine, sheet: Sheet, others: Sequence[Sheet]) -> bool:
    """Tell whether a line begins or ends with a number that keeps step with the pages, as a running head does."""
    offsets = {int(folio) - sheet.number for folio in _FOLIO.findall(line.text)}
    return any(
        int(folio) - other.number in offsets
        for other in others
        for one in _level_with(line, other)
        for folio in _FOLIO.findall(one.text)
    )


def _stands_apart(row: list[TextLine], gap: float, sheet: Sheet, others: Sequence[Sheet], usual: float) -> bool:
    """Tell a page's number or a running head from text, whatever its words. `gap` is that to the next row, in ems."""
    line = max(row, key=lambda line: len(line.text))
    edge, ended = sheet.from_edge(line), SENTENCE_END.search(line.text)
    if edge < EDGE_SHARE and gap >= CLEAR_GAP and (line.size < 0.9 * usual or not (ended or line.bold)):
        return True
    if ended or not any(one in row for one in _outermost(sheet)):
        return False
    if gap < 1.6:
        folios = (one.text for other in others for one in _outermost(other) if one.text.isdecimal())
        return line.text.isdecimal() and any(0 < abs(int(one) - int(line.text)) <= len(others) for one in folios)
    numbered = any(is_page_number(one.text) and (one.text.isdigit() or not one.bold) for one in row)
    alone = len(row) == 1 and line.text.isdigit() and len(line.text) < 4
    return alone or (edge < OUTER_SHARE and (numbered or _counts_pages(line, sheet, others)))


def _outermost(sheet: Sheet) -> list[TextLine]:
    return [pick(sheet.lines, key=lambda line: line.baseline) for pick in (min, max) if sheet.lines]


def _margin(sheet: Sheet, others: Sequence[Sheet], usual: float, top: bool) -> Iterator[TextLine]:
    rows = list(islice(_level_rows(sheet, top), MOST_ROWS + 2))
    repeated: list[TextLine] = []
    for row, inner in zip(rows[: MOST_ROWS + 1], [*rows[1:], None], strict=False):
        line = max(row, key=lambda line: len(line.text))
        gap = abs(inner[0].baseline - line.baseline) / usual if inner else CLEAR_GAP
        is_heading = line.size >= HEADING_TIMES * usual and not line.text.isdigit()
        if not is_heading and _stands_apart(row, gap, sheet, others, usual):
            yield from repeated + row
        elif is_heading or not _recurs(line, others):
            yield from repeated
            return
        elif sheet.from_edge(line) >= (STAMP_MARGIN if SENTENCE_END.search(line.text) else OUTER_SHARE):
            # Where a whole page recurs, as on a worksheet printed twice, it is the text that does.
            return
        else:
            repeated += row
            yield from repeated if gap >= CLEAR_GAP and (inner or line.size < usual) else ()


def body_lines(sheet: Sheet, others: Sequence[Sheet], usual: float) -> list[TextLine]:
    """Give a page's lines, less those at its top and bottom that stand apart or that the pages around it repeat."""
    furniture = set(chain.from_iterable(_margin(sheet, others, usual or 1, top) for top in (True, False)))
    return [line for line in sheet.lines if line not in furniture]
