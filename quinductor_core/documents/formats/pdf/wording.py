"""A line's text, from where its glyphs stand: its spaces, accents, exponents and subscripts."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import groupby, pairwise
from statistics import median_low

from quinductor_core.documents.building import Run, Shift
from quinductor_core.documents.formats.pdf.chunks import Chunk
from quinductor_core.documents.formats.pdf.direction import (
    LEFTWARD,
    in_drawn_order,
    reading_order,
    with_brackets_facing,
)
from quinductor_core.documents.formats.pdf.glyphs import IDEOGRAPHIC, Glyph

NARROWEST_SPACE = 0.14
SCRIPT_SHARE = 0.9

_ACCENTS = dict(
    zip("`´ˆ˜¨˚ˇ¸˘˙¯˝", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327\u0306\u0307\u0304\u030b", strict=True)
)


def main_chunk(chunks: list[Chunk]) -> Chunk:
    """Give a chunk with the size and the baseline of a line's ordinary text."""
    counts: Counter[float] = Counter()
    for chunk in chunks:
        counts[round(chunk.size, 1)] += len(chunk.glyphs)
    size = max(size for size, count in counts.items() if 3 * count >= max(counts.values()))
    return max((chunk for chunk in chunks if round(chunk.size, 1) == size), key=lambda chunk: len(chunk.glyphs))


def _shift(chunk: Chunk, before: Chunk | None, main: Chunk) -> Shift:
    first, rise = chunk.glyphs[0], (chunk.baseline - main.baseline) / main.size
    if first.face.recognised or IDEOGRAPHIC.match(first.text) or first.text in _ACCENTS:
        return ""
    if chunk.size < SCRIPT_SHARE * main.size:
        return "raised" if rise > 0.15 else "lowered" if rise < -0.07 else ""
    # In full size, only a figure that touches the text before it counts.
    if before and chunk.distance(before) < NARROWEST_SPACE * main.size and chunk.text.lstrip("-−").isdigit():
        step = (chunk.baseline - before.baseline) / main.size
        return "raised" if min(rise, step) > 0.2 else "lowered" if max(rise, step) < -0.15 else ""
    return ""


def _with_accents_set(glyphs: list[Glyph]) -> list[Glyph]:
    """Join an accent to the letter that is drawn under it, as TeX does."""
    for at, accent in enumerate(glyphs):
        if accent.text in _ACCENTS:
            middle = (accent.left + accent.right) / 2
            for letter in glyphs[at + 1 : at + 2] + glyphs[max(0, at - 1) : at]:
                if letter.text.isalpha() and letter.text not in _ACCENTS and letter.left < middle < letter.right:
                    letter.text = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                    letter.spaced, accent.text = letter.spaced or accent.spaced, "\0"
                    break
    return [glyph for glyph in glyphs if glyph.text != "\0"]


def _spaces(glyphs: list[Glyph], size: float, as_written: bool) -> Iterator[bool]:
    """Tell for each glyph whether a space comes before it. A typesetter may make one by moving the glyph alone."""
    gaps, reach = [], glyphs[0].right
    for glyph in glyphs[1:]:
        gaps.append(glyph.left - reach)
        reach = max(reach, glyph.right)
    # Where most letters stand apart, that is the style.
    inner = [gap for gap, pair in zip(gaps, pairwise(glyphs), strict=True) if (pair[0].text + pair[1].text).isalpha()]
    least = NARROWEST_SPACE * size + (max(0, median_low(inner)) if len(inner) > 3 else 0)
    yield False
    for gap, (before, glyph) in zip(gaps, pairwise(glyphs), strict=True):
        if gap <= least and not (glyph.hinted or glyph.spaced):
            yield False
            continue
        unspaced = gap < size and (IDEOGRAPHIC.match(glyph.text) or IDEOGRAPHIC.match(before.text))
        if unspaced and glyph.face.recognised:
            yield False
        elif gap > least:
            yield not unspaced or (as_written and glyph.spaced)
        else:
            # The box of a slanting letter reaches over the space after it.
            leans = glyph.hinted and not unspaced and gap > least - 2 * NARROWEST_SPACE * size
            yield as_written and (glyph.spaced or (leans and glyph.baseline == before.baseline))


def line_runs(chunks: list[Chunk], leftward: bool = False) -> list[Run]:
    """Give the text of a line's chunks. `leftward` tells that the page's text is mostly written from the right."""
    main, chunks = main_chunk(chunks), sorted(chunks, key=lambda chunk: chunk.left)
    shifts: dict[tuple[float, float], Shift] = {}
    for before, chunk in pairwise([None, *chunks]):
        if chunk and (shift := _shift(chunk, before, main)):
            shifts |= {(glyph.left, glyph.baseline): shift for glyph in chunk.glyphs}
    glyphs = [glyph for chunk in chunks for glyph in chunk.glyphs]
    text = "".join(glyph.text for glyph in glyphs)
    if any(after.right < before.right and after.size >= before.size / 2 for before, after in pairwise(chunks)):
        glyphs.sort(key=lambda glyph: glyph.left)
    if mixed := len(LEFTWARD.findall(text)):
        glyphs = in_drawn_order(list(map(copy, glyphs)))
    elif not _ACCENTS.keys().isdisjoint(text):
        glyphs = _with_accents_set(list(map(copy, glyphs)))
    pieces: list[tuple[str, bool, Shift]] = []
    for glyph, spaced in zip(glyphs, _spaces(glyphs, main.size, not mixed), strict=True):
        style = glyph.face.bold, shifts.get((glyph.left, glyph.baseline), "") if shifts else ""
        if spaced and pieces and pieces[-1][0] != " ":
            pieces.append((" ", style[0] and pieces[-1][1], style[1] if pieces[-1][2] == style[1] else ""))
        if glyph.text:
            pieces.append((glyph.text, *style))
    if mixed or (leftward and not any(map(str.isalpha, text))):
        # A full stop at the far right ends a line that was written from the left.
        leftward = 2 * mixed > sum(map(str.isalpha, text)) or (leftward and not (mixed and glyphs[-1].text == "."))
        pieces = [pieces[at] for at in reading_order([piece[0] for piece in pieces], leftward)]
        faced = with_brackets_facing([piece[0] for piece in pieces])
        pieces = [(text, *piece[1:]) for text, piece in zip(faced, pieces, strict=True)]
    runs = (Run("".join(piece[0] for piece in alike), *style) for style, alike in groupby(pieces, lambda one: one[1:]))
    # Some characters come as two halves.
    return [run._replace(text=run.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")) for run in runs]
