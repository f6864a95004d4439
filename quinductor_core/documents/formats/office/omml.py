"""Office's equations, which are turned into MathML to be written as a web page's are."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from quinductor_core.documents.markup.formulas import formula_of

_SCHEMES = {
    "f": ("mfrac", "num", "den"),
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
}
_PLAIN_GROUPS = ("oMath", "oMathPara", "e", "box", "borderBox", "ins", "moveTo", "sdt", "sdtContent", "fName")
_NOT_MATH = (
    "del",
    "moveFrom",
    "phant",
    "bookmarkStart",
    "bookmarkEnd",
    "proofErr",
    "commentRangeStart",
    "commentRangeEnd",
)
_MATH_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+| +|.", re.DOTALL)
_OFF = ("0", "false", "off", "noStrike")


def _made(tag: str, children: Iterable[Element] = (), text: str | None = None) -> Element:
    element = Element(tag)
    element.extend(children)
    element.text = text
    return element


def _option(element: Element, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{name}")
    return default if found is None else found.get("val", "")


def _is_struck(run: Element) -> bool:
    marks = (mark for tag in ("strike", "dstrike", "vanish") for mark in run.iterfind(f"rPr/{tag}"))
    return any(mark.get("val") not in _OFF for mark in marks) or any(
        settings.get("strike", "0") not in _OFF for settings in run.iterfind("rPr")
    )


def _operand(element: Element, name: str) -> Element:
    return _made("mrow", (one for part in element.iterfind(name) for child in part for one in _translated(child)))


def _translated(element: Element) -> Iterator[Element]:
    tag = element.tag
    if tag.endswith("Pr") or tag in _NOT_MATH or element.find(f"{tag}Pr/ctrlPr/del") is not None:
        return
    if tag == "r":
        text = "" if _is_struck(element) else "".join(part.text or "" for part in element.iter("t"))
        yield from (_made("mtext" if token.isspace() else "mi", text=token) for token in _MATH_TOKEN.findall(text))
    elif tag in _SCHEMES and _option(element, "type", "") != "noBar":
        yield _made(_SCHEMES[tag][0], (_operand(element, name) for name in _SCHEMES[tag][1:]))
    elif tag == "sPre":
        yield _made("msub", [_made("mrow"), _operand(element, "sub")])
        yield _made("msup", [_made("mrow"), _operand(element, "sup")])
        yield _operand(element, "e")
    elif tag == "rad":
        yield _made("mroot", [_operand(element, "e"), _operand(element, "deg")])
    elif tag == "d":
        yield _made("mi", text=_option(element, "begChr", "("))
        for place, part in enumerate(element.iterfind("e")):
            yield _made("mi", text=_option(element, "sepChr", "|") if place else "")
            yield from _translated(part)
        yield _made("mi", text=_option(element, "endChr", ")"))
    elif tag == "func":
        yield from (_operand(element, "fName"), _made("mtext", text=" "), _operand(element, "e"))
    elif tag in _PLAIN_GROUPS and element.find("borderBoxPr/*[@val='1']") is None:
        yield from (one for child in element for one in _translated(child))
    else:
        yield _made("merror")


def equation_text(equation: Element) -> str:
    """Write an equation on one line, or give UNREADABLE. One that is empty or struck out gives nothing."""
    parts = list(_translated(equation))
    is_empty = not any(one.text or one.tag == "merror" for part in parts for one in part.iter())
    return "" if is_empty else formula_of(_made("math", parts))
