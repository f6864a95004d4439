"""The conformance suite. Each check gives the problems that it finds in a pack."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from quinductor_core.analysis import grammar
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import misspelt_kind, undeclared_kinds
from quinductor_core.authoring.project import manifests_in, pack_in
from quinductor_core.authoring.translating import untranslated
from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.wording import read_wording
from quinductor_core.items.pair import Pair
from quinductor_core.methods.clause.scoring import validity
from quinductor_core.methods.clause.scoring.feature_names import unknown_features
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.manifest import CODE
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.pipeline import Pipeline
from quinductor_core.plugins import registry
from quinductor_core.ranking.request import Request
from quinductor_core.storage.schemas import Strict, read_table, read_versioned
from quinductor_core.templates.rendering import unwrapped

EXAMPLES = "examples.toml"
MIN_COVERAGE = 0.4
_REBUILD = "Run `quinductor pack build`."
_ODD_TEXTS = ("", " \n\n", "?!", "1. 2. 3.", "(", "x " * 200, "\U0001f642 \u202e\u0301")

log = logging.getLogger(__name__)


class Examples(Strict):
    """A pack's `examples.toml`. docs/packs.md describes each field."""

    format: Literal[1]
    text: Annotated[str, Field(min_length=1)]
    expected: Annotated[list[tuple[str, str, str]], Field(min_length=1)]
    silent: list[str] = Field(default_factory=list)
    sentences: list[str] = Field(default_factory=list)


def read_pack_examples(pack: LanguagePack) -> Examples:
    """Read a pack's examples."""
    return read_versioned(Examples, pack.folder / EXAMPLES, 1)


def _analysed(pipeline: Pipeline, text: str) -> AnalysedDocument:
    """Analyse a text with spans and spellings that are its own, not the cleaned text's."""
    return pipeline.analyser.analyse_trees(pipeline.text_parser.parse(text))


def coverage(pipeline: Pipeline, text: str) -> tuple[int, int]:
    """Count a text's sentences that get a question at default settings, and all its sentences."""
    document = _analysed(pipeline, text)
    asked = {pair.sentence for pair in pipeline.pairs(document, Request())}
    return sum(unwrapped(tree.text) in asked for tree in document.trees), len(document.trees)


