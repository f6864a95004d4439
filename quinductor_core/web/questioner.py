"""Makes questions for many callers at once, from models that are loaded once."""

from threading import Lock

from quinductor_core import config
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.errors import QuinductorError, TooLargeError
from quinductor_core.generator import Generator
from quinductor_core.items.choices import with_choices
from quinductor_core.items.pair import Pair, record_of
from quinductor_core.parsing.detection import contradiction, guess_language
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.plugins import registry
from quinductor_core.web import schemas
from quinductor_core.web.limits import TEXT_CHARACTERS
from quinductor_core.web.listening import own_warnings

REMEMBERED_TEXTS = 4


class _Language:
    """One language's generator and its latest texts. A parser serves one caller at a time."""

    def __init__(self, code: str) -> None:
        self._generator = Generator(code)
        self._lock = Lock()
        self._recent: dict[str, AnalysedDocument] = {}

    def pairs(self, wanted: schemas.GenerateRequest, progress: Progress) -> list[Pair]:
        with self._lock:
            # The caller may have left while it waited for its turn.
            progress(0, 1)
            known = self._recent.pop(wanted.text, None)
            document = self._generator.analyse(known or wanted.text, progress=progress)
            self._recent[wanted.text] = document
            if len(self._recent) > REMEMBERED_TEXTS:
                del self._recent[next(iter(self._recent))]
            pairs = self._generator.generate(
                document, max_questions=wanted.max_questions, min_score=wanted.min_score, answer=wanted.answer
            )
            return with_choices(document, pairs, wanted.choices, wanted.seed) if wanted.choices else pairs


def _language_of(wanted: schemas.GenerateRequest) -> tuple[str, str | None]:
    """Give the code that the request or the settings name, or else the detected one, and any doubt about it."""
    if code := config.resolve(wanted.language)[0]:
        pack = registry().language(code)
        other = contradiction(wanted.text, pack)
        return code, other and f"The text looks like '{other}', but was read as {pack.name}. Check the language."
    try:
        pack, sure = guess_language(wanted.text)
    except QuinductorError as error:
        raise QuinductorError(str(error).replace(" with --lang", "")) from None
    return pack.code, None if sure else f"The language was taken to be {pack.name}. If that is wrong, choose another."


class Questioner:
    """Loads each language when it is first asked for."""

    def __init__(self) -> None:
        self._loading = Lock()
        self._languages: dict[str, _Language] = {}

    def ask(self, wanted: schemas.GenerateRequest, progress: Progress) -> schemas.Questions:
        """Answer one request."""
        if len(wanted.text) > TEXT_CHARACTERS:
            raise TooLargeError(
                f"The text has {len(wanted.text):,} characters, and the limit is {TEXT_CHARACTERS:,}. "
                "Take one part of it at a time."
            )
        if not wanted.text.strip():
            raise QuinductorError("The text is empty. Give some sentences to ask about.")
        with own_warnings() as warnings:
            with self._loading:
                code, doubt = _language_of(wanted)
                if code not in self._languages:
                    self._languages[code] = _Language(code)
            pairs = self._languages[code].pairs(wanted, progress)
        written = [schemas.PairRecord(**record_of(pair)) for pair in pairs]
        return schemas.Questions(language=code, pairs=written, warnings=[doubt, *warnings] if doubt else warnings)
