"""Finds the paragraphs of plain text."""

import re
from collections.abc import Collection, Iterator

from quinductor_core.trees.spans import Span

WIDEST_WRAP = 130
HEADING_SHARE = 0.6

_LINE = re.compile(r"[^\n\r\f\u2028\u2029]+")
_SINGLE_BREAK = re.compile(r"\r\n|[\n\r\u2028]")
_NUMBERED = re.compile(r"^[ \t]*(\d{1,2})\.\s", re.MULTILINE)
_BULLET = re.compile(r"\s*(?:[-*•▪◦–]|\d{1,2}[.)])\s+")


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    """Group the lines that no blank line separates."""
    block: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        if block and not _SINGLE_BREAK.fullmatch(text, block[-1].end(), line.start()):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _bullet(line: str, dates: Collection[int]) -> int:
    """Give the length of a line's bullet, or 0. A number in `dates`, with its stop, is an ordinal and no bullet."""
    bullet, number = _BULLET.match(line), _NUMBERED.match(line)
    return bullet.end() if bullet and not (number and int(number[1]) in dates) else 0


def _continues(line: str, following: str, widest: int) -> bool:
    """Tell a hard wrap from the end of a heading, a list item or an unwrapped paragraph."""
    if widest > WIDEST_WRAP:
        return False
    first_word = following.split(maxsplit=1)[0]
    return first_word[0].islower() or len(line) + len(first_word) >= HEADING_SHARE * widest


def paragraph_spans(text: str, ordinal_stops: bool = False) -> Iterator[Span]:
    """Give each paragraph's span, without its bullet.

    Where ordinals are written with a stop, "9." opens a list item only if "8." or "10." opens a line too.
    """
    numbers = {int(found[1]) for found in _NUMBERED.finditer(text)} if ordinal_stops else set()
    dates = {number for number in numbers if not numbers & {number - 1, number + 1}}
    for block in _blocks(text):
        widest = max(len(line[0]) for line in block)
        start = None
        for line, following in zip(block, [*block[1:], None], strict=True):
            if start is None:
                start = line.start() + _bullet(line[0], dates)
            if following is None or _bullet(following[0], dates) or not _continues(line[0], following[0], widest):
                yield start, line.end()
                start = None
