"""Writes a candidate out as a question and its answer, or says why it cannot be one."""

import re
from collections.abc import Callable

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.pair import Pair, Reference
from quinductor_core.packs.pack import LanguagePack, style_of
from quinductor_core.templates.candidate import Candidate, Replaced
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


def _reference(document: AnalysedDocument, tree: Tree, replaced: Replaced) -> Reference:
    start, end = document.source_span(replaced.start, replaced.end)
    words = replaced.referent.words if replaced.referent else ()
    first, last = document.source_span(words[0].start, words[-1].end) if words else (None, None)
    return Reference(
        text=source_text(tree, replaced.start, replaced.end), start=start, end=end, name=replaced.name,
        referent_start=first, referent_end=last, confidence=round(replaced.confidence, 2),
    )  # fmt: skip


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
        start, end = document.source_span(*span)
        asked_at = start if answering is tree else document.source_span(tree.start, tree.start + 1)[0]
        passage, headings = document.passage_of(tree, answering), document.headings_at(asked_at) or [""]
        return Pair(
            question=self.question(candidate),
            answer=unwrapped(source_text(answering, *span)),
            sentence=unwrapped(tree.text),
            score=round(score, 4),
            language=document.pack.code,
            template=str(candidate.template),
            source=document.document.source,
            answer_start=start,
            answer_end=end,
            page=document.page_at(start),
            references=tuple(_reference(document, tree, one) for one in candidate.context.replaced),
            context=passage.text,
            context_offset=span[0] - passage.start,
            title=headings[0],
            heading=headings[-1],
        )
