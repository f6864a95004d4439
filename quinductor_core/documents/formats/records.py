"""JSON Lines and CSV: a document for each record, read as they are needed."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import BinaryIO

from quinductor_core.documents.decoding import decoded_lines
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.html import field_document
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length
from quinductor_core.documents.tables import ID_NAMES, TEXT_NAMES, column_name, has_text, table_rows
from quinductor_core.errors import QuinductorError

NAME_IT = "Name the one that holds the text 'text'."


def record_document(record: Mapping[str, object], source: str, line: int, prefix: str = "") -> Document:
    """Give a record's text. Its source ends in `prefix` and its id, or else its line."""
    name = next((name for name in TEXT_NAMES if name in record), None)
    if name is None:
        fields = ", ".join(islice(record, 10))[:200] or "none"
        raise QuinductorError(f"{source}, line {line} has no text field (it has: {fields}). {NAME_IT}")
    text = record[name]
    if not isinstance(text, str | None):
        raise QuinductorError(f"{source}, line {line}: '{name}' is not a string. Give the text as one.")
    ids = (str(record[name]).strip() for name in ID_NAMES if record.get(name) is not None)
    # JSON can spell half a character, which no output could hold.
    own_id = next(filter(None, ids), str(line)).encode("utf-8", "replace").decode()
    return field_document(text or "", f"{source}#{prefix}{own_id}")


def _json_document(line: str, source: str, number: int) -> Document:
    place = f"{source}, line {number}"
    check_length(len(line), place)
    try:
        record = json.loads(line.removeprefix("\ufeff"), strict=False)
    except (ValueError, RecursionError) as error:
        raise QuinductorError(f"{place} is not valid JSON: {getattr(error, 'msg', error)}. Correct it.") from None
    if not isinstance(record, dict):
        raise QuinductorError(f'{place} is not an object. Write each line as {{"id": ..., "text": ...}}.')
    return record_document({column_name(name): value for name, value in record.items()}, source, number)


class JsonLinesReader(Reader):
    """Reads an object from each line."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document | QuinductorError]:
        """Give each line's document, or its error."""
        for number, line in enumerate(decoded_lines(stream, source), 1):
            if number == 1 and (line.strip() == "{" or line.lstrip().startswith("[")):
                raise QuinductorError(f"{source} is one JSON value, not JSON Lines. Write one object on each line.")
            try:
                if line.strip(" \t\r\n\x1a"):
                    yield _json_document(line, source, number)
            except QuinductorError as error:
                yield error


class CsvReader(Reader):
    """Reads the rows below a header."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document | QuinductorError]:
        """Give each row's document, or its error."""
        for row in table_rows(decoded_lines(stream, source), source, has_text, f"a text column. {NAME_IT}"):
            yield row if isinstance(row, QuinductorError) else record_document(row.cells, source, row.line)
