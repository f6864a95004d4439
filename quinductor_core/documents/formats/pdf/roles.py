"""Tells what each passage of a page is: a table's cell, a note, a caption, code, a heading or a list item."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from quinductor_core.documents.building import Run
from quinductor_core.documents.formats.pdf.drawing import SMALLEST_FIGURE, Box
from quinductor_core.documents.formats.pdf.lines import LIST_MARK
from quinductor_core.documents.formats.pdf.passages import LineGroup, opens_in_lower_case
from quinductor_core.documents.formats.pdf.sheet import Sheet
from quinductor_core.trees.marks import SENTENCE_END

SMALLER = 0.95
LARGER = 1.12
LONGEST_TITLE = 160
LONGEST_CAPTION = 6
DEEPEST_HEADING = 6
MOST_PASSAGES = 600

# A word and a number, in any language: "Figure 1:", "Abb. 2.3", "図1".
_CAPTION_LABEL = re.compile(
    r"[^\W\d]{1,12}\.? ?\(?(?:\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,4})\)?(?:(?P<stop> ?[:.：–—|])|\s|$)"
)
_NOTE_LABEL = re.compile(r"\d{1,3}[.)]?\s+|\[\d{1,3}\]\s*|[*†‡§]+\s*")
_PLAIN_LABEL = re.compile(r"\d{1,2}[.)]|\(\d{1,2}\)|\(?[a-z]\)")
_HEADING_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s")


def _is_beside(one: LineGroup, other: LineGroup) -> bool:
    """Tell whether two passages stand side by side, with their tops, middles or bottoms level."""
    tops, bottoms = one.first.baseline - other.first.baseline, one.last.baseline - other.last.baseline
    return other.left >= one.right and min(abs(tops), abs(tops + bottoms) / 2) < 0.6 * one.first.size


def _are_aligned(one: list[LineGroup], other: list[LineGroup]) -> bool:
    return len(one) > 1 and len(other) > 1 and one[0].right <= other[-1].left and other[0].right <= one[-1].left


def _with_rows(passages: list[LineGroup]) -> Iterator[LineGroup]:
    """Make one passage of each row of a table. Two columns of prose have no such row above or below them."""
    rows: list[list[LineGroup]] = []
    for passage in passages:
        if rows and _is_beside(rows[-1][-1], passage):
            rows[-1].append(passage)
        else:
            rows.append([passage])
    for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        short = len(row) > 1 and all(cell.count == 1 for cell in row)
        aligned = _are_aligned(above, row) or _are_aligned(row, below)
        if short and not aligned:
            # One line with a wide gap, as between a chapter's number and its name.
            runs = [run for cell in row for run in (Run("\t", cell.bold), *cell.runs)][1:]
            yield replace(row[0], runs=runs, last=row[-1].last, right=row[-1].right, bold=all(one.bold for one in row))
        elif aligned:
            header = len(above) < 2 <= len(below) and all(cell.bold for cell in row) and not below[-1].bold
            yield replace(row[0], kind="table", level=int(header), cells=tuple(row), right=row[-1].right)
        else:
            yield from row


def _drop(passage: LineGroup, count: int) -> None:
    """Take a passage's first characters away."""
    while passage.runs and count >= len(passage.runs[0].text):
        count -= len(passage.runs.pop(0).text)
    passage.runs[:1] = [run._replace(text=run.text[count:].lstrip()) for run in passage.runs[:1]]


def _shares_width(passage: LineGroup, other: LineGroup | Box) -> bool:
    return passage.left < other.right and other.left < passage.right


def _breaks_off(passage: LineGroup | None) -> bool:
    return bool(passage and passage.full and passage.count > 1 and not SENTENCE_END.search(passage.last.text))


