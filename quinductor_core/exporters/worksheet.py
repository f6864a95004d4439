"""A worksheet to print from a browser."""

from typing import BinaryIO

from quinductor_core.exporters.exporter import Quiz, SheetExporter
from quinductor_core.exporters.handout import handout_of
from quinductor_core.exporters.markup import rendered


class Worksheet(SheetExporter):
    """One HTML file, which needs no other and no network."""

    extensions = (".html", ".htm")
    media_type = "text/html; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the passage and the questions, and the key on a page of its own."""
        stream.write(rendered("worksheet.html", sheet=handout_of(quiz)))
