"""The characters that a PDF page shows, each with its place and its style."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import addressof, c_double, create_string_buffer
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from quinductor_core.documents.formats.pdf.drawing import Box, Drawing, is_unseen
from quinductor_core.documents.formats.symbol_fonts import as_drawn
from quinductor_core.documents.notation import UNREADABLE

STEEPEST_SLANT = 10
FEWEST_TURNED = 150
DOWNWARDS = 3
WIDEST_ROW = 4

IDEOGRAPHIC = re.compile("[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff9f\U00020000-\U0003ffff]")

_BOLD_FONT = re.compile(r"(?i:bold|black|heavy|demi)|-Medi(?:Ital)?$|(?:CM|SF)\w*BX|-Bd|-B$|-W[6-9]")
_ITALIC_FONT = re.compile(r"(?i:ital|oblique)|(?:CM|SF)TI|-It$")
_TYPEWRITER_FONT = re.compile(r"(?i:mono(?!type)|courier|consol|menlo|NimbusMon)|(?:CM|SF)\w*TT")
# TeX's fonts keep their ligatures at these codes, and its large signs at the codes of letters.
_TEX_LIGATURES = dict(
    zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True)
)


class Face(NamedTuple):
    """How a piece of text is set. A `recognised` one is the invisible layer that OCR lays over a scan."""

    font: str
    bold: bool
    italic: bool
    typewriter: bool
    recognised: bool
    white: bool


@dataclass(slots=True)
class Glyph:
    """A character, placed as if its text ran rightwards.

    `spaced` tells that a space is written before it, and `hinted` that PDFium takes the gap before it for one.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    face: Face
    spaced: bool = False
    hinted: bool = False


class _Drawn(NamedTuple):
    glyph: Glyph
    box: Box
    quarter: int | None


def _setting_of(layer: Any, at: int, thing: Any) -> tuple[Face, float, int | None]:
    """Give a text object's face, its size, and its direction in right angles, or None for a slanted one."""
    from pypdfium2 import raw

    raw.FPDFText_GetMatrix(layer, at, matrix := raw.FS_MATRIX())
    raw.FPDFText_GetFontInfo(layer, at, name := create_string_buffer(256), len(name), None)
    font, size = name.value.decode("latin-1"), raw.FPDFText_GetFontSize(layer, at)
    mode = raw.FPDFTextObj_GetTextRenderMode(thing)
    face = Face(
        font,
        bold=mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(_BOLD_FONT.search(font)),
        italic=bool(_ITALIC_FONT.search(font)),
        typewriter=bool(_TYPEWRITER_FONT.search(font)),
        recognised=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        white=mode == raw.FPDF_TEXTRENDERMODE_FILL and is_unseen(thing),
    )
    angle = math.degrees(math.atan2(matrix.b * size, matrix.a * size))
    quarter = round(angle / 90)
    height = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    return face, height or 1, quarter % 4 if abs(angle - 90 * quarter) <= STEEPEST_SLANT else None


def _character(code: int, font: str) -> str:
    text = chr(code) if 0 < code < 0x110000 else "\ufffd"
    if code < 0x20:
        return "-" if code == 2 else _TEX_LIGATURES.get(text, "\ufffd")
    if "CMEX" in font or "MathExtension" in font:
        return UNREADABLE
    # A font of signs has no Latin letters, so one that is named is the key that was typed.
    return as_drawn(text, font) if 0xF000 <= code <= 0xF0FF or (code < 0x7F and text.isalpha()) else text


def _drawn_on(page: Any) -> Iterator[_Drawn]:
    from pypdfium2 import raw

    x, y, box = c_double(), c_double(), raw.FS_RECTF()
    settings: dict[int, tuple[Face, float, int | None]] = {}
    with closing(page.get_textpage()) as text_page:
        layer, spaced, hinted = text_page.raw, False, False
        for at in range(text_page.count_chars()):
            code = raw.FPDFText_GetUnicode(layer, at)
            # PDFium adds spaces and line ends of its own. It gives a hyphen at a line's end as U+0002.
            if code in (0x09, 0x0A, 0x0D, 0x20, 0xA0) or not (thing := raw.FPDFText_GetTextObject(layer, at)):
                hinted = hinted or code not in (0x0A, 0x0D)
                spaced = spaced or (code not in (0x0A, 0x0D) and not raw.FPDFText_IsGenerated(layer, at))
                continue
            if (key := addressof(thing.contents)) not in settings:
                settings[key] = _setting_of(layer, at, thing)
            face, size, quarter = settings[key]
            raw.FPDFText_GetCharOrigin(layer, at, x, y)
            raw.FPDFText_GetLooseCharBox(layer, at, box)
            glyph = Glyph(_character(code, face.font), x.value, box.right, y.value, size, face, spaced, hinted)
            yield _Drawn(glyph, Box(box.left, box.bottom, box.right, box.top), quarter)
            spaced = hinted = False


