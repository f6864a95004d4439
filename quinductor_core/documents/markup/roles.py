"""Feeds the inline markup of reStructuredText to a flow."""

import re
from collections.abc import Mapping

from quinductor_core.documents.document import WRAP
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.tex import tex_text

_ROLE = r":[\w.+-]++(?::[\w.+-]++)*:"
_INLINE = re.compile(
    r"\\(?P<escaped>\r\n|.)|(?<![A-Za-z0-9])(?:"
    r"``(?P<literal>\S.{0,2000}?)``|\*\*(?P<strong>\S.{0,2000}?)(?<!\s)\*\*|\*(?P<em>[^\s*][^*]{0,2000}?)(?<!\s)\*"
    rf"|(?P<role>{_ROLE})?_?`(?P<quoted>[^`]{{1,2000}})`(?P<after>{_ROLE}|__?)?"
    r"|\|(?P<name>[^\s|][^|\n]{0,60})(?<!\s)\|_{0,2}|(?P<link>[^\W_][\w.-]{0,60}?)(?<!_)__?(?!\w)"
    r")(?![A-Za-z0-9])| ?\[(?:\d+|\*|#[\w-]*|[\w.-]+)\]_",
    re.DOTALL,
)
_LINE = re.compile(r"(?P<wrap>[\r\n]\s*)|[^\r\n]+")
_TAGS = {"sup": "sup", "superscript": "sup", "sub": "sub", "subscript": "sub", "strong": "b", "dfn": "dfn"}
_UNREAD = re.compile(r"strike\w*|del|deleted|s|(?:foot)?cite(?::p|:ps)?|raw-\w+")
_SUBSTITUTION = re.compile(r"^\.\. \|([^|\n]+)\| +(replace|unicode):: *(.*?)(?: \.\. .*)?\r?$", re.MULTILINE)


def substitutions(text: str) -> dict[str, str]:
    """Give what the `|names|` that a text defines stand for."""
    found = {}
    for name, kind, value in _SUBSTITUTION.findall(text):
        codes = re.findall(r"(?:U\+|0?x|\\u)([\dA-Fa-f]{2,5})\b", value) if kind == "unicode" else []
        found[name] = "".join(chr(int(code, 16)) for code in codes) or value
    return found


def _plain(flow: Flow, start: int, end: int) -> None:
    for piece in _LINE.finditer(flow.source, start, end):
        flow.text(*piece.span(), WRAP if piece["wrap"] else piece[0])


def _quoted(flow: Flow, found: re.Match[str]) -> None:
    role, text = (found["role"] or found["after"] or "").strip(":"), found["quoted"]
    start, end = found.span("quoted")
    if role == "math":
        flow.text(*found.span(), tex_text(text))
    elif role in _TAGS:
        flow.element(_TAGS[role], *found.span(), text)
    elif not _UNREAD.fullmatch(role):
        if role and (target := re.search(r"\s(?:<[^<>]*>|\([^()]*\))\Z" if role == "abbr" else r"\s<[^<>]*>\Z", text)):
            end = start + target.start()
        elif role and text[0] in "~!":
            start += text.rfind(".") + 1 or 1
        _plain(flow, start, end)


def feed_inline(flow: Flow, start: int, end: int, names: Mapping[str, str]) -> None:
    """Read a stretch of a paragraph."""
    for found in _INLINE.finditer(flow.source, start, end):
        _plain(flow, start, found.start())
        start, kind = found.end(), found.lastgroup
        if found["quoted"]:
            _quoted(flow, found)
        elif kind == "escaped":
            flow.text(*found.span(), found[kind].strip())
        elif kind == "name":
            value = Flow(names.get(found[kind], UNREADABLE), flow.name)
            feed_inline(value, 0, len(value.source), {})
            flow.text(*found.span(), value.document().prose.text.strip("\n"))
        elif kind:
            flow.open(kind, {}, found.start(), found.start())
            _plain(flow, *found.span(kind))
            flow.close(kind, found.end())
    _plain(flow, start, end)
