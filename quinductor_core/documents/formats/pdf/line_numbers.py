"""Finds the numbers that count a page's lines in its margin."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from quinductor_core.documents.formats.pdf.chunks import Chunk, Levels
from quinductor_core.documents.formats.pdf.drawing import Box
from quinductor_core.trees.marks import SENTENCE_END

USUAL_STEP = 5
FULL_LINE = 10

_LINE_NUMBER = re.compile(r"\(?(\d{1,4})\)?")


def _number_columns(numbers: list[Chunk]) -> Iterator[list[Chunk]]:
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


def _line_and_above(number: Chunk, text: Levels) -> tuple[Chunk, Chunk | None]:
    """Give the text that a number stands beside, and the full line above that if there is one."""
    level = text.between(number.baseline - 0.3 * number.size, number.baseline + 0.3 * number.size)
    line = min(level, key=number.distance, default=number)
    above = text.between(line.baseline + 0.7 * line.size, line.baseline + 2.6 * line.size)
    full = (one for one in above if one.distance(line) < 0 and one.right - one.left > FULL_LINE * one.size)
    return line, next(full, None)


def _counts_lines(column: list[Chunk], text: Levels) -> bool:
    """Tell line numbers from a list's or a table's: they are small, or stand where a sentence goes on."""
    values = [int(number.text.strip("()")) for number in column]
    step, count = (Counter(b - a for a, b in pairwise(values)).most_common(1) or [(USUAL_STEP, 0)])[0]
    places = [(number, *_line_and_above(number, text)) for number in column]
    interrupting = sum(
        number.size < 0.9 * line.size
        or bool(above and not (SENTENCE_END.search(above.text) or line.text[:1].isupper()))
        for number, line, above in places
    )
    if all(value % USUAL_STEP == 0 and value < 1000 for value in values):
        return bool(interrupting) or any(above and line is not number for number, line, above in places)
    even = count and 0 < step < USUAL_STEP and 2 * count >= len(values) - 1
    return bool(even) and 4 * interrupting >= len(column) and (values[0] < 1000 or count > 8)


def _typed_numbers(chunks: list[Chunk]) -> Iterator[tuple[Chunk, int]]:
    """Find the numbers that were typed, with one space, at the start of each of several lines, and their lengths."""
    run: list[tuple[Chunk, str]] = []
    for chunk in [*chunks, None]:
        if chunk and run and abs(chunk.baseline - run[-1][0].baseline) < chunk.size / 2:
            continue
        digits = "".join(takewhile(str.isdecimal, (glyph.text for glyph in chunk.glyphs[:4]))) if chunk else ""
        typed = chunk and 0 < len(digits) < min(4, len(chunk.glyphs)) and chunk.glyphs[len(digits)].spaced
        if not (typed and run and int(digits) == int(run[-1][1]) + 1):
            wraps = (
                not SENTENCE_END.search(one.text) and two.text[len(start)].islower()
                for (one, _), (two, start) in pairwise(run)
            )
            if len(run) > 2 and any(wraps) and run[0][0].right - run[0][0].left > 2 * FULL_LINE * run[0][0].size:
                yield from ((one, len(start)) for one, start in run)
            run = []
        if chunk and typed:
            run.append((chunk, digits))


def _is_at_bar(number: Chunk, rules: list[Box]) -> bool:
    """Tell whether a number is half of a fraction."""
    return any(
        abs(rule.top - number.baseline) < 1.3 * number.size
        and abs(rule.left + rule.right - number.left - number.right) < 2
        for rule in rules
    )


def without_line_numbers(chunks: list[Chunk], rules: list[Box]) -> list[Chunk]:
    """Leave out the numbers in a margin that count up evenly."""
    for chunk, length in list(_typed_numbers(chunks)):
        for glyph in chunk.glyphs[:length]:
            glyph.text = ""
    numbers = {chunk for chunk in chunks if len(chunk.glyphs) < 7 and _LINE_NUMBER.fullmatch(chunk.text)}
    text = Levels(chunk for chunk in chunks if chunk not in numbers)
    columns = _number_columns([number for number in numbers if _in_margin(number, text)])
    counting = {number for column in columns if _counts_lines(column, text) for number in column}
    counting = {number for number in counting if not _is_at_bar(number, rules)}
    return [chunk for chunk in chunks if chunk not in counting]
