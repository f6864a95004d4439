"""Tables as spreadsheets save them: any common delimiter, and a title above the header."""

import csv
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from quinductor_core.documents.streams import MAX_CHARACTERS, too_long
from quinductor_core.errors import QuinductorError

DELIMITERS = ",;\t|"
TITLE_LINES = 20
TEXT_NAMES = ("text", "content", "contents", "body", "context", "passage", "paragraph", "sentence")
ID_NAMES = ("id", "_id", "doc_id", "document_id", "uid")

_END, _TOO_LONG = "\uffff", "\ufffe\ufffe"

IsHeader = Callable[[Collection[str]], bool]


class Row(NamedTuple):
    """A row's cells by column, and the line that it begins on."""

    line: int
    cells: dict[str, str]


def column_name(cell: str) -> str:
    """Give a column's name as it is looked up."""
    return "_".join(cell.lower().split())


def has_text(header: Collection[str]) -> bool:
    """Tell whether one of some columns holds a record's text."""
    return any(name in header for name in TEXT_NAMES)


def _header(lines: list[str], is_header: IsHeader) -> tuple[int, str, list[str]] | None:
    """Find the header's line, its delimiter and its names. A title may look like a header of one column."""
    found = []
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if is_header(names := list(map(column_name, cells))):
                    found.append((number, delimiter, names))
    return next(
        (one for one in found if sum(map(bool, one[2])) > 1), max(found, key=lambda one: len(one[2]), default=None)
    )


def table_rows(lines: Iterable[str], name: str, is_header: IsHeader, wanted: str) -> Iterator[Row | QuinductorError]:
    """Give each row that is not empty, or its error. `wanted` ends the message for a file with no header."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = (line if len(line) <= MAX_CHARACTERS else f"{_TOO_LONG}\n" for line in lines)
    top = list(islice(lines, TITLE_LINES))
    if not any(map(str.strip, top)):
        return
    if (found := _header(top, is_header)) is None:
        raise QuinductorError(f"{name} has no header with {wanted}")
    above, delimiter, header = found
    # In a file of one column, a comma can only be part of the text.
    delimiter = delimiter if len(header) > 1 else "\0"
    spaced = f"{delimiter} " in top[above - 1]
    # The end mark is a row of its own, unless an unclosed quote takes it in.
    rows = csv.reader(chain(top[above:], lines, [_END]), delimiter=delimiter, skipinitialspace=spaced)
    while True:
        line = above + rows.line_num + 1
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield QuinductorError(f"{name}, line {line} cannot be read: {error}. Check its quotes.")
            continue
        if cells and cells[-1].endswith(_END):
            if cells != [_END]:
                yield QuinductorError(f"{name}, line {line} opens a quote that is never closed. Close it.")
        elif any(_TOO_LONG in cell for cell in cells):
            yield too_long(f"{name}, line {line}")
        elif any(cell.strip() for cell in cells[len(header) :]):
            remedy = f"Put quotes around text that holds '{delimiter}'."
            yield QuinductorError(f"{name}, line {line} has more cells than the header. {remedy}")
        elif any(cell.strip(" \t\x1a`") for cell in cells):
            yield Row(line, dict(zip(header, cells + [""] * len(header), strict=False)))
