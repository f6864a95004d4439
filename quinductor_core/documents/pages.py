"""Takes away what a page adds to its text: headers, footers, its number, and the break itself."""

import re
from collections import Counter
from collections.abc import Iterator

from quinductor_core.documents.rewriting import Edit

MARGIN_LINES = 3
LONGEST_HEADER = 160
REPEATS = 3

_PAGE = re.compile(r"[^\f]+")
_LINE = re.compile(r"\S[^\r\n]*")
_NUMBER = re.compile(r"[-–—(\[ ]*+(?:\d{1,4}(?: ?/ ?\d{1,4})?|[ivx]{1,6})[-–—)\] ]*+")
_NUMBER_WITH_WORDS = re.compile(r"[^\W\d]{1,8}\.? \d{1,4}(?: ?(?:[^\W\d]{1,4}|/) ?\d{1,4}| ?\(\d{1,4}\))?\s*")
_SENTENCE_END = re.compile(r"[.!?…:。！？؟][\"'”’»)」』]*\s*\Z")


def _shape(line: re.Match[str]) -> str:
    """Give a line as it recurs from page to page. In a sentence, another number makes another line."""
    text = " ".join(line[0].split())
    return text if _SENTENCE_END.search(text) else re.sub(r"\d+", "0", text)


def _bodies(text: str) -> Iterator[list[re.Match[str]]]:
    """Give each page's lines, less those at its top and bottom that are a number or that other pages have there."""
    pages = [lines for page in _PAGE.finditer(text) if (lines := list(_LINE.finditer(text, *page.span())))]
    tops = Counter(shape for lines in pages for shape in set(map(_shape, lines[:MARGIN_LINES])))
    bottoms = Counter(shape for lines in pages for shape in set(map(_shape, lines[-MARGIN_LINES:])))
    repeats = 2 if len(pages) <= 2 * REPEATS else REPEATS

    def margin(lines: list[re.Match[str]], seen: Counter[str]) -> int:
        for count, line in enumerate(lines):
            recurs = len(line[0]) <= LONGEST_HEADER and seen[_shape(line)] >= repeats
            if not (recurs or _NUMBER.fullmatch(line[0]) or _NUMBER_WITH_WORDS.fullmatch(line[0])):
                return count
        return len(lines)

    for lines in pages:
        top, bottom = margin(lines[:MARGIN_LINES], tops), margin(lines[: -MARGIN_LINES - 1 : -1], bottoms)
        # Where most of a page recurs, as on a worksheet printed twice, it is the text that does.
        if body := lines[top : len(lines) - bottom] if MARGIN_LINES not in (top, bottom) else lines:
            yield body


def page_edits(text: str) -> Iterator[Edit]:
    """Join pages, which form feeds separate. A sentence may run from one to the next."""
    done, joint = 0, ""
    for lines in _bodies(text):
        yield done, lines[0].start(), joint
        done, joint = lines[-1].end(), "\n\n" if _SENTENCE_END.search(lines[-1][0][-20:]) else "\n"
    if done:
        yield done, len(text), ""