class Suite:
    """The checks of one pack. `project` is its source folder, if that is at hand."""

    def __init__(self, pack: LanguagePack, project: Path | None = None) -> None:
        self._pack, self._project = pack, project
        self._pipeline = cache(self._load)
        self.checks: dict[str, Callable[[], Iterator[str]]] = {
            "models": self._models,
            "kinds and weights": self._vocabulary,
            "questionnaire": self._questionnaire,
            "sentence splitting": self._splitting,
            "well-formed pairs": self._pairs,
            "expected questions": self._expected,
            "coverage": self._coverage,
            "odd input": self._odd_input,
        }
        if project:
            self.checks["packaging"] = self._packaging

    def problems(self, name: str) -> list[str]:
        """Run one check."""
        try:
            return list(self.checks[name]())
        except QuinductorError as error:
            return [str(error)]

    def to_translate(self) -> list[str]:
        """Say what is still printed in English. That fails no check."""
        return list(untranslated(self._pack))

    def _default(self) -> Pipeline:
        return self._pipeline(self._pack.manifest.default_method)

    def _load(self, method: str) -> Pipeline:
        if method not in self._pack.models:
            raise QuinductorError(f"The pack has no model for its default method, '{method}'. {_REBUILD}")
        folder = self._pack.models[method]
        return Pipeline(
            *pack_and_settings(self._pack, method=method, model=folder, parser=self._pack.manifest.parser.name)
        )

    def _models(self) -> Iterator[str]:
        self._default()
        for method, folder in self._pack.models.items():
            if self._pipeline(method).model.info.preprocessing != self._pack.manifest.preprocessing_for(method):
                yield f"The {method} model was induced with other preprocessing than the manifest's. {_REBUILD}"
            copy, own = folder / grammar.FILE, self._pack.folder / grammar.FILE
            if copy.exists() and own.exists() and read_table(copy) != read_table(own):
                yield f"{grammar.FILE} has changed since the {method} model was induced. {_REBUILD}"

    def _vocabulary(self) -> Iterator[str]:
        for folder in (self._pack.folder, *self._pack.models.values()):
            if (path := folder / validity.FILE).exists():
                weights = read_versioned(validity.ValidityWeights, path, 1).weights
                yield from (f"{path}: {problem}" for problem in unknown_features(weights))
        if (path := self._pack.folder / grammar.FILE).exists():
            for name, problem in undeclared_kinds(grammar.Grammar(path).kinds).items():
                if misspelt_kind(name):
                    yield f"{path}: {problem}"
                else:
                    log.warning("%s: %s", path, problem)

    def _questionnaire(self) -> Iterator[str]:
        criteria = list(read_wording(self._pack).criteria.values())
        if len(set(criteria)) < len(criteria):
            yield "Two of the questionnaire's criteria have the same wording. Correct survey.toml."

    def _splitting(self) -> Iterator[str]:
        wanted = read_pack_examples(self._pack).sentences
        marks = self._pack.manifest.punctuation
        text = (marks.word_separator if marks.end_marks else " ").join(wanted)
        for start, end in make_segmenter(self._pack).sentences(text):
            if text[start:end] not in wanted:
                yield f"'{text[start:end]}' was taken for one sentence. Check the manifest's abbreviations."

    def _faults(self, pair: Pair, text: str) -> Iterator[str]:
        marks = self._pack.manifest.punctuation
        if not (pair.question.startswith(marks.question_opener) and pair.question.endswith(marks.question_end)):
            yield "lacks the language's question marks"
        if next((one for one in pair.question if one.isalnum()), "").islower() and not re.match(
            "[a-z]+[A-Z]", pair.question
        ):
            yield "starts in lower case"
        in_its_sentence = pair.answer in pair.sentence or any(one.name == pair.answer for one in pair.references)
        if unwrapped(text[pair.answer_start : pair.answer_end]) != pair.answer or not in_its_sentence:
            yield "has an answer that is not at its place in the text"
        if re.search(rf"(?<![\w'’-]){re.escape(pair.answer)}(?![\w'’-])", pair.question, re.IGNORECASE):
            yield "holds its own answer"

    def _pairs(self) -> Iterator[str]:
        text = read_pack_examples(self._pack).text
        for method in self._pack.models:
            pipeline = self._pipeline(method)
            pairs = pipeline.pairs(_analysed(pipeline, text), Request())
            if not pairs:
                yield f"The {method} model asks nothing about the text in {EXAMPLES}. Add examples to induce from."
            for pair in pairs:
                yield from (f"'{pair.question}' ({method}) {fault}." for fault in self._faults(pair, text))

    def _asked(self, text: str) -> list[tuple[str, str]]:
        pipeline = self._default()
        document = _analysed(pipeline, text)
        pairs = (pipeline.writer.pair(document, *one) for one in pipeline.scored(document))
        return [(pair.question, pair.answer) for pair in pairs]

    def _expected(self) -> Iterator[str]:
        examples = read_pack_examples(self._pack)
        for text, question, answer in examples.expected:
            if (question, answer) not in (asked := self._asked(text)):
                given = "; ".join(map(" ".join, asked)) or "nothing"
                yield f"'{text}' should give '{question} {answer}', and gives {given}. See `quinductor explain`."
        for text in examples.silent:
            for question, _ in self._asked(text):
                yield f"'{text}' should give nothing, and gives '{question}'. See `quinductor explain`."

    def _coverage(self) -> Iterator[str]:
        asked, total = coverage(self._default(), read_pack_examples(self._pack).text)
        if asked < MIN_COVERAGE * total:
            yield (
                f"{asked} of the {total} sentences in the text of {EXAMPLES} get a question, and {MIN_COVERAGE:.0%} "
                "should. `quinductor explain` shows which examples to add."
            )

    def _odd_input(self) -> Iterator[str]:
        for text in _ODD_TEXTS:
            for question, answer in self._asked(text):
                if not answer.strip():
                    yield f"{text[:20]!r} gives '{question}' with an empty answer."

    def _packaging(self) -> Iterator[str]:
        assert self._project is not None
        if not (self._project / "README.md").is_file():
            yield "There is no README.md. Write one that names the pack's data, licences and limits."
        # A pack that ships inside another distribution has no pyproject.toml of its own.
        if (path := self._project / "pyproject.toml").exists():
            project = read_table(path).get("project", {})
            if self._pack.folder.name not in project.get("entry-points", {}).get("quinductor", {}).values():
                yield f"{path} does not name {self._pack.folder.name}. Add it under [project.entry-points.quinductor]."
            if "license" not in project:
                yield f"{path} names no licence. Add `license` under [project]."


def suite_for(name: str) -> Suite:
    """Give the suite of the pack in a folder, or else of the installed pack with that code."""
    folder = Path(name)
    if re.fullmatch(CODE, name) and not manifests_in(folder):
        return Suite(registry().language(name))
    pack = pack_in(folder)
    return Suite(pack, folder if pack.folder != folder else None)