def _is_note(passage: LineGroup, before: LineGroup | None, page: list[LineGroup], sheet: Sheet, usual: float) -> bool:
    size, top = passage.first.size, passage.first.baseline
    small = size < SMALLER * usual
    marked = passage.runs[0].shift == "raised" or bool(_NOTE_LABEL.match(passage.text))
    if not (small or marked) or size > LARGER * usual:
        return False
    ruled = any(
        0.6 * size < rule.top - top < 2.6 * size and abs(rule.left - passage.left) < 2.5 * size
        for rule in sheet.drawing.rules
        if rule.right - rule.left > 3 * size
    )
    follows = before is not None and before.kind == "note" and 0 < before.last.baseline - top < 3 * size
    lowest = not any(
        other.kind == "prose" and other.first.size > size / SMALLER and other.first.baseline < top
        for other in page
        if _shares_width(passage, other)
    )
    if not small:
        low = top - sheet.paper.bottom < 0.3 * (sheet.paper.top - sheet.paper.bottom)
        # A worksheet's numbered question may stand under a line too, but not in the middle of a sentence.
        return lowest and low and (follows or (ruled and (_breaks_off(before) or not LIST_MARK.match(passage.text))))
    under_text = any(other.first.size >= SMALLER * usual and other.last.baseline > top for other in page)
    return (marked and (ruled or follows)) or (lowest and under_text and (marked or ruled or follows))


def _is_caption(passage: LineGroup, neighbours: list[LineGroup], sheet: Sheet, usual: float) -> bool:
    size, label = passage.first.size, _CAPTION_LABEL.match(passage.text)
    set_apart = size < SMALLER * usual or passage.first.italic
    if size > LARGER * usual or not (label or (set_apart and passage.count <= LONGEST_CAPTION)):
        return False
    pictured = any(
        -size < box.bottom - passage.first.baseline < 3.5 * size
        or (label and -size < passage.last.baseline - box.top < 3 * size)
        for box in sheet.drawing.images + (sheet.drawing.shapes if label or passage.count < 3 else [])
        if _shares_width(passage, box) and box.top - box.bottom >= SMALLEST_FIGURE
    )
    if not label:
        return pictured
    tabled = any(other.kind == "table" for other in neighbours)
    interrupts = neighbours[0] is not passage and _breaks_off(neighbours[0])
    return (label["stop"] and (pictured or tabled or set_apart or interrupts)) or (set_apart and (pictured or tabled))


def _is_heading(passage: LineGroup, usual: float) -> bool:
    text = passage.text.strip()
    if len(text) > LONGEST_TITLE or not any(map(str.isalnum, text)) or text.endswith((",", ";")):
        return False
    if (mark := LIST_MARK.match(text)) and not mark["number"]:
        return False
    if passage.first.size >= LARGER * usual:
        return not text.endswith((".", "。")) or len(text.split()) < 4
    stands_out = passage.bold and passage.first.size >= SMALLER * usual and not opens_in_lower_case(passage.first)
    return stands_out and passage.count <= 2 and not SENTENCE_END.search(text.rstrip("?:"))


def _mark_item(passage: LineGroup) -> None:
    """Tell a list item by its mark. A plain number or letter stays in the text, where it shows what a list is for."""
    if mark := LIST_MARK.match(passage.text):
        label = (mark["number"] or "").strip("(.)")
        passage.kind, passage.level = "list_item", 2 if label.isalpha() and len(label) == 1 else 1
        if not _PLAIN_LABEL.fullmatch(mark["number"] or ""):
            _drop(passage, mark.end())


def with_roles(passages: list[LineGroup], sheet: Sheet, usual: float, typewritten: bool) -> list[LineGroup]:
    """Give each passage its kind. `usual` is the size of the running text, which may be `typewritten`."""
    page = list(_with_rows(passages))
    for at, (before, passage) in enumerate(pairwise([None, *page])):
        if passage is None or passage.kind == "table" or len(page) > MOST_PASSAGES:
            continue
        if _is_note(passage, before, page, sheet, usual):
            passage.kind = "note"
            label = _NOTE_LABEL.match(passage.text)
            _drop(passage, len(passage.runs[0].text) if passage.runs[0].shift else label.end() if label else 0)
        elif _is_caption(passage, page[max(0, at - 1) : at + 2], sheet, usual):
            passage.kind = "caption"
        elif passage.typewriter and not typewritten:
            passage.kind = "code"
        elif _is_heading(passage, usual):
            passage.kind = "heading"
        else:
            _mark_item(passage)
    return page


def rank_headings(passages: list[LineGroup]) -> None:
    """Give the headings their levels: by size, and within a size by the depth of their numbers."""

    def rank(heading: LineGroup) -> tuple[float, int]:
        number = _HEADING_NUMBER.match(heading.text)
        return -round(heading.first.size), number[1].count(".") if number else 0

    headings = sorted((passage for passage in passages if passage.kind == "heading"), key=rank)
    for level, (_, alike) in enumerate(groupby(headings, rank), 1):
        for heading in alike:
            heading.level = min(level, DEEPEST_HEADING)
