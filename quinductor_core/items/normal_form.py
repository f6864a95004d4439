"""The form in which replies are compared. web/static/marking.js is its twin, so change both together."""

import re
import unicodedata

_POWER = re.compile(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])")
_MIXED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_KEYS = {
    "'": "‘’‚‹›ʼ`´",
    '"': "“”„«»",
    "-": "‐‑‒–—―−",
    "/": "⁄",
    ".": "٫",
    ",": "٬",
    "%": "٪",
    "е": "ё",
    "Е": "Ё",
    "ا": "أإآٱ",
    "ي": "ى",
}
_TYPED = {ord(sign): key for key, signs in _KEYS.items() for sign in signs}
# Stress marks, Arabic vowel marks and the kashida, soft hyphens, joiners and marks of direction.
_UNTYPED = re.compile(r"[\u0301\u064b-\u0652\u0670\u0640\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_PIECE = re.compile(r"((?:^- ?|(?<![^\W_])(?<!\d )-)?(?:\d+|(?<![^\W_]|\.)(?=\.\d))(?:[.,:/]\d+)*)|.", re.DOTALL)
_SIGNS = "%‰#&@"


def keyboard(text: str) -> str:
    """Spell a text as a plain keyboard does."""
    text = _MIXED_FRACTION.sub(" ", _POWER.sub("^", text)).replace("´", "'")
    text = _UNTYPED.sub("", unicodedata.normalize("NFKC", text)).translate(_TYPED)
    return " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())


def normal_form(text: str, signs: bool = True) -> str:
    """Keep a text's letters, its whole numbers and, with `signs`, its symbols. A space stands only between numbers."""
    text = keyboard(text).lower().replace("ß", "ss").replace("ς", "σ")
    kept, after_number = [], False
    for piece in _PIECE.finditer(_GROUPED.sub(lambda number: number[0].replace(" ", ""), text)):
        if piece[1]:
            number = re.sub(r"^(-?)\.", r"\g<1>0.", piece[1].replace(" ", ""))
            kept.append(" " * after_number + (number if signs else number.lstrip("-")))
            after_number = True
        elif (sort := unicodedata.category(piece[0])[0]) in "LMN" or (signs and (sort == "S" or piece[0] in _SIGNS)):
            kept.append(piece[0])
            after_number = False
    return "".join(kept) or text
