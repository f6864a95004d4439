"""Formulas in web pages: MathML, and what KaTeX, MathJax and wikis wrap it in."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from quinductor_core.documents.notation import UNREADABLE, fraction, index, power, root
from quinductor_core.documents.tex import closed, tex_text

MOST_ELEMENTS = 2000

_ROWS = ("math", "mrow", "mstyle", "mpadded", "semantics")
_LEAVES = ("mi", "mn", "mo", "mtext", "ms")
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none")
_SPACED = frozenset("=<>≤≥≠≈×÷→")
_INVISIBLE = {0x2061: " ", 0x2062: "", 0x2063: "", 0x2064: ""}
_STYLED = re.compile("[\U0001d400-\U0001d7ff]")
_TEX_ATTRIBUTES = ("data-latex", "data-tex", "data-equation-content", "alttext", "alt")


def _row(elements: list[Element]) -> str:
    parts = [_written(element) for element in elements]
    text = ""
    for place, (element, part) in enumerate(zip(elements, parts, strict=True)):
        while element.tag in _ROWS and len(element) == 1:
            element = element[0]
        if element.tag in ("mfrac", "msqrt", "mroot"):
            part = closed(part, "".join(parts[place + 1 : place + 3]))
        text += f" {part}" if text[-1:].isdigit() and part[:1].isdigit() else part
    return text


def _base(element: Element) -> str:
    text = _written(element).strip()
    return text if re.fullmatch(r"[\w.,]*|.*[)\]]", text) else f"({text})"


def _written(element: Element) -> str:
    tag, parts = element.tag, list(element)
    if tag in _LEAVES or (tag == "math" and not parts):
        text = "".join(element.itertext()).translate(_INVISIBLE)
        text = _STYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
        return f" {text} " if text in _SPACED else text if tag == "mtext" else text.strip() or text[:1]
    if tag in _UNSEEN or tag == "mspace":
        return " " if tag == "mspace" else ""
    match tag, parts:
        case "mfrac", [above, below] if not re.fullmatch(r"0+[a-z]*", element.get("linethickness", "")):
            return fraction(_written(above), _written(below))
        case "msup", [base, high]:
            return _base(base) + power(_written(high))
        case "msub", [base, low]:
            return _base(base) + index(_written(low))
        case "msubsup", [base, low, high] if _written(base).isalnum():
            return _base(base) + index(_written(low)) + power(_written(high))
        case "mroot", [base, degree]:
            return root(_written(base), _written(degree))
        case "msqrt", _:
            return root(_row(parts))
        case "mfenced", _:
            between = f"{element.get('separators', ',')[:1]} "
            return element.get("open", "(") + between.join(map(_written, parts)) + element.get("close", ")")
    return _row(parts) if tag in _ROWS else UNREADABLE


def formula_of(element: Element) -> str:
    """Write a formula on one line, or give UNREADABLE."""
    math = next(element.iter("math"), None)
    if math is not None:
        try:
            text = " ".join(_written(math).split())
        except RecursionError:
            return UNREADABLE
        return text if text and UNREADABLE not in text else UNREADABLE
    if element.tag == "script":
        return tex_text(element.text or "")
    stated = (one.get(name) for one in element.iter() for name in _TEX_ATTRIBUTES)
    tex = next(filter(None, stated), "").strip().removeprefix("\\(").removesuffix("\\)").strip("$")
    return tex_text(tex) or UNREADABLE
