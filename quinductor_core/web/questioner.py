"""Makes questions for many callers at once, from models that are loaded once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple

from quinductor_core import config
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.documents.document import Document
from quinductor_core.errors import QuinductorError, TooLargeError
from quinductor_core.items.choices import with_choices
from quinductor_core.items.pair import Pair, record_of
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.detection import contradiction, guess_language, likeliest_language
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.pipeline import Pipeline
from quinductor_core.plugins import registry
from quinductor_core.ranking.request import request_of
from quinductor_core.web import schemas
from quinductor_core.web.failures import UnknownLanguageError
from quinductor_core.web.limits import TEXT_CHARACTERS
from quinductor_core.web.listening import own_warnings

REMEMBERED_TEXTS = 4


class _Language:
    """One language's pipeline and its latest texts. A parser serves one caller at a time."""

    def __init__(self, code: str) -> None:
        self.pipeline = Pipeline(*pack_and_settings(code))
        self._lock = Lock()
        self._recent: dict[str, AnalysedDocument] = {}

    @contextmanager
    def turn(self, text: str, progress: Progress) -> Iterator[AnalysedDocument]:
        with self._lock:
            # The caller may have left while it waited for its turn.
            progress(0, 1)
            document = self._recent.pop(text, None) or self.pipeline.analyse(Document(text), progress)
            self._recent[text] = document
            if len(self._recent) > REMEMBERED_TEXTS:
                del self._recent[next(iter(self._recent))]
            yield document


class MadeItems(NamedTuple):
    """A text's items. `looks_like` is None if its language is beyond doubt, and else the one that it seems to be in."""

    language: str
    pairs: list[schemas.PairRecord]
    warnings: list[str]
    looks_like: str | None

    def worded(self) -> schemas.Questions:
        """Give the reply, with the doubt as its first warning."""
        name = registry().language(self.language).name
        if self.looks_like == self.language:
            doubt = f"The language was taken to be {name}. If that is wrong, choose another."
        else:
            doubt = f"The text looks like '{self.looks_like}', but was read as {name}. Check the language."
        warnings = [doubt, *self.warnings] if self.looks_like else self.warnings
        return schemas.Questions(language=self.language, pairs=self.pairs, warnings=warnings)


def _language_of(wanted: schemas.GenerateRequest) -> tuple[str, str | None]:
    """Give the code that the request or the settings name, or else the detected one, and any doubt about it."""
    if code := config.resolve(wanted.language)[0]:
        return code, contradiction(wanted.text, registry().language(code))
    try:
        pack, sure = guess_language(wanted.text)
    except QuinductorError as error:
        raise UnknownLanguageError(str(error).replace(" with --lang", ""), likeliest_language(wanted.text)) from None
    return pack.code, None if sure else pack.code


class Questioner:
    """Loads each language when it is first asked for."""

    def __init__(self) -> None:
        self._loading = Lock()
        self._languages: dict[str, _Language] = {}

    def _language(self, wanted: schemas.GenerateRequest) -> tuple[str, _Language, str | None]:
        if len(wanted.text) > TEXT_CHARACTERS:
            raise TooLargeError(
                f"The text has {len(wanted.text):,} characters, and the limit is {TEXT_CHARACTERS:,}. "
                "Take one part of it at a time."
            )
        if not wanted.text.strip():
            raise QuinductorError("The text is empty. Give some sentences to ask about.")
        with self._loading:
            code, looks_like = _language_of(wanted)
            if code not in self._languages:
                self._languages[code] = _Language(code)
            return code, self._languages[code], looks_like

    def ask(self, wanted: schemas.GenerateRequest, progress: Progress, **others: Any) -> MadeItems:
        """Answer one request. `others` are further fields of the pipeline's request."""
        with own_warnings() as warnings:
            code, language, looks_like = self._language(wanted)
            given = config.checked(
                max=wanted.max_questions, min_score=wanted.min_score, types=wanted.types, order=wanted.order
            )
            others |= {"answer": wanted.answer, "choices": wanted.choices, "seed": wanted.seed}
            request = request_of(language.pipeline.settings, given, **others)
            with language.turn(wanted.text, progress) as document:
                pairs = language.pipeline.pairs(document, request)
        return MadeItems(code, [schemas.PairRecord(**record_of(pair)) for pair in pairs], warnings, looks_like)

    def distractors(self, wanted: schemas.GenerateRequest, progress: Progress, pair: Pair) -> tuple[str, ...]:
        """Give wrong answers for a pair whose offsets are those of its answer in the text."""
        with self._language(wanted)[1].turn(wanted.text, progress) as document:
            return with_choices(document, [pair], wanted.choices or 2, wanted.seed)[0].distractors
