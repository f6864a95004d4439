"""The fonts that draw other signs than the letters they are typed with: an m in Symbol is a µ."""

import re
from functools import lru_cache

from quinductor_core.documents.notation import UNREADABLE

_SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SYMBOL_SIGNS = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0)) | {0xF1: "⟩", 0xF2: "∫"}
# Word types the arrows and faces by itself, for --> and :). The other pictures serve as bullets.
_WINGDINGS_SIGNS = dict(
    zip(b" JKLoq\xa8\xdf\xe0\xe1\xe2\xe7\xe8\xf3\xfb\xfc\xfd\xfe", " ☺😐☹☐☐☐←→↑↓⇐⇒⇔✗✓☒☑", strict=True)
)
_SYMBOL_FONT = re.compile(
    r"(?:\w{6}\+)?(?:symbol(?: ?mt| ?ps)?|opensymbol|standard ?symbols ?(?:l|ps))(?:[,-]\w+)?", re.I
)
_PICTURE_FONT = re.compile(r"wingdings|webdings|dingbats", re.IGNORECASE)
_PRIVATE_PAGE = 0xF000


@lru_cache
def is_symbolic(font: str) -> bool:
    """Tell whether a font has signs in the place of letters."""
    return bool(_SYMBOL_FONT.fullmatch(font) or _PICTURE_FONT.search(font))


def as_drawn(text: str, font: str) -> str:
    """Give the characters that a font shows for a text. Its codes may be stored as they are, or from U+F000 on."""
    if not is_symbolic(font):
        return text
    signs, unknown = (_WINGDINGS_SIGNS, "•") if _PICTURE_FONT.search(font) else (_SYMBOL_SIGNS, UNREADABLE)
    codes = (ord(one) - _PRIVATE_PAGE if ord(one) >> 8 == _PRIVATE_PAGE >> 8 else ord(one) for one in text)
    return "".join(signs.get(code, unknown) if 0x20 <= code <= 0xFF else chr(code) for code in codes)
