"""Which language a text is in."""

import logging
import math
import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

from quinductor_core.documents.document import Document, prose_of
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import CATALOGUE, registry
from quinductor_core.storage.schemas import read_table
from quinductor_core.trees.marks import SENTENCE_END

WINDOWS, WINDOW_CHARACTERS = 5, 400
FEWEST_BYTES = 30
# A longer text is thinned first, since a list of all its words would take ten times its memory.
STRETCH_CHARACTERS = 100_000
# Leads of one language over another, in log probability divided by the root of the sample's length.
SLIGHT, CLEAR, PLAIN = 1.0, 3.5, 5.0

log = logging.getLogger(__name__)

_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S*")
_CONLLU_FORM = re.compile(r"^\d+\t([^\t\n]+)(?:\t[^\t\n]*+){8}$", re.MULTILINE)


class Guess(NamedTuple):
    """An installed pack, and whether the text leaves no doubt about it."""

    pack: LanguagePack
    sure: bool


def _is_prose(line: str) -> bool:
    """Tell a line of sentences from one of names, numbers or code."""
    words = line.split(maxsplit=200)[:200]
    plain = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    is_sentence = len(words) > 7 or len(line) > 8 * len(words) + 20 or bool(SENTENCE_END.search(line[-20:]))
    return is_sentence and 4 * plain > len(words)


def _prose(text: str | Document) -> str:
    if isinstance(text, str):
        return text
    prose = prose_of(text)
    return prose.text[slice(*prose.own_span(*text.part))] if text.part else prose.text


def _sample(text: str | Document) -> str:
    """Take stretches from all over a text, so that no preface or list of names decides. Of CoNLL-U, take the words."""
    prose = _prose(text)
    if len(prose) > WINDOWS * STRETCH_CHARACTERS:
        starts = range(0, len(prose), -(-len(prose) // WINDOWS))
        prose = "\n".join(prose[start : start + STRETCH_CHARACTERS] for start in starts)
    sentences = " ".join(filter(_is_prose, prose.splitlines()))
    enough = len(sentences.encode("utf-8", "replace")) >= FEWEST_BYTES
    prose = " ".join(_CONLLU_FORM.findall(prose, 0, 50_000) or (sentences if enough else prose).split())
    step = max(WINDOW_CHARACTERS, -(-len(prose) // WINDOWS))
    sample = "".join(prose[start : start + WINDOW_CHARACTERS] for start in range(0, len(prose), step))
    sample = " ".join(word for word in sample.split() if not _ADDRESS.match(word))
    return unicodedata.normalize("NFKC", sample.lower() if sample.isupper() else sample)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_pickled_model(MODEL_FILE)


def _lags(text: str | Document) -> dict[str, float]:
    """Give how far each language lies behind the likeliest, which comes first. A text with no letters gives none."""
    sample = _sample(text)
    if not any(map(str.isalpha, sample)):
        return {}
    data, model = sample.encode("utf-8", "replace"), _identifier()
    counts = model.instance2fv(data)
    seen = counts.nonzero()[0]
    # The library's own `rank` multiplies by the whole table, in threads that go on spinning while the parser runs.
    scores = (model.nb_ptc[seen] * counts[seen, None]).sum(0, dtype=float) + model.nb_pc
    ranking = sorted(zip(model.nb_classes, scores.tolist(), strict=True), key=lambda one: -one[1])
    return {code: (ranking[0][1] - score) / math.sqrt(len(data)) for code, score in ranking}


def _base(pack: LanguagePack) -> str:
    return pack.code.partition("-")[0]


@cache
def _catalogue() -> tuple[str, list[str]]:
    catalogue = read_table(CATALOGUE)
    return catalogue["default"], catalogue["separate"]


def _likeliest(lags: dict[str, float]) -> str:
    """Name the likeliest language. One that has a pack to install wins a near tie."""
    return next((code for code, lag in lags.items() if lag < SLIGHT and code in _catalogue()[1]), next(iter(lags)))


def likeliest_language(text: str | Document) -> str | None:
    """Give the code of a text's language, whether or not it has a pack. A text with no letters has none."""
    return _likeliest(lags) if (lags := _lags(text)) else None


def guess_language(text: str | Document) -> Guess:
    """Choose among the installed packs. A text that is clearly in none of their languages raises QuinductorError."""
    packs = {_base(pack): pack for pack in reversed(registry().languages())}
    default, lags = _catalogue()[0], _lags(text)
    if lags.keys().isdisjoint(packs):
        return Guess(registry().language(None), not lags)
    best, *others = (code for code in lags if code in packs)
    if lags[best] > CLEAR:
        code = _likeliest(lags)
        try:
            registry().language(code)
        except QuinductorError as error:
            raise QuinductorError(
                f"The text looks like '{code}'; if it is not, give its language with --lang. {error}"
            ) from None
    # A few words say little, and then the default is the better bet.
    if default in others and lags[default] - lags[best] < 2 * SLIGHT:
        return Guess(packs[default], False)
    return Guess(packs[best], lags[best] < SLIGHT and all(lags[other] - lags[best] > SLIGHT for other in others))


def detect_language(text: str | Document) -> str:
    """Give the code of the installed pack that fits a text, with a warning if the guess is unsure."""
    pack, sure = guess_language(text)
    if not sure:
        name = (isinstance(text, Document) and text.source) or "-"
        subject = "the text" if name == "-" else name
        log.warning("The language of %s is unsure, and was taken to be %s. Give it with --lang.", subject, pack.name)
    return pack.code


def contradiction(text: str | Document, pack: LanguagePack) -> str | None:
    """Give the code of the language that a text is plainly in, if that is not the pack's."""
    lags = _lags(text)
    return _likeliest(lags) if lags.get(_base(pack), 0) > PLAIN else None
