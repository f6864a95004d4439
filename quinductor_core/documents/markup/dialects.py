"""Blanks out what sites and MDX add to Markdown. Every other character keeps its place."""

import re

from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.tex import FORMULA

_NOTHING = "\u2060"
_FRONT_MATTER = (
    r"\A\s*+(?P<front>---|\+\+\+)[ \t]*\r?\n(?:[^\r\n]*\r?\n){1,300}?(?:(?P=front)|\.\.\.)[ \t]*(?=\r?\n|\Z)"
)
_CODE = r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)|``[^\n]+?``|`[^`\n]++`|\\."
_SITE = (
    r"^[ \t]*+(?::::|\{[%{].*[%}]\}[ \t]*\r?$|\{:.*\}|\[\[?_?(?:TOC|toc)_?\]\]?).*|(?<=> )\[![A-Za-z]++\]|\{#[\w:-]++\}"
)
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"
_JSX = (
    r"^(?:import|export)\s(?:[^\n{]++|" + _BRACES + r"|\n(?![ \t]*\r?\n))*+"
    rf"|(?P<tag></?(?:[A-Za-z][\w.-]*+(?![:@])(?:[^<>{{}}\"']++|\"[^\"]*+\"|'[^']*+'|{_BRACES})*+)?>)|(?P<value>{_BRACES})"
)
_MARKDOWN = re.compile(f"{_FRONT_MATTER}|(?P<kept>{_CODE})|{_SITE}", re.MULTILINE)
_MDX = re.compile(f"{_FRONT_MATTER}|(?P<kept>{FORMULA.pattern}|{_CODE})|{_SITE}|{_JSX}", re.MULTILINE)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) (?:\w+|\").*((?:\n(?: {4}.*|[ \t]*\r?(?=\n)))*+)", re.MULTILINE)
_SEEN = re.compile(r"[^\r\n]")


def _blanked(found: re.Match[str]) -> str:
    text, written = found.string, found[0]
    if found["kept"]:
        return written
    tag, value = (found["tag"], found["value"]) if found.re is _MDX else (None, None)
    if tag and re.match("</?[a-z]", tag):
        return re.sub(rf'("[^"]*")|(?:[\w-]+=)?{_BRACES}', lambda value: value[1] or " " * len(value[0]), tag)
    before, after = text[max(0, found.start() - 80) : found.start()], text[found.end() : found.end() + 80]
    in_line = before.rpartition("\n")[2].strip() or after.partition("\n")[0].strip()
    if not ((tag or value) and in_line):
        return _SEEN.sub(" ", written)
    if value and re.fullmatch(r"""\{(["']) \1\}""", value):
        return " ".ljust(len(written), _NOTHING)
    shows = written.endswith("/>") or (value and not value.startswith("{/*"))
    return (UNREADABLE if shows and before.rpartition("\n")[2].strip() else "").ljust(len(written), _NOTHING)


def _unindented(found: re.Match[str]) -> str:
    """Turn an admonition's opening into a bullet, so that its indented text is no code."""
    return "-   " + _NOTHING + " " * (len(found[0]) - len(found[1]) - 5) + found[1]


def plain_markdown(text: str, jsx: bool) -> str:
    """Blank out front matter, containers' and templates' marks and, with `jsx`, imports, components and values."""
    return _ADMONITION.sub(_unindented, (_MDX if jsx else _MARKDOWN).sub(_blanked, text)).replace("\0", " ")
