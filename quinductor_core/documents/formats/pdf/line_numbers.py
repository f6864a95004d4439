"""Finds the numbers that count a page's lines in its margin."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from quinductor_core.documents.formats.pdf.chunks import Chunk, Levels
from quinductor_core.documents.pages import SENTENCE_END

USUAL_STEP = 5
FULL_LINE = 10

_LINE_NUMBER = re.compile(r"\(?(\d{1,4})\)?")


def _columns(numbers: list[Chunk]) -> Iterator[list[Chunk]]:
    """Group numbers that stand under each other, each group from the top."""
    column: list[Chunk] = []
    for number in sorted(numbers, key=lambda one: one.left):
        if column and number.distance(column[0]) > 0:
            yield sorted(column, key=lambda one: -one.baseline)
            column = []
        column.append(number)
    if column:
        yield sorted(column, key=lambda one: -one.baseline)


def _in_margin(number: Chunk, text: Levels) -> bool:
    """Tell whether a number has no text close beside it, above it or below it."""
    reach = 2.6 * number.size
    near = text.between(number.baseline - reach, number.baseline + reach)
    level = [one for one in near if abs(one.baseline - number.baseline) < 0.25 * one.size]
    return all(number.distance(one) > 0.35 * one.size for one in level) and not any(
        number.distance(one) < 0 and one.right - one.left > FULL_LINE * one.size for one in near
    )


def _interrupts(number: Chunk, text: Levels) -> bool:
    """Tell whether a number is smaller than its line, or its line goes on with a sentence. A list's does neither."""
    level = text.between(number.baseline - 0.3 * number.size, number.baseline + 0.3 * number.size)
    line = min(level, key=number.distance, default=number)
    above = text.between(line.baseline + 0.7 * line.size, line.baseline + 2.6 * line.size)
    above = [one for one in above if one.distance(line) < 0 and one.right - one.left > FULL_LINE * one.size]
    runs_on = bool(above) and not SENTENCE_END.search(above[0].text) and not line.text[:1].isupper()
    return runs_on or number.size < 0.9 * line.size


def without_line_numbers(chunks: list[Chunk]) -> list[Chunk]:
    """Leave out the numbers in a margin that count up evenly."""
    numbers = {chunk for chunk in chunks if len(chunk.glyphs) < 7 and _LINE_NUMBER.fullmatch(chunk.text)}
    text = Levels(chunk for chunk in chunks if chunk not in numbers)
    counting: set[Chunk] = set()
    for column in _columns([number for number in numbers if _in_margin(number, text)]):
        values = [int(number.text.strip("()")) for number in column]
        step, count = (Counter(b - a for a, b in pairwise(values)).most_common(1) or [(USUAL_STEP, 0)])[0]
        even = count and step in (1, 2, 3, 4, USUAL_STEP, 10) and 2 * count >= len(values) - 1
        in_fives = all(value % USUAL_STEP == 0 and value < 1000 for value in values)
        interrupted = sum(_interrupts(number, text) for number in column)
        if (in_fives and (interrupted or (even and step == USUAL_STEP))) or (
            even and 4 * interrupted >= len(column) and (values[0] < 1000 or count > 8)
        ):
            counting |= set(column)
    return [chunk for chunk in chunks if chunk not in counting]
