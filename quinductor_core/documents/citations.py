"""Takes away the marks that point to notes and sources, and leaves intervals and exponents."""

import re
from collections.abc import Iterator

from quinductor_core.documents.conventions import Conventions, cue_pattern
from quinductor_core.documents.notation import CONTEXT, RAISED_DIGITS, is_note_mark
from quinductor_core.documents.rewriting import Edit

_STOP = r"[.,;:!?。、”\"»)\]]"
# Numbers in brackets, a note such as [a] or [citation needed] after punctuation, or a raised number after a word.
_MARK = re.compile(
    r"(?:[^\S\r\n]?\[(?P<numbers>\^?[1-9]\d{0,2}(?:[,;–-] ?\d{1,3}){0,20})\]"
    rf"|\[(?<={_STOP}\[)[^\W\d][\w\s?]{{0,30}}\]|(?<=[^\s⁻⁺{RAISED_DIGITS}])(?P<raised>[{RAISED_DIGITS}]++)(?![⁺⁻/⁄]))"
    r"(?P<glued>(?=[^\W\d]))?"
)
_SPACED_CITATION = re.compile(r"\w{3} \[[1-9]\d{0,2}\]")
_OPERAND = re.compile(r"[=∈∉⊂⊆∪∩×+<>≤≥→]\s*\Z|(?<![\w'’])[A-Za-z]\Z")


def _cites(found: re.Match[str], before: str, spaced_style: bool, conventions: Conventions) -> bool:
    """Tell a citation from an interval, a vector or an index. In doubt it stays, which changes no meaning."""
    numbers, spaced = found["numbers"], found[0][0] != "["
    if _OPERAND.search(before) and not (spaced and before[-1].isalpha()):
        return False
    if not re.search("[,;]", numbers):
        return True
    if not before.strip() or cue_pattern(conventions.cues.before_brackets, r"(?<![a-zа-я]){}:?\Z").search(before):
        return False
    if re.search(r"[.!?。”\"»)\]]\Z", before) or (not spaced and conventions.separator):
        return True
    if re.search(r"(?:\b\w\w?|[:,]|\]\s\w+)\Z", before) and conventions.separator:
        return False
    first, second, *rest = map(int, re.findall(r"\d+", numbers))
    return spaced_style or (second == first + 1 and not rest) or bool(re.search("[–-]", numbers))


def citation_edits(text: str, conventions: Conventions) -> Iterator[Edit]:
    """Drop each mark. Words that it alone kept apart get the language's separator."""
    spaced_style = "[" in text and bool(_SPACED_CITATION.search(text))
    for found in _MARK.finditer(text):
        before = text[max(0, found.start() - CONTEXT) : found.start()].rpartition("\n")[2]
        if found["raised"]:
            # An author who types ² after a word in plain text means a square, as in "metres²".
            square = found["raised"] in "²³" and before[-1:].isalpha()
            drop = not square and found["glued"] is None and is_note_mark(before, found["raised"])
        else:
            drop = not found["numbers"] or _cites(found, before, spaced_style, conventions)
        if drop:
            yield *found.span(), "" if found["glued"] is None else conventions.separator
