"""One page, laid out into lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from quinductor_core.documents.formats.pdf.chunks import chunks_of
from quinductor_core.documents.formats.pdf.direction import LEFTWARD
from quinductor_core.documents.formats.pdf.drawing import Box, Drawing, drawing_of
from quinductor_core.documents.formats.pdf.glyphs import glyphs_of
from quinductor_core.documents.formats.pdf.line_numbers import without_line_numbers
from quinductor_core.documents.formats.pdf.lines import TextLine, lines_of, strips_of
from quinductor_core.documents.formats.pdf.ornaments import with_initials_joined, without_ruby
from quinductor_core.documents.formats.pdf.rules import with_rules_read

SCAN_SHARE = 0.4
STAMP_MARGIN = 0.13
LONGEST_STAMP = 400
LARGEST_STAMP = 12.5


@dataclass(slots=True)
class Sheet:
    """A page's lines and what is drawn among them, placed as if its text ran rightwards."""

    number: int
    paper: Box
    lines: list[TextLine]
    drawing: Drawing

    def from_edge(self, line: TextLine) -> float:
        """Give a line's distance from the top or the bottom, as a share of the page's height."""
        return min(self.paper.top - line.baseline, line.baseline - self.paper.bottom) / (
            self.paper.top - self.paper.bottom
        )


def usual_size(lines: Iterable[TextLine]) -> float:
    """Give the size of the running text."""
    counts: Counter[float] = Counter()
    for line in lines:
        counts[line.size] += len(line.text)
    commonest = max(counts, key=counts.__getitem__, default=0.0)
    # Notes may outweigh the text that they belong to.
    rivals = (size for size, count in counts.items() if size < 1.35 * commonest and count > 0.3 * counts.total())
    return max([commonest, *rivals])


def _is_scan(sheet: Sheet) -> bool:
    """Tell a picture of a page, with at most a scanner's stamp in a margin, from a page with a picture."""
    covered = sum(image.area for image in sheet.drawing.images) / sheet.paper.area
    return (
        covered > (SCAN_SHARE if sheet.lines else 0)
        and sum(len(line.text) for line in sheet.lines) <= LONGEST_STAMP
        and all(sheet.from_edge(line) < STAMP_MARGIN and line.size <= LARGEST_STAMP for line in sheet.lines)
    )


def _mirrored(box: Box) -> Box:
    return Box(-box.right, box.bottom, -box.left, box.top)


def sheet_of(page: Any, number: int) -> Sheet:
    """Lay a page out."""
    left, bottom, right, top = page.get_bbox()
    paper, drawing = Box(left, bottom, max(right, left + 1), max(top, bottom + 1)), drawing_of(page)
    sheets = []
    for quarter, glyphs in glyphs_of(page, paper, drawing):
        turned = drawing.turned(quarter)
        text = "".join(glyph.text for glyph in glyphs)
        leftward = 2 * len(LEFTWARD.findall(text)) > sum(map(str.isalpha, text))
        chunks = without_line_numbers(without_ruby(chunks_of(glyphs)), turned.rules)
        chunks = with_initials_joined(with_rules_read(chunks, turned.rules))
        if leftward:
            turned = Drawing(*(list(map(_mirrored, boxes)) for boxes in (turned.rules, turned.images, turned.shapes)))
        sheets.append(Sheet(number, paper.turned(quarter), list(lines_of(strips_of(chunks), leftward)), turned))
    sheet, *others = sheets or [Sheet(number, paper, [], drawing)]
    sheet.lines += [line for other in others for line in other.lines]
    if _is_scan(sheet):
        sheet.lines = []
    return sheet
