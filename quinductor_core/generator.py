"""The public entry. The command line, the page and long runs all call it."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from quinductor_core import config
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.documents.document import Document
from quinductor_core.errors import UsageError
from quinductor_core.items.pair import Pair
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.request import request_of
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

    def analyse(self, text: str | Document | AnalysedDocument, *, progress: Progress | None = None) -> AnalysedDocument:
        """Parse and annotate a text. That is most of the work, and `generate` can reuse the result."""
        if not isinstance(text, AnalysedDocument):
            return self._pipeline.analyse(_document(text), progress)
        if not self._pipeline.analyser.has_made(text):
            raise UsageError("The document was analysed by another Generator. Give this one the text itself.")
        return text

    def generate(
        self,
        text: str | Document | AnalysedDocument,
        *,
        max_questions: int | None = None,
        min_score: float | None = None,
        answer: str | tuple[int, int] | None = None,
        source: str | None = None,
        progress: Progress | None = None,
        types: str | Sequence[str] | None = None,
        min_worth: float | None = None,
        standalone: bool | None = None,
        order: str | None = None,
        choices: int | None = None,
        seed: int = 0,
    ) -> list[Pair]:
        """Give one document's items, best first. The arguments are the flags of `quinductor generate`.

        With `answer`, a start and end in the text or a phrase of it, give all the questions that it answers.
        `source`, or else the document's, is copied into each pair. `progress` is called with the sentences done
        and their total.
        """
        given = config.checked(
            max=max_questions, min_score=min_score, min_worth=min_worth, types=types, standalone=standalone, order=order
        )
        request = request_of(self._pipeline.settings, given, answer=answer, choices=choices, seed=seed)
        pairs = self._pipeline.pairs(self.analyse(text, progress=progress), request)
        return pairs if source is None else [replace(pair, source=source) for pair in pairs]


def generator_over(pipeline: Pipeline) -> Generator:
    """Give a generator whose settings are settled already, so that no variable or file of this process counts."""
    generator = Generator.__new__(Generator)
    generator._pipeline = pipeline
    return generator


def multiple_choice(
    generator: Generator,
    text: str | Document | AnalysedDocument,
    *,
    choices: int = 4,
    seed: int = 0,
    max_questions: int | None = None,
    min_score: float | None = None,
) -> list[Pair]:
    """Give the pairs that `generator.generate` does, each with `choices - 1` distractors.

    A pair with too few good ones has none, and stays a short-answer question. The same seed gives the same ones.
    `generate(choices=)` also prefers the items that can have options.
    """
    from quinductor_core.items.choices import check_choices, with_choices

    check_choices(choices)
    document = generator.analyse(text)
    pairs = generator.generate(document, max_questions=max_questions, min_score=min_score)
    return with_choices(document, pairs, choices, seed)


def _document(text: str | Document) -> Document:
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        kind = type(document.text).__name__
        raise UsageError(f"The text must be a str or a Document, not {kind}. Decode it, or use read_documents.")
    return document
