"""Writes a candidate out as a question and its answer, or says why it cannot be one."""

import re
from collections.abc import Callable

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.draft import placed_pair, reference_of
from quinductor_core.items.pair import Pair
from quinductor_core.packs.pack import LanguagePack, style_of
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.rendering import answer_span, trimmed, unwrapped
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, source_text


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[^ .,;:!?()]+', text.casefold()))} "


def _answer_place(candidate: Candidate) -> tuple[Tree, Span] | None:
    if other := candidate.context.answer:
        return other.tree, (other.words[0].start, other.words[-1].end)
    span = answer_span(candidate.tree, candidate.answer)
    return span and (candidate.tree, span)


class QuestionWriter:
    """Writes in a pack's style. `fault` is the method's own test of a candidate."""

    def __init__(self, pack: LanguagePack, fault: Callable[[Candidate], str | None]) -> None:
        self.style, self._fault = style_of(pack), fault

    def question(self, candidate: Candidate) -> str:
        """Write a candidate's question."""
        return self.style.question(candidate.tree, candidate.question, candidate.context.report)

    def checked(self, candidate: Candidate) -> tuple[str, Span] | str:
        """Give a candidate's question and its answer's span, or else why it cannot be offered, whatever its score."""
        place = _answer_place(candidate)
        if place is None or not trimmed(candidate.question):
            return "the answer is not one stretch of the text"
        question, answer = self.question(candidate), unwrapped(source_text(place[0], *place[1]))
        if _words(answer) in _words(question) or (not self.style.word_separator and answer in question):
            return "the question holds its answer"
        return self._fault(candidate) or (question, place[1])

    def pair(self, document: AnalysedDocument, candidate: Candidate, score: float) -> Pair:
        """Write out a candidate that has passed `checked`, with offsets into the document as it was given."""
        tree, place = candidate.tree, _answer_place(candidate)
        assert place is not None
        answering, span = place
        return placed_pair(
            document, tree, answering, span,
            question=self.question(candidate),
            answer=unwrapped(source_text(answering, *span)),
            score=round(score, 4),
            template=str(candidate.template),
            references=tuple(reference_of(document, tree, one) for one in candidate.context.replaced),
        )  # fmt: skip
