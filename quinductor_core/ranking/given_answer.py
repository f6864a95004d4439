"""Chooses the candidates whose answer is one that the caller names."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.document import Document
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.ranking.ranker import Scored
from quinductor_core.ranking.request import GivenAnswer
from quinductor_core.templates.candidate import Candidate, Piece, shown_answer, source_words
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import top_word


def _spans(document: AnalysedDocument, answer: GivenAnswer) -> list[Span]:
    text = document.document.text
    if not isinstance(answer, str):
        start, end = answer
        if not 0 <= start < end <= len(text):
            raise UsageError(f"The span {start}:{end} is not in the text. Give START < END, from 0 to {len(text)}.")
        return [document.own_span(start, end)]
    spellings = (answer, clean(Document(answer)).text or answer)
    pattern = re.compile("|".join(r"\s+".join(map(re.escape, one.split())) for one in spellings), re.IGNORECASE)
    # The trees are searched, because the offsets of CoNLL-U input are not those of the file.
    matches = ((tree.start, match) for tree in document.trees for match in pattern.finditer(tree.text))
    found = [(offset + match.start(), offset + match.end()) for offset, match in matches if match[0]]
    if not found and not (answer.strip() and pattern.search(text)):
        raise QuinductorError(f"The answer '{answer}' is not in the text. Copy it as it stands there.")
    return found


def _answers(candidate: Candidate, span: Span) -> bool:
    """Tell whether a span is a candidate's answer, give or take its function words or its modifiers."""
    start, end = span
    tree, words = shown_answer(candidate)
    marked = {word for word in tree.words if start < word.end and word.start < min(end, word.end)}
    content = {word for word in marked if word.upos not in ("ADP", "DET", "SCONJ", "PART", "PUNCT")}
    inside = tree.start <= start and end <= tree.start + len(tree.text)
    top = top_word(tree, words)
    # "Eleven sailors" answers "How many sailors…?", whose own answer is only the number.
    counted = tree.subtree(tree.words[top.head - 1]) if top.deprel == "nummod" else []
    return inside and top in content and content <= {*words, *counted}


def _as_given(candidate: Candidate, span: Span) -> Candidate:
    """Let a count's answer take in the noun that the caller gave with it."""
    own = source_words(candidate.answer)
    given = [word for word in candidate.tree.words if own[0].start <= word.start < span[1]]
    if candidate.context.answer or len(given) <= len(own) or top_word(candidate.tree, own).deprel != "nummod":
        return candidate
    return replace(candidate, answer=tuple(Piece(word.form, word) for word in given))


def answered_by(answer: GivenAnswer, document: AnalysedDocument, scored: Iterable[Scored]) -> list[Scored]:
    """Give every candidate that an answer fits, best first."""
    spans = sorted(_spans(document, answer))

    def near(candidate: Candidate) -> list[Span]:
        tree = shown_answer(candidate).tree
        return spans[bisect_left(spans, (tree.start, 0)) : bisect_left(spans, (tree.start + len(tree.text), 0))]

    fitting = ((_as_given(one, span), score) for one, score in scored for span in near(one) if _answers(one, span))
    return sorted(fitting, key=lambda one: -one[1])
