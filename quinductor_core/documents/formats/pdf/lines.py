"""A page's lines, in the order of drawing, with a table's cells apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from quinductor_core.documents.building import Run
from quinductor_core.documents.formats.pdf.chunks import Chunk, Levels
from quinductor_core.documents.formats.pdf.wording import line_runs, main_chunk
from quinductor_core.documents.formats.symbol_fonts import is_symbolic

NARROWEST_GUTTER = 0.8
WIDE_GUTTER = 2.5

LIST_MARK = re.compile(
    r"(?:(?P<number>\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})\)|(?:\d{1,3}|[a-z]|[ivx]{1,4})\.)(?:\s+|$)|[-*+–·](?:\s+|$)"
    r"|[•▪▫◦●○■□◆◇‣⁃➢➤➔►▶✓✔❖★☞・]\s*|[\ue000-\uf8ff\ufffd]\s+)"
)
_HANGING_LABEL = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?|[^\W\d][.:]?|\[\d+\]")

Strip = list[Chunk]


@dataclass(slots=True, eq=False)
class TextLine:
    """A line or a cell's line. On a page that is written from the right, `left` and `right` are mirrored.

    `hang` is where its text begins after a bullet or a number that stands apart.
    """

    runs: list[Run]
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    italic: bool
    typewriter: bool
    hang: float | None = None


def _is_level(one: Chunk, other: Chunk) -> bool:
    """Tell whether two chunks can be on one line, one of them perhaps raised or lowered."""
    small, large = (one, other) if one.size < other.size else (other, one)
    low, high = (-0.62, 0.75) if small.size < 0.9 * large.size else (-0.55, 0.6)
    return low < (small.baseline - large.baseline) / large.size < high


def _fits(stray: Strip, host: Strip) -> bool:
    """Tell whether text that was drawn at another time fills a gap in a line, or touches its end."""
    pairs = [(one, other) for one in stray for other in host if one.distance(other) < 0.4 * other.size]
    return (
        any(_is_level(one, other) for one, other in pairs)
        and not any(
            one.left < (glyph.left + glyph.right) / 2 < one.right for one, other in pairs for glyph in other.glyphs
        )
        and max(one.size for one in stray) < 1.5 * max(one.size for one in host)
    )


def strips_of(chunks: list[Chunk]) -> list[Strip]:
    """Group the chunks that stand on one line, each group from the left."""
    strips: list[Strip] = []
    anchor = None
    for chunk in chunks:
        if anchor and _is_level(chunk, anchor) and chunk.distance(anchor) > -1.5 * max(chunk.size, anchor.size):
            strips[-1].append(chunk)
            anchor = chunk if chunk.size > 0.9 * anchor.size else anchor
        else:
            strips.append([anchor := chunk])
    levels, homes = Levels(chunks), {chunk: strip for strip in strips for chunk in strip}
    # The longer of two keeps its place in the order of drawing.
    for strip in sorted(strips, key=lambda strip: sum(len(chunk.glyphs) for chunk in strip)):
        first = strip[0]
        near = levels.between(first.baseline - 1.2 * first.size, first.baseline + first.size)
        others = (one for one in near if homes[one] is not strip)
        hosts = (homes[one] for one in others if any(own.distance(one) < one.size for own in strip))
        if host := next((host for host in hosts if _fits(strip, host)), None):
            homes |= dict.fromkeys(strip, host)
            host += strip
            strip.clear()
    return [sorted(strip, key=lambda chunk: chunk.left) for strip in strips if strip]


def _is_gutter(strip: Strip, at: int, levels: Levels, openers: set[Chunk]) -> bool:
    """Tell the gap before a cell or a column from a wide space in a justified line."""
    before, after = strip[at - 1], strip[at]
    size, gap = max(before.size, after.size), after.left - max(one.right for one in strip[:at])
    if gap < NARROWEST_GUTTER * size:
        return False
    near = [one for one in levels.between(after.baseline - 6 * size, after.baseline + 6 * size) if one not in strip]
    gaps = [two.left - one.right for one, two in pairwise(strip)]
    if (
        len(gaps) > 1
        and min(gaps[1:]) > 0.9 * max(gaps)
        and any(abs(one.right - strip[-1].right) < 0.5 for one in near)
    ):
        stretched = not any(glyph.spaced for one in strip for glyph in one.glyphs[1:])
        if stretched and not any(_aligned(strip[1], one) for one in near if one in openers):
            return False
    middle = after.left - gap / 2
    if any(one.left < middle < one.right and abs(one.baseline - after.baseline) < 1.35 * size for one in near):
        # Text runs across the gap. If this line has ordinary spaces too, the gap is still no stretched one.
        spaced = any(glyph.spaced for one in strip for glyph in one.glyphs[1:])
        return gap > WIDE_GUTTER * size and (spaced or any(_aligned(after, one) for one in near if one in openers))
    return gap > WIDE_GUTTER * size or any(_aligned(after, one) for one in near if one in openers)


def _aligned(one: Chunk, other: Chunk) -> bool:
    return abs(one.left - other.left) < 0.3 or abs(one.left + one.right - other.left - other.right) < 0.6


def _line(chunks: Strip, leftward: bool) -> TextLine:
    sign, *rest = chunks[0].glyphs
    if len(chunks) > 1 and not rest and is_symbolic(sign.face.font) and chunks[1].left - sign.right > 0.6 * sign.size:
        sign.text = "•"
    main, runs = main_chunk(chunks), line_runs(chunks, leftward)
    faces = [glyph.face for chunk in chunks for glyph in chunk.glyphs if glyph.text.isalpha()] or [main.glyphs[0].face]
    left, right = chunks[0].left, max(chunk.right for chunk in chunks)
    hang = None
    if (
        len(chunks) > 1
        and not leftward
        and _is_label(chunks[0])
        and chunks[1].left - chunks[0].right > 0.45 * main.size
    ):
        hang = chunks[1].left
    return TextLine(
        runs,
        "".join(run.text for run in runs if run.shift != "raised").strip(),
        *((-right, -left) if leftward else (left, right)),
        main.baseline,
        round(main.size, 1),
        bold=all(face.bold for face in faces),
        italic=all(face.italic for face in faces),
        typewriter=sum(face.typewriter for face in faces) > 0.7 * len(faces),
        hang=hang,
    )


def _is_label(chunk: Chunk) -> bool:
    return bool(LIST_MARK.fullmatch(chunk.text) or _HANGING_LABEL.fullmatch(chunk.text))


def lines_of(strips: list[Strip], leftward: bool) -> Iterator[TextLine]:
    """Cut strips at their gutters, and write each part out."""
    levels = Levels(chunk for strip in strips for chunk in strip)
    openers = {strip[0] for strip in strips}
    openers |= {
        two for strip in strips for one, two in pairwise(strip) if two.left - one.right > NARROWEST_GUTTER * two.size
    }
    for strip in strips:
        cuts = [at for at in range(1, len(strip)) if _is_gutter(strip, at, levels, openers)]
        label, cut = (strip[-1], len(strip) - 1) if leftward else (strip[0], 1)
        if cut in cuts and (LIST_MARK.fullmatch(label.text) or (len(cuts) == 1 and _is_label(label))):
            cuts.remove(cut)
        parts = [strip[start:end] for start, end in pairwise([0, *cuts, len(strip)])]
        yield from (_line(part, leftward) for part in (parts[::-1] if leftward else parts))
