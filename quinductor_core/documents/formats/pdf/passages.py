"""Groups a page's lines into passages: paragraphs, headings, list items and cells, as yet without a role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from quinductor_core.documents.blocks import BlockKind
from quinductor_core.documents.building import Run
from quinductor_core.documents.formats.pdf.glyphs import IDEOGRAPHIC
from quinductor_core.documents.formats.pdf.lines import LIST_MARK, TextLine
from quinductor_core.trees.marks import SENTENCE_END

PARAGRAPH_GAP = 1.25
SIZE_CHANGE = 1.07
FIRST_LINE_SHARE = 0.7
LATER_LINE_SHARE = 0.6
NEIGHBOURS = 3
FEWEST_WORDS = 4

_SENTENCE_STOP = re.compile(r"[.!?](?: |\Z)")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*(?:\d{1,4}|[ivx]{1,5})\Z")


@dataclass(slots=True, eq=False)
class LineGroup:
    """Lines that belong together. It is `full` if its last line reaches the margin, and may go on elsewhere."""

    runs: list[Run]
    first: TextLine
    last: TextLine
    right: float
    count: int
    bold: bool
    typewriter: bool
    full: bool
    page: int
    kind: BlockKind = "prose"
    level: int = 0
    cells: tuple["LineGroup", ...] = ()

    @property
    def text(self) -> str:
        """Its text, with a line feed between lines."""
        return "".join(run.text for run in self.runs)

    @property
    def left(self) -> float:
        """Where it begins across the page."""
        return min(self.first.left, self.last.left)


def opens_in_lower_case(line: TextLine) -> bool:
    """Tell whether a line looks like the middle of a sentence."""
    return line.text.lstrip("(“‘\"'")[:1].islower() and not LIST_MARK.match(line.text)


def _overlap(one: TextLine, other: TextLine) -> bool:
    return one.left < other.right and other.left < one.right


def _is_under(upper: TextLine, lower: TextLine) -> bool:
    return _overlap(upper, lower) and 0.5 < (upper.baseline - lower.baseline) / min(upper.size, lower.size) < 3.4


def _unzipped(lines: list[TextLine]) -> Iterator[TextLine]:
    """Put columns of prose one after the other, if their lines were drawn across the page."""
    at = 0
    while at < len(lines):
        columns = [[lines[at]]]
        for line in lines[at + 1 : at + 4]:
            if abs(line.baseline - lines[at].baseline) < line.size / 2 and line.left > columns[-1][0].right:
                columns.append([line])
            else:
                break
        end = at + len(columns)
        while len(columns) > 1 and end < len(lines):
            if not (column := next((one for one in columns if _is_under(one[-1], lines[end])), None)):
                break
            column.append(lines[end])
            end += 1
        if all(map(_is_running_text, columns)):
            yield from (line for column in columns for line in column)
        else:
            yield from lines[at:end]
        at = end


def _is_running_text(column: list[TextLine]) -> bool:
    wordy = sum(len(line.text.split()) >= FEWEST_WORDS for line in column)
    flows = any(opens_in_lower_case(line) for line in column[1:]) and any(
        _SENTENCE_STOP.search(line.text) for line in column
    )
    return len(column) > 2 and wordy > 0.7 * len(column) and flows


def _room(line: TextLine, near: list[TextLine]) -> tuple[float, float]:
    """Give the width of a line's column, as the lines near it show, and how much of that the line leaves empty."""
    alike = [one for one in near if _overlap(one, line) and one.size < 1.2 * line.size] or [line]
    right = max(one.right for one in alike)
    return right - min(one.left for one in alike), right - line.right


def _is_wrap(upper: TextLine, lower: TextLine, near: list[TextLine], leading: float, is_first: bool) -> bool:
    """Tell a wrap from the end of a passage."""
    if not _is_under(upper, lower):
        return False
    smaller, larger = sorted((upper.size, lower.size))
    width, spare = _room(upper, near)
    word = 1 if IDEOGRAPHIC.match(lower.text) else 0.55 * len(lower.text.partition(" ")[0]) + 0.3
    ended = bool(SENTENCE_END.search(upper.text))
    share = 1 - (spare - word * lower.size) / (width or 1)
    justified = abs(upper.right - lower.right) < 0.5 and upper.right - upper.left > 10 * upper.size
    short = not justified and share < (FIRST_LINE_SHARE if is_first else LATER_LINE_SHARE)
    # What begins far to the left of a table's last cell, and ends before it, is no part of it.
    if upper.left - lower.left > 4 * larger and upper.right - lower.right > larger:
        return False
    if lower.hang and (upper.hang or upper.left - lower.left > 0.7 * larger):
        return False
    if upper.typewriter != lower.typewriter and (short or ended):
        return False
    gap = (upper.baseline - lower.baseline) / max(leading, larger)
    set_off = ended or upper.bold != lower.bold or gap > 1.5
    if opens_in_lower_case(lower) and larger < 1.2 * smaller and not (short and set_off):
        return True
    if larger > SIZE_CHANGE * smaller or gap > (PARAGRAPH_GAP if ended or share < 0.97 or is_first else 1.6):
        return False
    if (mark := LIST_MARK.match(lower.text)) and (lower.hang or ended or share < 0.9 or mark[0][0] > "\u2020"):
        return False
    if upper.bold != lower.bold and (ended or share < 0.97 or lower.hang or upper.right - upper.left < 10 * larger):
        return False
    if ended:
        indented = lower.left - (upper.hang or upper.left) > 0.7 * lower.size
        outdented = not is_first and upper.left - lower.left > 0.7 * lower.size
        return not (indented or outdented or lower.hang or (lower.runs[:1] and lower.runs[0].shift)) and (
            justified or share > 0.92
        )
    return not short or upper.text.endswith(tuple(",;-、،"))


def _passage(lines: list[TextLine], near: list[TextLine], page: int) -> LineGroup:
    runs: list[Run] = []
    for line in lines:
        for run in [Run("\n", runs[-1].bold), *line.runs] if runs and line.runs else line.runs:
            if runs and runs[-1][1:] == run[1:]:
                runs[-1] = run._replace(text=runs[-1].text + run.text)
            else:
                runs.append(run)
    last = lines[-1]
    width, spare = _room(last, near)
    full = spare < (1 - FIRST_LINE_SHARE) * width and last.right - last.left > 6 * last.size
    bold, typewriter = all(line.bold for line in lines), all(line.typewriter for line in lines)
    return LineGroup(runs, lines[0], last, max(line.right for line in lines), len(lines), bold, typewriter, full, page)


def passages_of(lines: list[TextLine], page: int) -> Iterator[LineGroup]:
    """Group lines, wherever no gap, indent, short line or change of type shows a new paragraph."""
    lines = list(_unzipped(lines))
    steps: dict[float, list[float]] = {}
    for upper, lower in pairwise(lines):
        if _is_under(upper, lower) and upper.size == lower.size:
            steps.setdefault(lower.size, []).append(upper.baseline - lower.baseline)
    leadings = {size: sorted(found)[len(found) // 4] for size, found in steps.items()}
    start = 0
    for at, line in enumerate(lines):
        near = lines[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
        leading = leadings.get(line.size, 1.2 * line.size)
        if at + 1 == len(lines) or not _is_wrap(line, lines[at + 1], near, leading, at == start):
            passage = _passage(lines[start : at + 1], near, page)
            if passage.text.strip() and not _CONTENTS_ENTRY.search(line.text[-40:]):
                yield passage
            start = at + 1
