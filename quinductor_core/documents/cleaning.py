"""From a document as it was saved to one paragraph a line, in time linear in its length."""

import re
from collections.abc import Iterable, Iterator

from quinductor_core.documents.characters import accent_edits, character_edits
from quinductor_core.documents.document import WRAP, Document, prose_of
from quinductor_core.documents.hyphens import hyphen_edits
from quinductor_core.documents.pages import page_edits
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.documents.rewriting import Edit, Rewritten
from quinductor_core.trees.spans import Span

PARAGRAPH = re.compile(r"[^\n]+")

_NUMBERS = r"\[\^?[1-9]\d{0,2}(?:(?:[,;–-] ?)\d{1,3}){0,20}\]"
_STOP = r"[.,;:!?。、”\"»)\]]"
# Numbers in brackets anywhere; a note such as [a] or [citation needed], or a raised number, after punctuation.
_CITATION = re.compile(
    rf"(?:[^\S\r\n]?{_NUMBERS}|(?<={_STOP})\[[^\W\d][\w\s?]{{0,30}}\]|(?<={_STOP})(?<!\))[⁰¹²³⁴-⁹]+(?!\w))"
    r"(?P<glued>(?=[^\W\d]))?"
)
_SPACING = re.compile(r"\s{2,}|[^\S ]")
_BREAK = re.compile(r"[\n\r\x1f\u2028]")


def _citation_edits(text: str, separator: str) -> Iterator[Edit]:
    for found in _CITATION.finditer(text):
        yield *found.span(), "" if found["glued"] is None else separator


def _joining_edits(text: str, paragraphs: Iterable[Span]) -> Iterator[Edit]:
    """Leave one line break between paragraphs, and a single space or WRAP between words."""
    done = 0
    for begin, stop in paragraphs:
        paragraph = text[begin:stop]
        start, end = stop - len(paragraph.lstrip()), begin + len(paragraph.rstrip())
        if start >= end:
            continue
        yield done, start, "\n"
        for gap in _SPACING.finditer(text, start, end):
            yield *gap.span(), WRAP if _BREAK.search(gap[0]) else " "
        done = end
    yield done, len(text), ""


def _wrap_edits(text: str, separator: str) -> Iterator[Edit]:
    """Join wrapped lines. Latin words keep a space between them in any language."""
    for wrap in re.finditer(WRAP, text):
        around = text[wrap.start() - 1 : wrap.end() + 1]
        latin = around.isascii() and not around.replace(WRAP, "").isdigit()
        yield *wrap.span(), " " if latin else separator


def clean(document: Document, separator: str = " ", ordinal_stops: bool = False) -> Rewritten:
    """Give a document's paragraphs, one a line. `separator` is what the language writes between words."""
    prose = prose_of(document)
    prose = prose.edited(page_edits(prose.text, document.paged))
    prose = prose.edited(character_edits(prose.text))
    prose = prose.edited(accent_edits(prose.text))
    prose = prose.edited(_joining_edits(prose.text, paragraph_spans(prose.text, ordinal_stops, document.paged)))
    prose = prose.edited(hyphen_edits(prose.text))
    prose = prose.edited(_citation_edits(prose.text, separator))
    return prose.edited(_wrap_edits(prose.text, separator))
