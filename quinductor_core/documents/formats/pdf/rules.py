"""What a thin line means beside text: a stroke through it, a fraction's bar, a root's roof, or a gap to fill."""

from collections.abc import Iterable

from quinductor_core.documents.building import BLANK, written
from quinductor_core.documents.formats.pdf.chunks import Chunk, Levels
from quinductor_core.documents.formats.pdf.drawing import Box
from quinductor_core.documents.formats.pdf.glyphs import Glyph
from quinductor_core.documents.formats.pdf.wording import line_runs
from quinductor_core.documents.notation import fraction

STROKE_HEIGHTS = 0.14, 0.55
OVERHANG = 1.2


def _under(rule: Box, chunks: Iterable[Chunk]) -> list[Glyph]:
    return [one for chunk in chunks for one in chunk.glyphs if rule.left <= (one.left + one.right) / 2 <= rule.right]


def _strike(rule: Box, height: float, near: list[Chunk]) -> bool:
    """Blank the glyphs that a rule runs through. Ruled paper and a chart's grid go on far past the text."""
    crossed = [one for one in near if STROKE_HEIGHTS[0] < (height - one.baseline) / one.size < STROKE_HEIGHTS[1]]
    glyphs = _under(rule, crossed)
    if not glyphs:
        return False
    size = max(glyph.size for glyph in glyphs)
    spare = min(glyph.left for glyph in glyphs) - rule.left, rule.right - max(glyph.right for glyph in glyphs)
    if max(spare) > OVERHANG * size and min(spare) > 0.3 * size:
        return False
    scripts = [one for one in near if one.size < 0.9 * size and abs(one.baseline - glyphs[0].baseline) < 0.55 * size]
    for glyph in glyphs + _under(rule, scripts):
        glyph.text = ""
    return True


def _beside(rule: Box, height: float, near: list[Chunk], heights: tuple[float, float]) -> list[Chunk]:
    """Give the chunks of the line that a rule stands in, from the left."""
    line = [one for one in near if heights[0] < (height - one.baseline) / one.size < heights[1]]
    close = (one for one in line if -0.3 < max(rule.left - one.right, one.left - rule.right) / one.size < 1.5)
    return sorted(close, key=lambda one: one.left)


def _fraction(rule: Box, height: float, near: list[Chunk]) -> bool:
    """Put a fraction in the place of the chunks above and below a bar."""
    inside = [one for one in near if one.glyphs and rule.left - 1.5 <= one.left and one.right <= rule.right + 1.5]
    above = [one for one in inside if 0 < one.baseline - height < 1.1 * one.size]
    below = [one for one in inside if 0 < height - one.baseline < 1.4 * one.size]
    if not (above and below and (beside := _beside(rule, height, near, (0.05, 0.55)))):
        return False
    margins = [
        (min(one.left for one in half) - rule.left, rule.right - max(one.right for one in half))
        for half in (above, below)
    ]
    size = beside[0].size
    if min(map(sum, margins)) > 0.7 * size or any(abs(left - right) > 0.4 * size for left, right in margins):
        return False
    before = "".join(one.text for one in beside if one.right < rule.left + 1)
    text = fraction(written(line_runs(above))[0], written(line_runs(below))[0], before)
    glyph = Glyph(text, rule.left, rule.right, beside[0].baseline, size, above[0].glyphs[0].face)
    for chunk in above + below:
        chunk.glyphs = []
    first = above[0]
    first.glyphs, first.left, first.right, first.baseline, first.size = (
        [glyph],
        rule.left,
        rule.right,
        glyph.baseline,
        size,
    )
    return True


def _root(rule: Box, height: float, near: list[Chunk]) -> bool:
    """Bring a root sign down to its line, and bracket what its roof covers."""
    signs = [one for one in near if one.text.endswith("√") and abs(one.right - rule.left) < 0.3 * one.size]
    roofed = [one for one in near if one not in signs and 0.3 < (height - one.baseline) / one.size < 1.3]
    if not (signs and (glyphs := sorted(_under(rule, roofed), key=lambda glyph: glyph.left))):
        return False
    signs[0].baseline, signs[0].size = glyphs[0].baseline, glyphs[0].size
    if not all(glyph.text.isalnum() for glyph in glyphs):
        glyphs[0].text, glyphs[-1].text = f"({glyphs[0].text}", f"{glyphs[-1].text})"
    return True


def _gap(rule: Box, height: float, near: list[Chunk]) -> None:
    """Write underscores for a rule in a line's text that underlines nothing."""
    beside = [one for one in _beside(rule, height, near, (-0.3, 0.08)) if one.glyphs]
    level = [one for one in near if abs(one.baseline - height) < 0.8 * one.size]
    if beside and rule.right - rule.left > 1.5 * beside[0].size and not _under(rule, level):
        host = beside[0]
        if (
            min(abs(rule.left - host.right), abs(host.left - rule.right))
            < (0.6 if len(beside) == 1 else 1.4) * host.size
        ):
            glyph = Glyph(BLANK, rule.left, rule.right, host.baseline, host.size, host.glyphs[0].face)
            host.glyphs.insert(len(host.glyphs) if host.left < rule.left else 0, glyph)
            host.left, host.right = min(host.left, rule.left), max(host.right, rule.right)


def with_rules_read(chunks: list[Chunk], rules: list[Box]) -> list[Chunk]:
    """Give the chunks as they read with the rules among them. Struck glyphs keep their room, and lose their text."""
    levels = Levels(chunks)
    # An inner fraction has the shorter bar.
    for rule in sorted(rules, key=lambda rule: rule.right - rule.left):
        height, reach = (rule.bottom + rule.top) / 2, 1.5 * levels.largest
        near = [
            one
            for one in levels.between(height - reach, height + reach)
            if one.left - 2 * one.size < rule.right and rule.left < one.right + 2 * one.size
        ]
        if near and not any(read(rule, height, near) for read in (_root, _fraction, _strike)):
            _gap(rule, height, near)
    return [chunk for chunk in chunks if chunk.glyphs]
