"""The one path from text to questions."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from os import PathLike
from typing import Self

from quinductor_core import config
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.document import Document
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.pipeline import Pair, Pipeline
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree


class Generator:
    """Makes questions in one language. It loads its models once, so keep it for many texts.

    An argument that is left out comes from the settings, and then from the pack. Bad input raises QuinductorError.
    """

    def __init__(
        self,
        language: str | LanguagePack | None = None,
        *,
        parser: str | None = None,
        parser_model: str | PathLike[str] | None = None,
        device: str | None = None,
        model: str | PathLike[str] | None = None,
        method: str | None = None,
        ranker: str | None = None,
    ) -> None:
        chosen = {"parser": parser, "parser_model": parser_model, "device": device}
        self._pipeline = Pipeline(*pack_and_settings(language, model=model, method=method, ranker=ranker, **chosen))

    @property
    def pack(self) -> LanguagePack:
        """The language pack in use."""
        return self._pipeline.pack

    def parse(self, text: str | Document) -> list[Tree]:
        """Give the trees that questions about a text are made from, with spans in the text."""
        return list(self._pipeline.text_parser.parse(_document(text)))

    def generate(
        self,
        text: str | Document,
        *,
        max_questions: int | None = None,
        min_score: float | None = None,
        answer: str | tuple[int, int] | None = None,
        source: str | None = None,
        progress: Progress | None = None,
    ) -> list[Pair]:
        """Give one document's questions, best first.

        With `answer`, a start and end in the text or a phrase of it, give all the questions that it answers.
        `source`, or else the document's, is copied into each pair. `progress` is called with the sentences done
        and their total.
        """
        config.checked(max=max_questions, min_score=min_score)
        return analysed(self, text, progress).pairs(max_questions, min_score, answer, source)


@dataclass(frozen=True)
class Analysis:
    """A parsed document. The spans of its trees count in the cleaned text."""

    pipeline: Pipeline
    document: Document
    cleaned: Rewritten
    trees: list[Tree]

    @classmethod
    def of(cls, pipeline: Pipeline, document: Document, progress: Progress | None = None) -> Self:
        """Parse a document."""
        cleaned, trees = pipeline.text_parser.read(document, progress)
        return cls(pipeline, document, cleaned, list(trees))

    def source_span(self, start: int, end: int) -> Span:
        """Take a span of the trees to the document's text."""
        return self.cleaned.source_span(start, end)

    def pairs(
        self,
        max_questions: int | None = None,
        min_score: float | None = None,
        answer: str | tuple[int, int] | None = None,
        source: str | None = None,
    ) -> list[Pair]:
        """Give the pairs, as `Generator.generate` does."""
        given, settings = config.checked(max=max_questions, min_score=min_score), self.pipeline.settings
        limit, floor = given.max or settings.max, settings.min_score if min_score is None else given.min_score
        source = self.document.source if source is None else source
        if answer is None:
            pairs = self.pipeline.pairs(self.trees, limit, floor, source)
        else:
            pairs = self.pipeline.pairs_for(self._spans(answer), self.trees, limit, floor, source)
        page_ends = [found.start() for found in re.finditer("\f", self.document.text)]
        placed = []
        for pair in pairs:
            start, end = self.source_span(pair.answer_start, pair.answer_end)
            page = 1 + bisect_left(page_ends, start) if self.document.paged else None
            placed.append(replace(pair, answer_start=start, answer_end=end, page=page))
        return placed

    def _spans(self, answer: str | tuple[int, int]) -> list[Span]:
        text = self.document.text
        if not isinstance(answer, str):
            start, end = answer
            if not 0 <= start < end <= len(text):
                raise UsageError(f"The span {start}:{end} is not in the text. Give START < END, from 0 to {len(text)}.")
            return [self.cleaned.own_span(start, end)]
        spellings = (answer, clean(Document(answer)).text or answer)
        pattern = re.compile("|".join(r"\s+".join(map(re.escape, one.split())) for one in spellings), re.IGNORECASE)
        # The trees are searched, because the offsets of CoNLL-U input are not those of the file.
        matches = ((tree.start, match) for tree in self.trees for match in pattern.finditer(tree.text))
        found = [(offset + match.start(), offset + match.end()) for offset, match in matches if match[0]]
        if not found and not (answer.strip() and pattern.search(text)):
            raise QuinductorError(f"The answer '{answer}' is not in the text. Copy it as it stands there.")
        return found


def analysed(generator: Generator, text: str | Document, progress: Progress | None = None) -> Analysis:
    """Parse a text once, for all that is to be made from it."""
    return Analysis.of(generator._pipeline, _document(text), progress)


def _document(text: str | Document) -> Document:
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        kind = type(document.text).__name__
        raise UsageError(f"The text must be a str or a Document, not {kind}. Decode it, or use read_documents.")
    return document
