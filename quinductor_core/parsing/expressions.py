"""Finds the mathematical expressions that a parser must take as one word, so that no question cuts or drops a part."""

import re
from collections.abc import Iterator

from quinductor_core.documents.rewriting import Edit

STAND_IN = "17"

_SHIFTED = "⁰¹²³⁴-ⁿ₀-ₜᵢ-ᵥⱼ"
_NUMBER = r"[−-]?(?:[0-9]++(?:\.[0-9]++)?|[∞π])"
_INTERVAL = rf"\[{_NUMBER}(?:[,;] ?{_NUMBER})++[\])\[]|[(\]]{_NUMBER}[,;] ?{_NUMBER}[\]\[]"
_GROUP = r"\((?:(?![^\W\d]{3})[^()]){1,40}+\)"
_ATOM = rf"(?:[0-9]++(?:[.,][0-9]++)*|[A-Za-zα-ωΑ-Ω]{{1,2}}+(?![A-Za-z])|{_GROUP}|[√¼-¾⅐-⅞∞{_SHIFTED}]|[\^_](?=[\w(]))"
_TERM = rf"[−-]?{_ATOM}++"
_MIXED = r"[0-9]{1,3} (?:[0-9]{1,2}[/⁄][0-9]{1,2}|[¼-¾⅐-⅞])"
# Two small letters alone are a word, as in "is < 5". A sign has a space on both sides or on neither.
_SUM = rf"(?![a-z]{{2}} ){_TERM}(?:(?: [+−×·*÷=<>≤≥≠≈±] |[+−×·*÷=<>≤≥≠≈±/⁄-]| - (?=\S+ ?=)){_TERM})*+"
_TAIL = re.compile(rf"(?<=[^\W\d])(?<![{_SHIFTED}])[{_SHIFTED}]++")
_EXPRESSION = re.compile(
    rf"(?<![A-Za-z0-9.,/:=&?_{_SHIFTED}À-ɏЀ-ӿ-])(?:{_INTERVAL}|{_MIXED}|(?P<sum>{_SUM}))"
    rf"(?![A-Za-z0-9À-ɏЀ-ӿ_/]|[.,][0-9])|(?P<tail>{_TAIL.pattern})"
)
_SIGN = re.compile(rf"[\[\]{_SHIFTED}^√⁄¼-¾⅐-⅞+−×·*÷=<>≤≥≠≈±]|[0-9)]/[0-9(]")
_COMPOUND = re.compile(
    rf"[\w)] ?[+−×·*÷=<>≤≥≠≈±] ?[\w(−√-]|[\^√⁄]|\)/|/\(|\A[0-9]{{1,2}}/[0-9]{{1,2}}\Z|[)0-9][{_SHIFTED}]"
)


def expression_edits(sentence: str) -> Iterator[Edit]:
    """Give a number to stand in for each expression, and nothing for what is raised or lowered after a letter."""
    for found in _EXPRESSION.finditer(sentence) if _SIGN.search(sentence) else ():
        if not (found["sum"] or found["tail"]) or _COMPOUND.search(found[0]):
            yield *found.span(), STAND_IN
        else:
            yield from ((*tail.span(), "") for tail in _TAIL.finditer(sentence, max(0, found.start() - 1), found.end()))
