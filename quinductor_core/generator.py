"""The one path from text to questions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from quinductor_core import config
from quinductor_core.analyser import Analyser, Progress
from quinductor_core.choosing import choose
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.rendering import Style, answer_span, trimmed, unwrapped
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


def _load_model(pack: LanguagePack, settings: config.Settings) -> Model:
    folder = settings.model
    if folder is None:
        method = settings.method or pack.manifest.default_method
        if not pack.models:
            raise QuinductorError(f"The '{pack.code}' pack has no model. Make one with `quinductor induce`.")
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
        self.analyser = Analyser(pack, settings, self.model.info.preprocessing)
        self.ranker = registry().ranker(settings.ranker or self.model.info.ranker, pack, self.model.folder)
        marks = pack.manifest.punctuation
        self.style = Style(marks.question_mark, marks.question_opener, marks.word_separator, pack.manifest.full_forms)

    def candidates(self, tree: Tree) -> list[Candidate]:
        """Over-generate for one sentence."""
        return self.model.rules.candidates(tree)

    def scored(self, candidates: Iterable[Candidate]) -> list[Scored]:
        """Score one sentence's candidates. Equal pairs merge, and an answer must be a phrase of the text."""
        best: dict[tuple[str, object], Scored] = {}
        for candidate in candidates:
            span = answer_span(candidate.tree, candidate.answer)
            if span is None or not trimmed(candidate.question):
                continue
            question = self.style.question(candidate.tree, candidate.question)
            if _words(unwrapped(source_text(candidate.tree, *span))) in _words(question):
                continue
            score = self.ranker.score(candidate)
            if score is not None and ((question, span) not in best or score > best[question, span][1]):
                best[question, span] = candidate, min(1.0, max(0.0, score))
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

    def pairs(
        self, trees: Iterable[Tree], limit: int | None, min_score: float | None, source: str | None
    ) -> list[Pair]:
        """Give one document's pairs, best first."""
        scored = [one for tree in trees for one in self.scored(self.candidates(tree))]
        distinct: dict[tuple[str, str], Pair] = {}
        for candidate, score in self.ranker.select(scored):
            pair = self.pair(candidate, score, source)
            if pair.score >= (min_score or 0):
                distinct.setdefault((pair.question, pair.answer), pair)
        return list(distinct.values())[:limit]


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
        self._pipeline = Pipeline(*choose(language, model=model, method=method, ranker=ranker, **chosen))

    @property
    def pack(self) -> LanguagePack:
        """The language pack in use."""
        return self._pipeline.pack

    def parse(self, text: str) -> list[Tree]:
        """Give the trees that questions about a text are made from."""
        return list(self._pipeline.analyser.parse(_checked(text)))

    def generate(
        self,
        text: str,
        *,
        max_questions: int | None = None,
        min_score: float | None = None,
        source: str | None = None,
        progress: Progress | None = None,
    ) -> list[Pair]:
        """Give one document's questions, best first.

        `source` is copied into each pair. `progress` is called with the sentences done and their total.
        """
        given = config.checked(max=max_questions, min_score=min_score)
        settings = self._pipeline.settings
        trees = self._pipeline.analyser.parse(_checked(text), progress)
        floor = settings.min_score if min_score is None else given.min_score
        return self._pipeline.pairs(trees, given.max or settings.max, floor, source)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"The text must be a str, not {type(text).__name__}. Read or decode it first.")
    return text
