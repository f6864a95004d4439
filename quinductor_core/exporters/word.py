"""A worksheet to edit in Word."""

import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

from quinductor_core.exporters.exporter import Quiz, SheetExporter
from quinductor_core.exporters.handout import handout_of
from quinductor_core.exporters.markup import rendered, write_zip

_LAYOUTS = {
    "[Content_Types].xml": "word-types.xml",
    "_rels/.rels": "word-package.xml",
    "word/document.xml": "word-document.xml",
    "word/_rels/document.xml.rels": "word-relations.xml",
    "word/styles.xml": "word-styles.xml",
    "word/numbering.xml": "word-numbering.xml",
    "word/settings.xml": "word-settings.xml",
}
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N"}
# By a paragraph's direction, the stretches that run the other way.
_AGAINST = {"rtl": re.compile("(L(?:[^R]*[LN])?)"), "ltr": re.compile("(R(?:[^L]*R)?)")}


def _runs(text: str, direction: str) -> Iterator[tuple[list[str], bool]]:
    """Split a text into runs, with whether each is right-to-left, since Word goes by that and not by the letters.

    A run is a list of texts, tabs and line breaks.
    """
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(letter), " ") for letter in text)
    done = 0
    for place, stretch in enumerate(_AGAINST[direction].split(classes)):
        if stretch:
            pieces = re.split(r"([\t\n])", text[done : done + len(stretch)])
            yield [piece for piece in pieces if piece], (direction == "rtl") != bool(place % 2)
        done += len(stretch)


class WordSheet(SheetExporter):
    """A .docx file with named styles, and questions that renumber themselves."""

    extensions = (".docx",)
    media_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the passage and the questions, and the key on a page of its own."""
        sheet = handout_of(quiz)
        write_zip(stream, {path: rendered(layout, sheet=sheet, runs=_runs) for path, layout in _LAYOUTS.items()})