def _visible(drawn: list[_Drawn], paper: Box, drawing: Drawing) -> list[_Drawn]:
    """Leave out text that is off the page, white on white, or invisible with no picture that it stands for."""
    on_page = [one for one in drawn if one.box.right >= paper.left and one.box.top >= paper.bottom]
    on_page = [one for one in on_page if one.box.left <= paper.right and one.box.bottom <= paper.top]
    grounds = sorted(drawing.shades, key=lambda box: -box.area)[:500]
    shown = [
        one
        for one in on_page
        if not (one.glyph.face.white or one.glyph.face.recognised)
        or any(box.holds((one.box.left + one.box.right) / 2, (one.box.bottom + one.box.top) / 2) for box in grounds)
    ]
    return shown or on_page


def _runs_downwards(drawn: list[_Drawn]) -> bool:
    """Tell whether upright Chinese or Japanese characters follow each other down the page."""
    boxes = [one.box for one in drawn if one.quarter == 0 and one.glyph.text > "\u2e7f"]
    down = sum(
        abs(one.left - other.left) < 1 and 0 < one.top - other.top < 1.4 * (one.right - one.left)
        for one, other in pairwise(boxes)
    )
    return down > len(boxes) / 2 > 1


def _in_columns(drawn: list[_Drawn]) -> dict[int, float]:
    """Give the middle of its column for each upright glyph. A few digits may share a row; more are a header."""
    middles: dict[int, float] = {}
    for (quarter, _), level in groupby(drawn, lambda one: (one.quarter, round(one.glyph.baseline))):
        if len(row := list(level)) <= WIDEST_ROW and quarter == 0:
            digits = all(one.glyph.text.isdigit() for one in row)
            for one in row:
                first, last = (row[0], row[-1]) if digits else (one, one)
                middles[id(one.glyph)] = (first.box.left + last.box.right) / 2
    return middles


def _mend_sizes(glyphs: list[Glyph]) -> None:
    """Give bitmap fonts the size that their widths show, and even out the sizes that OCR has guessed."""
    alike: dict[tuple[Face, float], list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        alike[glyph.face, 0 if glyph.face.recognised else glyph.size].append(glyph)
    for (face, size), group in alike.items():
        width = median(glyph.right - glyph.left for glyph in group)
        if face.recognised:
            usual = median(glyph.size for glyph in group)
            for glyph in group:
                glyph.size = usual if 0.7 < glyph.size / usual < 1.35 else glyph.size
        elif width > 3 * size:
            for glyph in group:
                glyph.size = 2 * width


def glyphs_of(page: Any, paper: Box, drawing: Drawing) -> list[tuple[int, list[Glyph]]]:
    """Give a page's glyphs by direction, the commonest first. Slanted or sideways stamps are left out."""
    drawn = _visible(list(_drawn_on(page)), paper, drawing)
    upright = _in_columns(drawn) if _runs_downwards(drawn) else {}
    directions: dict[int | None, list[Glyph]] = defaultdict(list)
    for glyph, box, quarter in drawn:
        if id(glyph) in upright:
            glyph.left, glyph.right, glyph.baseline = -box.top, -box.bottom, upright[id(glyph)] - 0.38 * glyph.size
            quarter = DOWNWARDS
        elif quarter:
            origin = Box(glyph.left, glyph.baseline, glyph.left, glyph.baseline).turned(quarter)
            glyph.left, glyph.right, glyph.baseline = origin.left, box.turned(quarter).right, origin.bottom
        directions[quarter].append(glyph)
    ranked = sorted(directions.items(), key=lambda pair: -len(pair[1]))
    straight = [pair for pair in ranked if pair[0] is not None]
    kept = straight[:1] + [pair for pair in (straight[1:] if straight else ranked) if len(pair[1]) >= FEWEST_TURNED]
    for _, glyphs in kept:
        _mend_sizes(glyphs)
    return [(quarter or 0, glyphs) for quarter, glyphs in kept]
