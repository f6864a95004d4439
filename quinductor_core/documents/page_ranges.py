"""The pages that a user asks for, and the readers that can keep to them."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from quinductor_core.documents.document import Document, MarkedUp
from quinductor_core.documents.reader import Reader
from quinductor_core.errors import QuinductorError, UsageError

_DASH = re.compile(r"\s*(?:[-‐-―−~〜:]+|\.{2,}|\bto\b)\s*")
_PAGE_RANGE = re.compile(r"(?=.*\d)(?P<first>\d{0,9})(?P<dash>-?)(?P<last>\d{0,9})")


@dataclass(frozen=True)
class PageRanges:
    """Pages counted from 1, as pairs of a first and a last. A last of None is the document's end."""

    ranges: tuple[tuple[int, int | None], ...] = ((1, None),)

    @classmethod
    def of(cls, pages: str | int | Iterable[int]) -> "PageRanges":
        """Read pages as people type them, such as "12-18", "3, 5–7" or "40-", or take their numbers."""
        typed = str(pages) if isinstance(pages, str | int) else ",".join(f"{page}-{page}" for page in pages)
        plain = _DASH.sub("-", unicodedata.normalize("NFKC", typed).lower().strip().lstrip("p. "))
        ranges = []
        for part in re.findall(r"[^\s,;、]+", plain) or [""]:
            found = _PAGE_RANGE.fullmatch(part)
            if not found or (found["last"] and not found["dash"]):
                raise UsageError(f"'{typed}' does not name pages. Write them as 12-18, or as 3,5-7.")
            first = int(found["first"] or 1)
            last = int(found["last"]) if found["last"] else None if found["dash"] else first
            if first < 1:
                raise UsageError(f"There is no page {first}. Pages are counted from 1.")
            if last is not None and last < first:
                raise UsageError(f"The pages {part} run backwards. Give the lower number first, and both in full.")
            ranges.append((first, last))
        return cls(tuple(ranges))

    def among(self, count: int, source: str, unit: str = "page") -> list[int]:
        """Give the pages' numbers in order, for a file that has `count` of them."""
        highest = max(last or first for first, last in self.ranges)
        if highest > max(count, 1):
            raise QuinductorError(
                f"{source} has {count} {unit}{'' if count == 1 else 's'}, so there is no {unit} {highest}. "
                f"Count from the file's first {unit}, whatever number is printed on it."
            )
        return sorted({page for first, last in self.ranges for page in range(first, min(last or count, count) + 1)})


class PagedReader(Reader):
    """A reader of a format that has pages."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document, with a form feed between pages."""
        yield self.read_pages(stream, source, PageRanges())

    @abstractmethod
    def read_pages(self, stream: BinaryIO, source: str, pages: PageRanges) -> Document:
        """Give a document in which the other pages are empty, so that each page keeps its number."""


def read_chosen(
    reader: Reader, stream: BinaryIO, source: str, pages: PageRanges
) -> Iterator[Document | QuinductorError]:
    """Give some pages of a file. Any reader will do that gives paged documents of plain text."""
    if isinstance(reader, PagedReader):
        yield reader.read_pages(stream, source, pages)
        return
    for outcome in reader.read(stream, source):
        if isinstance(outcome, Document):
            if not outcome.paged or outcome.blocks or isinstance(outcome, MarkedUp):
                raise QuinductorError(
                    f"{source} has no fixed pages, as PDF and PowerPoint files do. "
                    "Choose a part by its heading with --section, or save the file as a PDF."
                )
            texts = outcome.text.split("\f")
            chosen = set(pages.among(len(texts), source))
            outcome = replace(outcome, text="\f".join(text * (at in chosen) for at, text in enumerate(texts, 1)))
        yield outcome
