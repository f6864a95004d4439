"""The one table of punctuation and quotation marks, in every script. A pack says which of them end a sentence."""

import re
from collections.abc import Iterable, Iterator

from quinductor_core.trees.spans import Span

BRACKETS = {"(": ")", "[": "]", "{": "}", "（": "）", "［": "］", "〔": "〕", "【": "】"}
"""Each opening bracket, with its partner."""
CORNER_QUOTES = {"「": "」", "『": "』"}
"""The quotation marks that, like brackets, always open or always close."""
DOUBLE_QUOTES = {'"': '"', "“": "”", "”": "”", "„": "“”", "«": "»", "»": "«»"} | CORNER_QUOTES
SINGLE_QUOTES = {"'": "'", "‘": "’", "’": "’", "‚": "‘’", "‹": "›", "›": "‹›"}
"""Each mark that opens a quotation in some language, with those that may close it. Some are apostrophes too."""

APOSTROPHES = frozenset("'’")
COMMAS = frozenset(",、，،")
COLONS = frozenset(":：")
SEMICOLONS = frozenset(";；؛")
DASHES = frozenset(["—", "–", "―", "--"])
QUESTION_MARKS = frozenset("?？؟")
STOPS = frozenset(".!…。！।") | QUESTION_MARKS
SEPARATORS = COMMAS | COLONS | SEMICOLONS | DASHES

DOUBLE_MARKS = frozenset("".join([*DOUBLE_QUOTES, *DOUBLE_QUOTES.values()]))
QUOTES = DOUBLE_MARKS.union(SINGLE_QUOTES)
OPENERS = frozenset([*BRACKETS, *DOUBLE_QUOTES, *SINGLE_QUOTES, "¿", "¡"])
CLOSERS = frozenset("".join([*BRACKETS.values(), *DOUBLE_QUOTES.values(), *SINGLE_QUOTES.values()]))


def any_of(*marks: Iterable[str]) -> str:
    """Give a regular expression's class for the one-character marks among some."""
    return f"[{''.join(sorted({re.escape(mark) for group in marks for mark in group if len(mark) == 1}))}]"


SENTENCE_END = re.compile(rf"{any_of(STOPS, COLONS)}{any_of(CLOSERS)}*\s*\Z")
"""Finds that a line ends a sentence, or leads up to a list."""

_SINGLE_MARK = re.compile(any_of(SINGLE_QUOTES))


def _is_spaced_script(character: str) -> bool:
    """Tell whether a character is a digit or has case. In other scripts a particle may follow a closing mark."""
    return character.isdigit() or character.lower() != character.upper()


def single_quoted(text: str) -> Iterator[Span]:
    """Find a sentence's quotations in single marks, those that begin before it or end after it included.

    A mark that is alone and may be an apostrophe, as in "the '60s" or "the boys' boat", is taken for one.
    """
    opened, done = None, 0
    for at in (found.start() for found in _SINGLE_MARK.finditer(text)):
        mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
        ends_a_clause = before in STOPS or before in COMMAS
        if not _is_spaced_script(after) and opened is not None and mark in SINGLE_QUOTES[text[opened]]:
            yield opened, at + 1
            opened, done = None, at + 1
        elif not _is_spaced_script(after) and ends_a_clause and mark in CLOSERS:
            yield done, at + 1
            opened, done = None, at + 1
        elif mark in APOSTROPHES:
            opened = at if opened is None and not before.isalnum() and after.isalpha() else opened
        elif not _is_spaced_script(before) and (opened is None or text[opened] in APOSTROPHES):
            opened = at
    if opened is not None and not (text[opened] in APOSTROPHES and text[opened + 1].islower()):
        yield opened, len(text)
