"""Finds the paragraphs of plain text."""

import re
from collections.abc import Collection, Iterator

from quinductor_core.trees.spans import Span

WIDEST_WRAP = 130
NARROWEST_WRAP = 30
HEADING_SHARE = 0.6
FULL_SHARE = 0.85
TYPESET_SHARE = 0.7
NEARBY_LINES = 3

_LINE = re.compile(r"[^\n\r\f\u2028\u2029]+")
_SINGLE_BREAK = re.compile(r"\r\n|[\n\r\u2028]")
_NUMBERED = re.compile(r"^[ \t]*(\d{1,2})\.\s", re.MULTILINE)
_BULLET = re.compile(
    r"\s*+(?:(?:[-*+–·]|\d{1,2}[.)]|\(?[a-z]\)|\(\d{1,2}\)|#{1,6})\s+|[•▪◦●○■□‣⁃➢►✓・\uf000-\uf0ff]\s*)"
)
_COUNTED = re.compile(r"\s*+(\d{1,2})[.)](?!\S)")
_LABELLED = re.compile(
    r"\s*+(?:\w[.)] |(?![a-zß-ÿа-я])\w[^\s:：.,;]{0,30}+(?: [^\s:：.,;–]{1,20}+){0,3}?(?: ?: |：| [–—=-] |\t))"
)
_RULE = re.compile(r"\s*+(?:[-=_*~─]\s*+){3,}")
_DIVIDED = re.compile(r"[^\W\d]-[\r\n]")
_WIDE = "\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60"
_WIDE_RUN = re.compile(f"[{_WIDE}]+")
_FIRST_WORD = re.compile(r"[\u2e80-\ua4cf]|[^\s\u2e80-\ua4cf]+")


def _width(line: str) -> int:
    """Count a line's columns. East Asian characters take two."""
    line = line.rstrip()
    return len(line) + (0 if line.isascii() else sum(map(len, _WIDE_RUN.findall(line))))


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    """Group the lines that no blank line or rule separates."""
    block: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace() or _RULE.fullmatch(line[0]):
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


def _opens_item(line: str, following: str, dates: Collection[int], numbers: Collection[int], full: bool) -> bool:
    """Tell a bullet from a dash or a number that a wrap has brought to the start of a line.

    `numbers` open the lines around it, and `full` says that the line before had no room for it.
    """
    if not _bullet(following, dates):
        return False
    unfinished = line.rstrip()[-1].isalnum() or line.rstrip()[-1] in ",$£€"
    if number := _COUNTED.match(following):
        in_series = int(number[1]) - 1 in numbers or int(number[1]) + 1 in numbers
        listed = _BULLET.match(line) and (not _COUNTED.match(line) or number[0][-1] == ")")
        return in_series or bool(listed) or not (unfinished and full)
    return not (following.startswith("– ") and line[-1].isalnum() and not _bullet(line, dates))


def _entries(block: list[re.Match[str]]) -> set[int]:
    """Find the lines that open with a label, as in a glossary, a play or a question's options, if many do."""
    places = {place for place, line in enumerate(block) if _LABELLED.match(line[0])}
    return places if len(places) > 1 and 3 * len(places) >= len(block) and min(places) <= 1 else set()


def _wraps(line: str, following: str, least: float) -> bool:
    """Tell a hard wrap from the end of a heading, a list item or a paragraph. A wrapped line is `least` wide."""
    first_word = _FIRST_WORD.search(following)[0]  # type: ignore[index]
    if line.lstrip().startswith("#"):
        return False
    return first_word[0].islower() or _width(line) + 1 + _width(first_word) >= least


def _is_wrapped(widths: list[int]) -> bool:
    """Tell wrapped lines from a paragraph a line. If they are very wide, all but the last must be alike."""
    return max(widths) <= WIDEST_WRAP or (len(widths) > 2 and min(widths[:-1]) >= FULL_SHARE * max(widths))


def _usual_width(text: str) -> int:
    """Give the width that a text is wrapped to, whatever a few long lines such as addresses do."""
    widths = sorted(_width(line[0]) for line in _LINE.finditer(text))
    return widths[len(widths) * 9 // 10] if widths else 0


def paragraph_spans(text: str, ordinal_stops: bool = False, typeset: bool = False) -> Iterator[Span]:
    """Give each paragraph's span, without its bullet.

    Where ordinals are written with a stop, "9." opens a list item only if "8." or "10." opens a line too.
    `typeset` text is wrapped however long its lines are, and its columns and letters differ in width.
    """
    numbers = {int(found[1]) for found in _NUMBERED.finditer(text)} if ordinal_stops else set()
    dates = {number for number in numbers if not numbers & {number - 1, number + 1}}
    usual, full_share = (0, TYPESET_SHARE) if typeset else (_usual_width(text), FULL_SHARE)
    for block in _blocks(text):
        if len(block) == 1:
            yield block[0].start() + _bullet(block[0][0], dates), block[0].end()
            continue
        widths = [_width(line[0]) for line in block]
        # Two lines alone do not show how wide a full one is.
        full = max(usual, NARROWEST_WRAP) if len(block) == 2 else 0
        wrapped, widest = typeset or _is_wrapped(widths), max(widths)
        counted = {int(found[1]) for line in block if (found := _COUNTED.match(line[0]))}
        entries, start = _entries(block), None
        for place, (line, following) in enumerate(zip(block, [*block[1:], None], strict=True)):
            if typeset:
                widest = max(widths[max(0, place - NEARBY_LINES) : place + NEARBY_LINES + 1])
            least = HEADING_SHARE * widest
            if start is None:
                start = line.start() + _bullet(line[0], dates)
                # A first line may be a heading, so it must be nearly full to count as wrapped.
                least = least if line[0].rstrip()[-1] in ",;-、،" else full_share * max(widest, full)
            if (
                following is None
                or not (wrapped or _DIVIDED.match(text, max(0, line.end() - 2)))
                or place + 1 in entries
                or _opens_item(line[0], following[0], dates, counted, widths[place] + 4 >= full_share * widest)
                or not _wraps(line[0], following[0], least)
            ):
                yield start, line.end()
                start = None
