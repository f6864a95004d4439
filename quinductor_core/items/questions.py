"""Writes a candidate out as a question and its answer, or says why it cannot be one."""

import re
from collections.abc import Callable

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.pair import Pair
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.rendering import Style, answer_span, trimmed, unwrapped
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import source_text


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[^ .,;:!?()]+', text.casefold()))} "


class QuestionWriter:
    """Writes in a pack's style. `fault` is the method's own test of a candidate."""

    def __init__(self, pack: LanguagePack, fault: Callable[[Candidate], str | None]) -> None:
        manifest, marks = pack.manifest, pack.manifest.punctuation
        self.style = Style(
            marks.question_mark, marks.question_opener, marks.word_separator, manifest.full_forms, manifest.joins
        )
        self._fault = fault

    def checked(self, candidate: Candidate) -> tuple[str, Span] | str:
        """Give a candidate's question and its answer's span, or else why it cannot be offered, whatever its score."""
        span = answer_span(candidate.tree, candidate.answer)
        if span is None or not trimmed(candidate.question):
            return "the answer is not one stretch of the text"
        question = self.style.question(candidate.tree, candidate.question)
        answer = unwrapped(source_text(candidate.tree, *span))
        if _words(answer) in _words(question) or (not self.style.word_separator and answer in question):
            return "the question holds its answer"
        return self._fault(candidate) or (question, span)

    def pair(self, document: AnalysedDocument, candidate: Candidate, score: float) -> Pair:
        """Write out a candidate that has passed `checked`, with offsets into the document as it was given."""
        tree = candidate.tree
        span = answer_span(tree, candidate.answer)
        assert span is not None
        start, end = document.source_span(*span)
        passage, headings = document.passage_of(tree), document.headings_at(start) or [""]
        return Pair(
            question=self.style.question(tree, candidate.question),
            answer=unwrapped(source_text(tree, *span)),
            sentence=unwrapped(tree.text),
            score=round(score, 4),
            language=document.pack.code,
            template=str(candidate.template),
            source=document.document.source,
            answer_start=start,
            answer_end=end,
            page=document.page_at(start),
            context=passage.text,
            context_offset=span[0] - passage.start,
            title=headings[0],
            heading=headings[-1],
        )
