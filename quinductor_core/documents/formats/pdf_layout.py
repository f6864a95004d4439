"""One PDF page's text, mended and laid out by where its characters stand."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from quinductor_core.documents.pages import SENTENCE_END

PARAGRAPH_GAP = 1.25
SIZE_CHANGE = 1.15
MARGIN_SHARE = 0.08
NARROWEST_SPACE = 0.15

# PDFium gives a hyphen at a line's end as U+0002, with no line break after it.
_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")
_MAYBE_NOTE = re.compile(r"(?<=[.,;:!?”])\d{1,3}(?!\S)")
_ACCENTS = dict(zip("`´ˆ˜¨˚ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(rf"[{''.join(_ACCENTS)}](?=\w)")
_UNSHAPED_WORD = re.compile("[!-~\u00c0-\u024f\u0370-\u04ff]{2,}")
_LEFTWARD_WORD = re.compile("[\u05d0-\u05ea\u0621-\u065f\u0670-\u06d3\ufb50-\ufdff\ufe70-\ufefc]{2,}")


class _Line(NamedTuple):
    text: str
    bottom: float
    height: float


def _baseline_and_size(layer: Any, at: int) -> tuple[float, float]:
    from pypdfium2 import raw

    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer.raw, at, x, y)
    raw.FPDFText_GetMatrix(layer.raw, at, matrix)
    return y.value, abs(raw.FPDFText_GetFontSize(layer.raw, at)) * math.hypot(matrix.c, matrix.d)


def _unwritten_spaces(layer: Any, text: str, start: int, end: int, size: float) -> list[int]:
    """Find the letters after which a typesetter made a space by moving the next one, which PDFium can miss."""
    found, pairs = [], 0
    for word in _UNSHAPED_WORD.finditer(text, start, end):
        boxes = enumerate((layer.get_charbox(at, loose=True) for at in range(*word.span())), word.start())
        found += [at for (at, box), (_, after) in pairwise(boxes) if after[0] - box[2] > NARROWEST_SPACE * size]
        pairs += len(word[0]) - 1
    # Where most letters stand apart, that is the style.
    return found if len(found) < pairs / 3 else []


def _line(layer: Any, text: str, start: int, end: int) -> _Line:
    def middle(at: int) -> float:
        left, _, right, _ = layer.get_charbox(at)
        return float(left + right) / 2

    places = [at for at in range(start, end, 1 + (end - start) // 7) if not text[at].isspace()]
    bottom, height = map(median_low, zip(*(_baseline_and_size(layer, at) for at in places), strict=True))
    kept = dict(enumerate(text[start:end], start))
    for note in _MAYBE_NOTE.finditer(text, start, end):
        if _baseline_and_size(layer, note.start())[1] * SIZE_CHANGE < height:
            kept |= dict.fromkeys(range(*note.span()), "")
    for at in _unwritten_spaces(layer, text, start, end, height):
        kept[at] += " "
    # TeX may draw an accent, and then its letter under it.
    for accent in _LOOSE_ACCENT.finditer(text, start, end):
        at = accent.start()
        if abs(middle(at) - middle(at + 1)) < NARROWEST_SPACE * height:
            kept[at], kept[at + 1] = "", text[at + 1].replace("ı", "i") + _ACCENTS[accent[0]]
    # The letters of a right-to-left word come in either order.
    for word in _LEFTWARD_WORD.finditer(text, start, end):
        ordered = sorted(range(*word.span()), key=middle, reverse=True)
        kept |= {at: text[right] for at, right in enumerate(ordered, word.start())}
    # Some characters come as two halves.
    joined = "".join(kept.values()).replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _Line(joined.rstrip(), bottom, height)


def _lines(page: Any) -> Iterator[_Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    with closing(page.get_textpage()) as layer:
        # One by one, so that a character's place in the text is also the number of its box.
        codes = (FPDFText_GetUnicode(layer.raw, at) for at in range(layer.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes).replace("\f", " ")
        yield from (_line(layer, text, *line.span()) for line in _LINE.finditer(text))


def _body(lines: list[_Line], bottom: float, top: float) -> list[_Line]:
    """Leave out headers and footers: small lines that are no sentence, alone at the page's edge."""
    usual, margin = median_low(line.height for line in lines), MARGIN_SHARE * (top - bottom)

    def is_margin(line: _Line) -> bool:
        return (
            not bottom + margin < line.bottom < top - margin
            and line.height < SIZE_CHANGE * usual
            and not SENTENCE_END.search(line.text)
            and not any(0.5 < abs(other.bottom - line.bottom) / (usual or 1) < 2.5 for other in lines)
        )

    return [line for line in lines if not is_margin(line)]


def page_text(page: Any) -> str:
    """Give a page's lines, with a blank one wherever a gap or a change of size shows a new paragraph."""
    _, bottom, _, top = page.get_bbox()
    lines = list(_lines(page))
    lines = lines and _body(lines, bottom, top)
    steps = sorted(step for upper, lower in pairwise(lines) if (step := upper.bottom - lower.bottom) > lower.height / 2)
    usual = steps[len(steps) // 4] if steps else 0
    pieces = [line.text for line in lines[:1]]
    for upper, lower in pairwise(lines):
        step, (smaller, larger) = upper.bottom - lower.bottom, sorted((upper.height, lower.height))
        apart = step > PARAGRAPH_GAP * max(usual, larger) or larger > SIZE_CHANGE * smaller
        runs_on = lower.text[0].islower() and (upper.text[-1].isalpha() or upper.text[-1] in ",-")
        pieces += " " if abs(step) < smaller / 2 else "\n\n" if apart and not runs_on else "\n", lower.text
    return "".join(pieces)
