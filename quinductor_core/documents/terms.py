"""Finds the terms that a document defines: in glossaries, in bold, in tables, and as questions with their answers."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from quinductor_core.documents.conventions import Cues, cue_pattern
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.documents.structure import Paragraph
from quinductor_core.trees.marks import QUESTION_MARKS, any_of
from quinductor_core.trees.spans import Span

LONGEST_TERM = 50
MOST_WORDS = 5

_JOINT = r"(?: ?: +|： ?| [-–—=]{1,2} +|—|\t+)"
_ENTRY = re.compile(rf"([^\W_][^\n\t:：.!?;,=—\"“]{{0,{LONGEST_TERM}}}?){_JOINT}(?=[^\s\"“«])")
_AFTER_BOLD = re.compile(rf"(?: \([^()]{{1,30}}\))?{_JOINT}\S")
_LABEL = r"(?:[^\W\d][^\W\d]?|{}) ?\d{0,3} ?[:：.)] *"
_QUESTION = re.compile(f".{{1,400}}?{any_of(QUESTION_MARKS)}", re.DOTALL)
_ANSWER = re.compile(r"[^\W\d]{1,12} ?\d{0,3} ?[:：]|[^\W\d]\d{0,3}[.)] ")


def _bold_term(prose: Rewritten, one: Paragraph) -> Span | None:
    for start, end in (prose.own_span(*span) for span in (one.owner.bold if one.owner else ())):
        if start <= one.start < end < one.end and end - one.start <= LONGEST_TERM:
            end = one.start + len(prose.text[one.start : end].rstrip(" :：–—-"))
            return (one.start, end) if end > one.start and _AFTER_BOLD.match(prose.text, end, one.end) else None
    return None


def _entry(text: str, one: Paragraph) -> Span | None:
    found = _ENTRY.match(text, one.start, one.end) if one.kind in ("prose", "list_item") else None
    is_term = found and len(found[1]) + (not found[1].isascii()) > 1 and len(found[1].split()) <= MOST_WORDS
    defines = found and text[one.end - 1] not in {*QUESTION_MARKS, "!"} and _is_wordy(text[found.end() : one.end], 2)
    return found.span(1) if found and is_term and defines and not found[1][0].isdigit() else None


def _is_wordy(text: str, words: int) -> bool:
    return len(re.findall(r"[\u2e80-\u9fff\u0e00-\u0e7f]{3}|\S*[^\W\d]\S*", text[:200])) >= words


def _row_term(prose: Rewritten, row: Paragraph) -> Span | None:
    if not row.owner or len(row.owner.cells) not in (2, 3) or row.level:
        return None
    term, meaning = (prose.text[slice(*prose.own_span(*cell))].strip() for cell in row.owner.cells[:2])
    fits = _is_wordy(term, 1) and len(term.split()) <= MOST_WORDS and len(term) < len(meaning)
    return (row.start, row.start + len(term)) if fits and _is_wordy(meaning, 2) else None


def _questions(text: str, paragraphs: list[Paragraph], cues: Cues) -> Iterator[Paragraph]:
    """Mark each labelled question that a labelled answer follows, and give the paragraphs of both."""
    label = cue_pattern(cues.questions, _LABEL)
    for one, following in pairwise([*paragraphs, None]):
        if one and one.kind != "code" and (found := label.match(text, one.start, one.end)):
            asked = _QUESTION.match(text, found.end(), one.end)
            end = asked.end() if asked else one.end
            rest = text[end : one.end].strip() or (text[following.start : following.end] if following else "")
            answer = _ANSWER.match(rest)
            if answer and answer[0][0] != found[0][0] and (asked or found[0][0] + answer[0][0] == "QA"):
                one.term = found.end(), end
                yield from [one] if end < one.end or not following else [one, following]


def mark_terms(prose: Rewritten, paragraphs: list[Paragraph], cues: Cues) -> None:
    """Mark the terms. Without bold, it takes two entries in a row, and speakers in a play are told by recurring."""
    text = prose.text
    answered = set(map(id, _questions(text, paragraphs, cues)))
    free = [one for one in paragraphs if id(one) not in answered]
    for is_table, alike in groupby(free, lambda one: one.kind == "table"):
        group = list(alike)
        if is_table:
            terms = [_row_term(prose, row) for row in group]
            if sum(map(bool, terms)) > max(1, len(group) / 2):
                for row, term in zip(group, terms, strict=True):
                    row.term = term
            continue
        for is_entry, entries in groupby(((one, _entry(text, one)) for one in group), lambda pair: bool(pair[1])):
            run = list(entries) if is_entry else []
            if len(run) > 1 and len({text[slice(*term or ())] for _, term in run}) > 0.9 * len(run):
                for one, term in run:
                    one.term = term
        for one in group:
            if one.owner and one.owner.bold and one.kind in ("prose", "list_item"):
                one.term = _bold_term(prose, one) or one.term
