"""The stages from a tree to ranked pairs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from quinductor_core import config
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.methods.clause.candidates import checks
from quinductor_core.methods.clause.candidates.matching import clause_candidates
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.plugins import registry
from quinductor_core.ranking.ranker import Ranker
from quinductor_core.templates.candidate import Candidate, source_words
from quinductor_core.templates.rendering import Style, answer_span, trimmed, unwrapped
from quinductor_core.trees.casing import with_true_case
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, source_text

Scored = tuple[Candidate, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """A question and its answer. `text[answer_start:answer_end]` is the answer, but for joined lines."""

    question: str
    answer: str
    sentence: str
    score: float
    language: str
    template: str
    source: str | None
    answer_start: int
    answer_end: int
    page: int | None = None
    distractors: tuple[str, ...] = ()


def _load_model(pack: LanguagePack, settings: config.Settings) -> Model:
    folder = settings.model
    if folder is None:
        method = settings.method or pack.manifest.default_method
        if not pack.models:
            raise QuinductorError(
                f"The '{pack.code}' pack has no model. Run `quinductor pack build` in its source folder."
            )
        if method not in pack.models:
            raise UsageError(f"The '{pack.code}' pack has no method '{method}'. {suggest(method, pack.models)}")
        folder = pack.models[method]
    model = Model(folder)
    info = model.info
    if info.language != pack.code:
        raise UsageError(
            f"The model {folder} is for '{info.language}', not '{pack.code}'. Pass --lang {info.language}."
        )
    if settings.method not in (None, info.method):
        raise UsageError(f"The model {folder} uses the method '{info.method}'. Leave out --method, or change --model.")
    return model


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[^ .,;:!?()]+', text.casefold()))} "


class Pipeline:
    """A pack, a model, a parser and a ranker, with each stage open to the rest of core."""

    def __init__(self, pack: LanguagePack, settings: config.Settings) -> None:
        self.pack, self.settings = pack, settings
        self.model = _load_model(pack, settings)
        self.text_parser = TextParser(pack, settings, self.model.info.preprocessing)
        self.ranker = registry().make(
            "ranker", settings.ranker or self.model.info.ranker, Ranker, pack, self.model.folder
        )
        # The model's floor is on its own ranker's scale.
        floor = self.model.info.min_score if settings.ranker in (None, self.model.info.ranker) else 0
        self.min_score = floor if settings.min_score is None else settings.min_score
        manifest, marks = pack.manifest, pack.manifest.punctuation
        self.style = Style(
            marks.question_mark, marks.question_opener, marks.word_separator, manifest.full_forms, manifest.joins
        )

    def candidates(self, tree: Tree, names: dict[str, str] | None = None) -> list[Candidate]:
        """Over-generate for one sentence. `names` carries what the grammar has learnt earlier in the document."""
        rules, grammar = self.model.rules, self.model.grammar
        if grammar is None:
            return rules.candidates(tree)
        return clause_candidates(rules, grammar, grammar.read(tree, names))

    def _checked(self, candidate: Candidate) -> tuple[str, Span] | str:
        """Give a candidate's question and its answer's span, or else its fault."""
        span = answer_span(candidate.tree, candidate.answer)
        if span is None or not trimmed(candidate.question):
            return "the answer is not one stretch of the text"
        question = self.style.question(candidate.tree, candidate.question)
        answer = unwrapped(source_text(candidate.tree, *span))
        if _words(answer) in _words(question) or (not self.style.word_separator and answer in question):
            return "the question holds its answer"
        fault = checks.fault(candidate) if candidate.labels else None
        return fault or (question, span)

    def fault(self, candidate: Candidate) -> str | None:
        """Say why a candidate cannot be offered, whatever its score."""
        checked = self._checked(candidate)
        return checked if isinstance(checked, str) else None

    def scored(self, candidates: Iterable[Candidate]) -> list[Scored]:
        """Score one sentence's candidates. Equal pairs merge, and an answer must be a phrase of the text."""
        best: dict[tuple[str, Span], Scored] = {}
        for candidate in candidates:
            written = self._checked(candidate)
            if isinstance(written, str):
                continue
            score = self.ranker.score(candidate)
            if score is not None and (written not in best or score > best[written][1]):
                best[written] = candidate, min(1.0, max(0.0, score))
        return list(best.values())

    def pair(self, candidate: Candidate, score: float, source: str | None = None) -> Pair:
        """Write out a scored candidate."""
        tree = candidate.tree
        span = answer_span(tree, candidate.answer)
        assert span is not None
        return Pair(
            question=self.style.question(tree, candidate.question),
            answer=unwrapped(source_text(tree, *span)),
            sentence=unwrapped(tree.text),
            score=round(score, 4),
            language=self.pack.code,
            template=str(candidate.template),
            source=source,
            answer_start=span[0],
            answer_end=span[1],
        )

    def cased(self, trees: Iterable[Tree]) -> list[Tree]:
        """Settle, from the whole document, which sentences open with a name."""
        return list(with_true_case(list(trees), self.pack.manifest.capitalised_nouns))

    def document(self, trees: Iterable[Tree]) -> list[Scored]:
        """Score every candidate of one document."""
        names: dict[str, str] = {}
        return [one for tree in self.cased(trees) for one in self.scored(self.candidates(tree, names))]

    def _written(self, chosen: Iterable[Scored], limit: int | None, floor: float, source: str | None) -> list[Pair]:
        distinct: dict[tuple[str, str], Pair] = {}
        for candidate, score in chosen:
            if round(score, 4) >= floor:
                pair = self.pair(candidate, score, source)
                distinct.setdefault((pair.question, pair.answer), pair)
        return sorted(list(distinct.values())[:limit], key=lambda pair: -pair.score)

    def pairs(
        self, trees: Iterable[Tree], limit: int | None, min_score: float | None, source: str | None
    ) -> list[Pair]:
        """Give the pairs that the ranker selects from one document, best first."""
        floor = self.min_score if min_score is None else min_score
        return self._written(self.ranker.select(self.document(trees)), limit, floor, source)

    def pairs_for(
        self,
        spans: Sequence[Span],
        trees: Iterable[Tree],
        limit: int | None,
        min_score: float | None,
        source: str | None,
    ) -> list[Pair]:
        """Give every pair that one of the spans answers, best first."""
        fitting = [one for one in self.document(trees) if any(_answers(one[0], span) for span in spans)]
        return self._written(sorted(fitting, key=lambda one: -one[1]), limit, min_score or 0, source)


def _answers(candidate: Candidate, span: Span) -> bool:
    """Tell whether a span is a candidate's answer, give or take its function words or its modifiers."""
    start, end = span
    tree = candidate.tree
    marked = {word for word in tree.words if word.start < end and word.end > start}
    content = {word for word in marked if word.upos not in ("ADP", "DET", "SCONJ", "PART", "PUNCT")}
    inside = tree.start <= start and end <= tree.start + len(tree.text)
    return inside and checks.answer_head(candidate) in content and content <= set(source_words(candidate.answer))
