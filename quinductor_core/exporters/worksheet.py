"""A worksheet to print."""

from typing import BinaryIO

from quinductor_core.exporters.entries import entries, title_of
from quinductor_core.exporters.exporter import SheetExporter, Quiz
from quinductor_core.exporters.markup import rendered


def _letter(place: int) -> str:
    """Name an option as CSS's `upper-alpha` does: A to Z, then AA."""
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


class Worksheet(SheetExporter):
    """One HTML file, which needs no other and no network."""

    extensions = (".html", ".htm")
    media_type = "text/html; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the questions, and the key on a page of its own."""
        stream.write(rendered("worksheet.html", quiz=quiz, title=title_of(quiz), items=entries(quiz), letter=_letter))
