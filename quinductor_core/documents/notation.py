"""Raised and lowered text, fractions and roots, written on one line with their meaning kept."""

import re
import unicodedata

UNREADABLE = "\ufffc"
"""Stands for a formula or the like that one line cannot show. A sentence that holds it is skipped."""

CONTEXT = 40
"""How many characters before a raised text are looked at."""

LONGEST = 20
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_RAISED = dict(zip("0123456789+-−–=()ni", f"{RAISED_DIGITS}⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()aeoxhklmnpstijruv", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ", strict=True))
_SIGNS = {"TM": "™", "SM": "℠", "∘": "°", "◦": "°"}
_LETTER = r"A-Za-zµ\u0370-\u04ff"
_NOTE = re.compile(r"[*∗†‡§¶#↑↩]+\d*|\[.*\]|:\s*\d[\d\s,–-]*|\d+\)|[a-z]\)", re.DOTALL)
_COUNT = re.compile(r"\(?(?:\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*|[a-z]|[ivx]{1,5})\)?,?")
_YEAR = re.compile(r"(?<![\d.,])(?!1000|1024)(?:1\d|20)\d\d\Z")
_ROMAN = re.compile(r"\b(?:[IVXL]+|[ivx]{2,})\Z")
_SYMBOL = re.compile(rf"(?<![^\W\d])(?<!['’])(?:[{_LETTER}]{{1,2}}|sin|cos|tan|log|sec)\Z")
_NO_WORD = r"(?:(?![^\W\d]{3}|\d{4})[^()\[\]])*"
_BRACKETED_SUM = re.compile(rf"[(\[](?:{_NO_WORD}[+−*/×·=-]{_NO_WORD}|\w\w?)[)\]]\Z")
_ISOTOPE = re.compile(r"(?:[B-HJ-Z][a-z]?|A[glmru]|Ir?(?=\W*\Z))(?![a-z])")
# The ending of an ordinal or an abbreviation, or a sign such as ®.
_ON_THE_LINE = re.compile(r"[^\W\d]{2,}\.?|[ecr]|[^\w+−–-]+")
_TERM = re.compile(r"[\w.,√]+|\([^()]*\)")


def _shifted(text: str, letters: dict[str, str], sign: str) -> str:
    if all(character in letters for character in text):
        return "".join(letters[character] for character in text)
    return sign + (_grouped(text) if unicodedata.is_normalized("NFKC", text) else f"({text})")


def _grouped(text: str) -> str:
    return text if _TERM.fullmatch(text) else f"({text})"


def power(text: str) -> str:
    """Write what is known to be an exponent: ⁶, or ^(k+1) where there are no raised letters for it."""
    text = "".join(text.split())
    return _SIGNS.get(text) or (_shifted(text, _RAISED, "^") if text.strip("°′″'") else text)


def index(text: str) -> str:
    """Write what is known to be a subscript: ₂, or _B where there are no lowered letters for it."""
    return _shifted("".join(text.split()), _LOWERED, "_")


def fraction(above: str, below: str, before: str = "") -> str:
    """Write a fraction as 3/4 or (a+b)/2, apart from a whole number that ends the text `before` it."""
    return f"{' ' if before[-1:].isdigit() else ''}{_grouped(above.strip())}/{_grouped(below.strip())}"


def root(text: str, degree: str = "") -> str:
    """Write a root as √2 or ³√(a+b)."""
    return f"{power(degree) if degree.strip() != '2' else ''}√{_grouped(text.strip())}"


def is_note_mark(before: str, text: str, after: str = "") -> bool:
    """Tell whether raised text points to a note, from what stands `before` and `after` it in its paragraph."""
    before, text = before[-CONTEXT:], unicodedata.normalize("NFKC", text).strip()
    if _NOTE.fullmatch(text):
        return True
    if not _COUNT.fullmatch(text) or (after[:1] in ("/", "⁄") and text.isdigit()):
        return False
    if not before[-1:].strip():
        return not (text.isdigit() and _ISOTOPE.match(after[:3]))
    if before[-1].isdigit():
        return text == "1" or bool(_YEAR.search(before)) or (text[0] == "(" and text[1].isdigit())
    if before[-1] in ")]":
        return not _BRACKETED_SUM.search(before)
    if text.isalpha():
        return not (
            _ROMAN.search(before) or _SYMBOL.search(before) or (text in "oa" and re.search(r"\b\d\d?\.\Z", before))
        )
    symbol = _SYMBOL.search(before)
    return not (symbol and text.isdigit() and text != "1" and (len(symbol[0]) == 1 or not symbol[0].isupper()))


def raised(before: str, text: str, after: str = "") -> str:
    """Write raised text: nothing for a note's mark, plain letters for an ending as in 19th, or else an exponent."""
    core = text.strip()
    space = text[len(text.rstrip()) :]
    before = before[-CONTEXT:]
    if not core or is_note_mark(before, core, after):
        return space or (" " if core and before[-1:].strip() and after[:1].isupper() and after[0].isascii() else "")
    if after[:1] in ("/", "⁄") and core.isdigit() and not before[-1:].isalpha():
        return f" {core}" if before[-1:].isdigit() else core
    if core == "o" and after[:1] in ("C", "F"):
        return "°"
    if core in ("o", "a") and re.search(r"(?:\d\.?|\b[Nn])\Z", before):
        return {"o": "º", "a": "ª"}[core] + space
    if core not in _SIGNS and (_ON_THE_LINE.fullmatch(core) or len(core) > LONGEST):
        return text
    return power(core) + space


def lowered(before: str, text: str) -> str:
    """Write lowered text as a subscript, unless it is the lower half of a fraction or whole words in small print."""
    core = text.strip()
    if not core or before[-1:] in ("/", "⁄") or not before[-1:].strip() or len(core) > LONGEST:
        return text
    return index(core) + text[len(text.rstrip()) :]
