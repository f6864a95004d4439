"""What every word processor's and slide show's text comes to: paragraphs of runs, and rows of cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from quinductor_core.documents.blocks import BlockKind
from quinductor_core.documents.building import BLANK, Builder, Run, Shift
from quinductor_core.documents.formats.symbol_fonts import as_drawn
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.trees.marks import SENTENCE_END

MOST_IN_CELL = 2

_STYLE_KINDS: dict[BlockKind, re.Pattern[str]] = {
    "heading": re.compile(r"heading ?(?P<level>\d)?|title"),
    "caption": re.compile(r"(?:\w+ ?)?caption|illustration|drawing"),
    "code": re.compile(r"(?:source ?)?code(?: ?block)?|(?:html )?preformatted(?: text)?|macro(?: text)?"),
    "note": re.compile(r"(?:foot|end)note(?: text)?|bibliography(?: \d)?"),
    "list_item": re.compile(r"list ?(?:bullet|number)(?: ?(?P<level>\d))?"),
}
_INDEX_STYLE = re.compile(r"(?:toc|contents|index) ?(?:\d+|heading)|table of figures")
_WRITING_LINE = re.compile(r"\t[\t ]*|[ \xa0\u2002\u2003\u3000]{4,}")


class Look(NamedTuple):
    """How a run is set. It is `unseen` if it is struck through, deleted or hidden."""

    bold: bool = False
    shift: Shift = ""
    font: str = ""
    underlined: bool = False
    unseen: bool = False


@dataclass(slots=True)
class StyledText:
    """A paragraph, and the `asides` that are anchored in it: its notes and its text boxes.

    `number` is what the program would print before an item of a numbered list, or 0.
    """

    kind: BlockKind = "prose"
    level: int = 0
    runs: list[Run] = field(default_factory=list)
    asides: list["Content"] = field(default_factory=list)
    number: int = 0
    _picture: bool = False

    def write(self, text: str, look: Look) -> None:
        """Add text as it shows."""
        if look.unseen or not text:
            return
        if self._picture and text.strip():
            self._picture = False
            self.runs.append(Run(UNREADABLE))
        if look.underlined:
            text = _WRITING_LINE.sub(f" {BLANK} ", text)
        self.runs.append(Run(as_drawn(text, look.font), look.bold, look.shift))

    def formula(self, text: str) -> None:
        """Add a formula, apart from a whole number before it."""
        apart = self.runs and self.runs[-1].text[-1].isdigit() and text[:1].isdigit()
        self.write(f" {text}" if apart else text, Look())

    def picture(self) -> None:
        """Note a picture in the line. In the middle of a sentence, it stands for something that cannot be read."""
        before = "".join(run.text for run in self.runs[-3:])
        self._picture = bool(before.strip()) and not (before.endswith("\n") or SENTENCE_END.search(before[-20:]))

    def take_style(self, name: str) -> bool:
        """Take the kind that a style's name shows, if it shows one. Files keep the usual names in English."""
        for kind, pattern in _STYLE_KINDS.items():
            if found := pattern.fullmatch(name.lower()):
                self.kind, self.level = kind, int(found["level"] or 1) if pattern.groupindex else 0
                return True
        return False

    @property
    def is_blank(self) -> bool:
        """Whether it has no text of its own."""
        return not any(run.text.strip() for run in self.runs)


@dataclass(slots=True)
class TableRow:
    """A row's cells. `header` tells that the file marks it as a header, and `first` that it opens its table."""

    cells: list[list["Content"]]
    header: bool = False
    first: bool = False


Content = StyledText | TableRow


def is_index_style(name: str) -> bool:
    """Tell whether a style is that of a table of contents or an index, whose lines only repeat the text's."""
    return bool(_INDEX_STYLE.fullmatch(name.lower()))


def first_number(setting: str) -> int:
    """Read the number that a list starts at."""
    return int(setting) if re.fullmatch(r"[0-9]{1,3}", setting) else 1


def as_notes(items: Iterable[Content]) -> Iterator[Content]:
    """Give a note's paragraphs their kind."""
    for item in items:
        if isinstance(item, StyledText):
            item.kind, item.level = "note", 0
        yield item


def _trimmed(runs: list[Run]) -> list[Run]:
    """Give runs without the white space at their two ends."""
    kept = [at for at, run in enumerate(runs) if run.text.strip()]
    runs = runs[kept[0] : kept[-1] + 1] if kept else []
    runs[:1] = [run._replace(text=run.text.lstrip()) for run in runs[:1]]
    runs[-1:] = [run._replace(text=run.text.rstrip()) for run in runs[-1:]]
    return runs


def _add_row(row: TableRow, builder: Builder) -> None:
    """Add a row of data. A table whose cells hold headings, tables or whole texts only lays out the page."""
    paragraphs = [[item for item in cell if isinstance(item, StyledText)] for cell in row.cells]
    filled = [[paragraph for paragraph in cell if not paragraph.is_blank] for cell in paragraphs]
    if (
        len(filled) < 2
        or (row.first and not row.header and sum(map(bool, filled)) < 2)
        or sum(map(len, paragraphs)) < sum(map(len, row.cells))
        or any(len(cell) > MOST_IN_CELL or any(one.kind in ("heading", "code") for one in cell) for cell in filled)
    ):
        add_items((item for cell in row.cells for item in cell), builder)
        return
    cells = [_trimmed([run for one in cell for run in (Run("\n\n"), *_trimmed(one.runs))]) for cell in filled]
    bold = all(run.bold or run.shift for cell in cells for run in cell if run.text.strip())
    builder.add_row(cells, header=row.header or (row.first and bold))
    add_items((aside for cell in paragraphs for paragraph in cell for aside in paragraph.asides), builder)


def add_items(items: Iterable[Content], builder: Builder) -> None:
    """Add paragraphs and rows as blocks. Lines of code that follow each other are one block."""
    for is_code, alike in groupby(items, lambda item: isinstance(item, StyledText) and item.kind == "code"):
        if is_code:
            lines = (item.runs for item in alike if isinstance(item, StyledText))
            builder.add("code", "\n".join("".join(run.text for run in runs) for runs in lines).strip("\n"))
            continue
        for item in alike:
            if isinstance(item, TableRow):
                _add_row(item, builder)
            else:
                numbered = item.number and item.kind == "list_item" and not item.is_blank
                label = [Run(f"{item.number}. ")] if numbered else []
                builder.add(item.kind, label + _trimmed(item.runs), item.level)
                if item.asides:
                    add_items(item.asides, builder)
