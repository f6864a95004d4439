"""What an exporter is, and what it is given."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import TYPE_CHECKING, BinaryIO

from quinductor_core.items.pair import GAP, MATCHING, ORDERING, QUESTION, TERM, TRUE_FALSE, Pair

if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Quiz:
    """Pairs to be written out. `direction` is "ltr" or "rtl", and `seed` settles the order of each pair's options.

    `passage` is plain text with a blank line between paragraphs, or empty. `language` is the code of most pairs.
    An exporter appends a sentence to `notes` for each thing that it had to change or leave out.
    """

    title: str
    pairs: Sequence[Pair]
    direction: str = "ltr"
    seed: int = 0
    _: KW_ONLY
    passage: str = field(default="", repr=False)
    language: str = ""
    notes: list[str] = field(default_factory=list, compare=False)


class Exporter(ABC):
    """Writes a quiz in one format. `extensions` are its files' endings, with their dots, the usual one first.

    `item_types` are the kinds of item that it tells apart. Any other comes to it as a question that explains itself.
    """

    extensions: tuple[str, ...] = ()
    media_type: str = "application/octet-stream"
    item_types: Collection[str] = ()

    @abstractmethod
    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the whole file, and leave the stream open."""


class CoreExporter(Exporter):
    """One of core's formats. They know all of its kinds of item."""

    item_types = (QUESTION, GAP, TRUE_FALSE, TERM, MATCHING, ORDERING)


class SheetExporter(CoreExporter):
    """A worksheet, whose items follow the text unless someone has put them in another order."""


class BulkExporter(CoreExporter):
    """One of core's formats for programs and terminals, which the page does not offer."""

    def check(self) -> None:
        """Raise QuinductorError if the format cannot be written here, so that no long run ends in that."""


def writable(text: str) -> str:
    """Give a text with plain line breaks, and without the control characters that no format can hold."""
    return _UNWRITABLE.sub("", _LINE_BREAK.sub("\n", text)).strip()


def one_line(text: str) -> str:
    """Give a text as `writable` does, on one line."""
    return re.sub(r"\s*[\n\t]\s*", " ", writable(text))


def options(pair: Pair, seed: int = 0) -> list[str]:
    """Shuffle a pair's answer and distractors, less blanks and repeats. Other pairs have no bearing on the order."""
    distinct = {one_line(pair.answer): pair.answer}
    for distractor in pair.distractors:
        if text := one_line(distractor):
            distinct.setdefault(text, distractor)
    shuffled = list(distinct.values())
    Random(f"{seed}\n{writable(pair.question)}\n{one_line(pair.answer)}").shuffle(shuffled)
    return shuffled
