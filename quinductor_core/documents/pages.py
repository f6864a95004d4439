"""Takes away what a page adds to its text: headers, footers, its number, and the break itself."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from quinductor_core.documents.rewriting import Edit
from quinductor_core.trees.marks import SENTENCE_END
from quinductor_core.trees.spans import Span

MARGIN_LINES = 5
SHORTEST_PAGE = 150
LONGEST_HEADER = 160
REPEATS = 3

_PAGE = re.compile(r"[^\f]+")
_LINE = re.compile(r"\S[^\r\n]*")
_NUMBER = re.compile(r"[-–—(\[ ]*+(?:\d{1,4}(?: ?/ ?\d{1,4})?|[ivx]{1,6})[-–—)\] ]*+")
_NUMBER_WITH_WORDS = re.compile(r"[^\W\d]{1,8}\.? \d{1,4}(?: ?(?:[^\W\d]{1,4}|/) ?\d{1,4}| ?\(\d{1,4}\))?\s*")
_NUMBERED_LINE = re.compile(
    r"^[ \t]*+([^\d\r\n]{0,60}+)(\d{1,3})((?: ?[^\d\s]{1,4} ?\d{1,3})?[^\d\w\r\n.]{0,4})\r?$", re.MULTILINE
)


def recurring_shape(line: str) -> str:
    """Give a line as it recurs from page to page. In a sentence, another number makes another line."""
    text = " ".join(line.split())
    return text if SENTENCE_END.search(text) else re.sub(r"\d+", "0", text)


def is_page_number(line: str) -> bool:
    """Tell whether a line is a number such as "- 4 -", "iv" or "Page 2 of 9"."""
    return bool(_NUMBER.fullmatch(line) or _NUMBER_WITH_WORDS.fullmatch(line))


def _pages(text: str, paged: bool, headings: Collection[int]) -> list[Span]:
    """Find the pages. In text that was copied without its form feeds, lines that count up end them."""
    if paged or "\f" in text:
        return [page.span() for page in _PAGE.finditer(text)]
    latest: dict[tuple[str, str, int], re.Match[str]] = {}
    ends: set[int] = set()
    for line in _NUMBERED_LINE.finditer(text):
        if line.start(1) in headings:
            continue
        previous = latest.get((line[1], line[3], int(line[2]) - 1))
        if previous and line.start() - previous.end() > SHORTEST_PAGE:
            ends |= {previous.end(), line.end()}
        latest[line[1], line[3], int(line[2])] = line
    return list(pairwise([0, *sorted(ends), len(text)])) if ends else []


def _bodies(text: str, paged: bool, headings: Collection[int]) -> Iterator[list[re.Match[str]]]:
    """Give each page's lines, less those at its top and bottom that are a number or that other pages have there."""
    pages = [lines for page in _pages(text, paged, headings) if (lines := list(_LINE.finditer(text, *page)))]
    tops = Counter(shape for lines in pages for shape in {recurring_shape(one[0]) for one in lines[:MARGIN_LINES]})
    bottoms = Counter(shape for lines in pages for shape in {recurring_shape(one[0]) for one in lines[-MARGIN_LINES:]})
    repeats = 2 if len(pages) <= 2 * REPEATS else REPEATS

    def margin(lines: list[re.Match[str]], seen: Counter[str]) -> int:
        for count, line in enumerate(lines):
            recurs = len(line[0]) <= LONGEST_HEADER and seen[recurring_shape(line[0])] >= repeats
            if line.start() in headings or not (recurs or is_page_number(line[0])):
                return count
        return len(lines)

    for lines in pages:
        top, bottom = margin(lines[:MARGIN_LINES], tops), margin(lines[: -MARGIN_LINES - 1 : -1], bottoms)
        body = lines[top : len(lines) - bottom]
        # Where all of a page recurs, as on a worksheet printed twice, it is the text that does.
        if MARGIN_LINES in (top, bottom) or (not body and any(SENTENCE_END.search(line[0]) for line in lines)):
            body = lines
        if body:
            yield body


def page_edits(text: str, paged: bool, headings: Collection[int] = ()) -> Iterator[Edit]:
    """Join a text's pages, if it has any. A sentence may run from one to the next. Lines at `headings` stay."""
    done, joint = 0, ""
    for lines in _bodies(text, paged, headings):
        yield done, lines[0].start(), joint
        done, joint = lines[-1].end(), "\n\n" if SENTENCE_END.search(lines[-1][0][-20:]) else "\n"
    if done:
        yield done, len(text), ""
