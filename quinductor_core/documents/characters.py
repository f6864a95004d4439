"""Gives each letter one spelling, and drops what cannot be seen."""

import re
import unicodedata
from collections.abc import Iterator

from quinductor_core.documents.rewriting import Edit

LONGEST_CLUSTER = 32

# The joiners U+200C and U+200D are not here: in several scripts they are part of a word's spelling.
_INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Ligatures, positional forms and radicals, which typesetters put in the place of letters.
_PRESENTATION = "\u2f00-\u2fd5\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc"
_ODD = re.compile(
    rf"(?P<hidden>\u00ad[ \t]*(?:\r\n|[\r\n])[ \t]*|[{_INVISIBLE}]|\x1b\[[0-9;]{{0,20}}m)"
    r"|(?P<struck>(?:.[\u0335\u0336]){2,}+|~~(?<!~~~)[^\s~](?:[^~\n]|\n(?!\s*\n)){0,2000}+(?<!\s)~~(?!~))"
    r"|(?P<line>[\v\x85])"
    r"|(?P<space>[\x00-\x08\x0e-\x1e\x7f-\x9f])"
    r"|(?P<hyphen>[\u2010\u2011])"
    r"|(?P<lost>[\ud800-\udfff])"
    rf"|[{_PRESENTATION}]"
)
_PLAIN = {"hidden": "", "struck": "", "line": "\n", "space": " ", "hyphen": "-", "lost": "\ufffd"}
_ACCENTED = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")


def character_edits(text: str) -> Iterator[Edit]:
    """Replace invisible, control and presentation characters, struck text, and a terminal's colour codes."""
    for found in _ODD.finditer(text):
        yield *found.span(), _PLAIN[found.lastgroup] if found.lastgroup else unicodedata.normalize("NFKC", found[0])


def _attaches(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def accent_edits(text: str) -> Iterator[Edit]:
    """Compose each letter with its accents."""
    for run in _ACCENTED.finditer(text):
        if unicodedata.is_normalized("NFC", run[0]):
            continue
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            if end == run.end() or not _attaches(text[end]) or end - start == LONGEST_CLUSTER:
                if (composed := unicodedata.normalize("NFC", text[start:end])) != text[start:end]:
                    yield start, end, composed
                start = end
