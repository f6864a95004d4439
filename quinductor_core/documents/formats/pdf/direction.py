"""Puts the glyphs of a line with right-to-left script in the order in which they are read."""

import re
import unicodedata
from itertools import groupby

from quinductor_core.documents.formats.pdf.glyphs import Glyph

LEFTWARD = re.compile("[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\u06fa-\u06ff\u0750-\u07bf\ufb1d-\ufdff\ufe70-\ufefc]")

# Over the classes of Unicode's bidirectional algorithm, a letter for each.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": "-", "ET": "%"}
_FIGURES = r"9+(?:[,-]9+)*%*"
_RIGHTWARD_STRETCH = re.compile(rf"(?:{_FIGURES})?L(?:[^R]*(?:L|9%?))?|{_FIGURES}")
_LEFTWARD_STRETCH = re.compile(r"R(?:[^L]*R)?")
_BRACKETS = {one: pair for pair in ("()", "[]", "{}", "«»") for one in pair}


def in_drawn_order(glyphs: list[Glyph]) -> list[Glyph]:
    """Sort glyphs from the left. A vowel sign joins its letter, and a ligature's letters become one glyph."""
    letters = [one for one in glyphs if not (one.text and unicodedata.combining(one.text[0]))] or glyphs
    ordered = []
    for _, same_place in groupby(sorted(letters, key=lambda one: one.left), lambda one: round(one.left, 2)):
        first, *others = same_place
        for other in others:
            # PDFium turns a ligature's letters round with the rest. An alef never opens one.
            turned = LEFTWARD.match(other.text) and not (
                first.text == "ل" and other.text in "اأإآ" and len(others) == 1
            )
            first.text = other.text + first.text if turned else first.text + other.text
            first.right = max(first.right, other.right)
        ordered.append(first)
    for sign in glyphs if len(letters) < len(glyphs) else ():
        if sign.text and unicodedata.combining(sign.text[0]):
            middle = (sign.left + sign.right) / 2
            min(ordered, key=lambda one: max(one.left - middle, middle - one.right)).text += sign.text
    return ordered


def _reversed_within(order: list[int], classes: str, stretch: re.Pattern[str]) -> list[int]:
    for found in stretch.finditer(classes):
        order[slice(*found.span())] = order[slice(*found.span())][::-1]
    return order


def reading_order(texts: list[str], leftward: bool) -> list[int]:
    """Order a line's pieces, which are given from the left. Numbers and Latin words run rightwards in any line."""
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(text[:1] or " "), " ") for text in texts)
    # Among Arabic letters, a hyphen does not tie two numbers together.
    if any(unicodedata.bidirectional(text[:1] or " ") == "AL" for text in texts):
        classes = classes.replace("-", " ")
    order = list(range(len(texts)))
    for found in [re.match(".*", classes)] if leftward else _LEFTWARD_STRETCH.finditer(classes):
        start, end = found.span()  # type: ignore[union-attr]
        order[start:end] = _reversed_within(order[start:end], classes[start:end], _RIGHTWARD_STRETCH)[::-1]
    return order


def with_brackets_facing(texts: list[str]) -> list[str]:
    """Turn each bracket towards the word that it touches. A PDF may name a mirrored one by either of its shapes."""
    faced = list(texts)
    for at, text in enumerate(texts):
        if text in _BRACKETS:
            before, after = texts[at - 1][-1:] if at else " ", "".join(texts[at + 1 : at + 2])[:1]
            if before.isspace() and after.strip():
                faced[at] = _BRACKETS[text][0]
            elif before.strip() and not after.isalnum():
                faced[at] = _BRACKETS[text][1]
    return faced
