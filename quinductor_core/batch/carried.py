"""Finds, in today's input, the documents whose questions an earlier release has already written.

That release's fingerprint covers text that readers now give otherwise, and lacks the files that it could not read. So
its records are the evidence: a document with records is done, and any other can be done again and double nothing.
"""

import codecs
import gzip
import html
import json
import os
import pickle
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from quinductor_core.batch.jobs import FailedDocument, Input

Records = list[dict[str, Any]]

# The files that format 1 left out of a folder. Named by themselves, they were refused or taken for plain text.
LATER_ENDINGS = (".pptx", ".odt", ".rtf", ".xlsx", ".srt", ".vtt", ".rst", ".mdx", ".ipynb")


def by_document(lines: Iterable[bytes]) -> Iterator[Records]:
    """Group records. Each document's come best first, which tells apart two that have one name."""
    group: Records = []
    for record in map(json.loads, lines):
        last = group[-1] if group else record
        if (
            record.get("source") != last.get("source")
            or record.get("score", 0) > last.get("score", 0)
            or record in group[:1]
        ):
            yield group
            group = []
        group.append(record)
    if group:
        yield group


def source_file(source: str) -> str:
    """Give the file that a document came from. A record's source has more, after a #."""
    cuts = [len(source), *(at for at, sign in enumerate(source) if sign == "#")]
    return next((source[:at] for at in cuts if source[:at] == "-" or os.path.isfile(source[:at])), source)


@lru_cache(maxsize=4)
def is_read_as_before(file: str) -> bool:
    """Tell whether a file's documents are its own UTF-8 text, which no mended reader or decoder has changed."""
    name = file.lower()
    if file == "-" or name.removesuffix(".gz").endswith((".pdf", *LATER_ENDINGS)):
        return file == "-"
    try:
        with gzip.open(file) if name.endswith(".gz") else Path(file).open("rb") as stream:
            return not any("\0" in text for text in codecs.iterdecode(iter(lambda: stream.read(1 << 20), b""), "utf-8"))
    except (OSError, EOFError, UnicodeDecodeError):
        return False


def _letters(text: str) -> Iterator[str]:
    return filter(str.isalnum, unicodedata.normalize("NFKD", html.unescape(text)))


def _is_in_place(record: dict[str, Any], text: str) -> bool:
    """Tell whether an answer stands at its offsets, with any markup among its letters."""
    there = _letters(text[record.get("answer_start") : record.get("answer_end")])
    return all(letter in there for letter in _letters(record.get("answer", "")))


def _gave(item: Input, records: Records) -> bool:
    source = str(records[0].get("source"))
    if isinstance(item, FailedDocument):
        return source in item.reason
    return item.source == source and (
        all(_is_in_place(record, item.text) for record in records) or not is_read_as_before(source_file(source))
    )


class Carried:
    """Sorts the input into the documents that gave some records, and the others, which wait on the disk."""

    def __init__(self, documents: Iterator[Records]) -> None:
        self._documents, self._next = documents, next(documents, None)
        self._waiting, self._count = tempfile.SpooledTemporaryFile(1 << 22), 0  # noqa: SIM115 - `others` closes it

    @property
    def missing(self) -> str | None:
        """The source of the first records whose document has not come yet."""
        return str(self._next[0].get("source")) if self._next else None

    def takes(self, item: Input) -> bool:
        """Tell whether a document is the next that is done. If not, keep it."""
        if self._next and _gave(item, self._next):
            self._next = next(self._documents, None)
            return True
        pickle.dump(item, self._waiting)
        self._count += 1
        return False

    def others(self) -> Iterator[Input]:
        """Give the documents that were kept."""
        with self._waiting:
            self._waiting.seek(0)
            for _ in range(self._count):
                yield pickle.load(self._waiting)

    def first(self, inputs: Iterator[Input]) -> Iterator[Input]:
        """Give the input in the order in which a migrated run has it: what was carried over, and then the rest."""
        while self._next and (item := next(inputs, None)) is not None:
            if self.takes(item):
                yield item
        yield from self.others()
        yield from inputs
