"""Formulas in TeX, as readable text where one line can show them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from quinductor_core.documents.notation import UNREADABLE, fraction, index, power, root
from quinductor_core.documents.rewriting import Edit

LONGEST_FORMULA = 300

_INSIDE = r"(?:(?!\n\s*\n)[^$]){1,600}?"
FORMULA = re.compile(
    rf"\\\((?P<round>{_INSIDE})\\\)|\\\[(?P<square>{_INSIDE})\\\]|\$\$(?P<double>{_INSIDE})\$\$"
    rf"|\$(?<![A-Za-z0-9\\$]\$)(?P<single>(?!\s){_INSIDE}(?<![\s\\(])"
    rf"| (?=[^$]{{0,80}}[\\^]){_INSIDE})\$(?![0-9{{])"
    rf"|(?P<whole>\\begin\{{(?P<name>[a-z]+\*?)\}}{_INSIDE}\\end\{{(?P=name)\}})"
)
_WORDS = re.compile(r"[^\W\d]{2,}[\s,.]+[^\W\d]{2,}|\s[^\W\d]{2,}\s|[^\x00-\u2e7f]")
_TOKEN = re.compile(r"\\[A-Za-z]+ ?|\\.|.", re.DOTALL)
_STYLES = re.compile(
    r"text(?:rm|it|bf|sf|tt|normal)?|math(?:rm|it|bf|sf|tt|normal)|mbox|operatorname|boldsymbol|bm|num"
)
_SILENT = re.compile(r"left|right|[bB]igg?[lr]?|(?:display|text|script)style|rm|it|bf|limits|!")
_NAMED = re.compile(r"(?:arc)?(?:sin|cos|tan|cot)h?|log|ln|exp|min|max")
_SIGNS = dict(
    re.findall(
        r"(\w+)(\S)",
        "times× cdot· div÷ pm± mp∓ le≤ leq≤ ge≥ geq≥ ne≠ neq≠ lt< gt> approx≈ sim∼ equiv≡ propto∝ infty∞ circ∘ degree° "
        "to→ rightarrow→ leftarrow← Rightarrow⇒ rightleftharpoons⇌ in∈ cup∪ cap∩ subset⊂ angle∠ perp⊥ parallel∥ "
        "ldots… dots… cdots… prime′ partial∂ ast*",
    )
) | {" ": " ", ",": " ", ";": " ", ":": " ", "quad": " ", "qquad": " "}


def _command(name: str, tokens: list[str], before: str) -> str:
    if name in ("frac", "dfrac", "tfrac", "nicefrac", "sfrac"):
        return closed(fraction(_argument(tokens), _argument(tokens), before), "".join(tokens[:-3:-1]))
    if name == "sqrt":
        degree = _until(tokens, "]") if tokens[-1] == "[" and tokens.pop() else ""
        return closed(root(_argument(tokens), degree), "".join(tokens[:-3:-1]))
    if _STYLES.fullmatch(name):
        return _argument(tokens)
    if name in _SIGNS or name in "%$&#_{}":
        return _SIGNS.get(name, name)
    if _NAMED.fullmatch(name):
        return name + ("" if tokens and tokens[-1] in "^_(" else " ")
    if _SILENT.fullmatch(name):
        return ""
    letter = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    return unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {letter}")


def closed(part: str, after: str) -> str:
    """Put brackets round a fraction or a root that would seem to take in what comes `after` it."""
    return f"({part.strip()})" if re.match(r"[\w^({]|\\(?![,; ]|times|cdot|text|right|approx)", after) else part


def _argument(tokens: list[str], before: str = "") -> str:
    token = tokens.pop()
    if token == "{":
        return _until(tokens, "}")
    if token in "^_":
        while tokens[-1] == " ":
            tokens.pop()
        return (power if token == "^" else index)(_argument(tokens))
    if token in "&}":
        raise KeyError(token)
    if token[0] != "\\":
        return token.replace("~", " ")
    written = _command(token[1:].rstrip() or " ", tokens, before)
    return f"{written} " if token[-1] == " " and before[-1:] == " " else written


def _until(tokens: list[str], end: str) -> str:
    text = ""
    while tokens[-1] != end:
        text += _argument(tokens, text)
    tokens.pop()
    return text


def tex_text(tex: str) -> str:
    """Write a formula on one line, or give UNREADABLE."""
    if len(tex) <= LONGEST_FORMULA:
        with suppress(LookupError, RecursionError):
            return " ".join(_until(["", *reversed(_TOKEN.findall(" ".join(tex.split())))], "").split())
    return UNREADABLE


def formula_text(found: re.Match[str]) -> str | None:
    """Write a match of FORMULA, or give None if it is what stands between two prices or a shell's variables."""
    tex = found[found.lastgroup or 0]
    if found.lastgroup in ("single", "double") and not re.search(r"[\\^]", tex):
        glued = re.match("[A-Za-z]", found.string[found.end() : found.end() + 1]) and not tex.isalnum()
        if (glued and tex[0] != "_") or (_WORDS.search(tex) and not re.search("[_=]", tex)):
            return None
    return tex_text(tex)


def formula_edits(text: str) -> Iterator[Edit]:
    """Replace the formulas in a text."""
    for found in FORMULA.finditer(text) if "$" in text or "\\" in text else ():
        if (written := formula_text(found)) is not None:
            yield *found.span(), written
