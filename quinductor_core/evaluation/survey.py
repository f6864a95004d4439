"""Samples generated and gold pairs, and writes them into a questionnaire."""

import logging
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.blinding import item_name
from quinductor_core.evaluation.ratings import SCALE
from quinductor_core.evaluation.runs import AskedData
from quinductor_core.evaluation.wording import Wording
from quinductor_core.packs.manifest import Punctuation
from quinductor_core.packs.pack import LanguagePack

log = logging.getLogger(__name__)

PAGE = Path(__file__).with_name("survey.html")


class SurveyItem(NamedTuple):
    """One pair to be rated. The fields are the keys of the key file."""

    item: str
    kind: str
    sentence: str
    question: str
    answer: str


def _evened(question: str, marks: Punctuation) -> str:
    """Give a question the capital and the marks that generated ones have, so that their lack betrays nothing."""
    bare = " ".join(question.split()).rstrip(f" ?{marks.question_mark}")
    if marks.question_opener not in bare:
        bare = marks.question_opener + bare
    first = next((place for place, character in enumerate(bare) if character.isalnum()), 0)
    return f"{bare[:first]}{bare[first : first + 1].title()}{bare[first + 1 :]}{marks.question_end}"


def sample_items(run: AskedData, size: int, seed: int, marks: Punctuation) -> list[SurveyItem]:
    """Draw sentences that got a question, and give each one's generated pair and one gold pair, shuffled."""
    asked, random = run.asked, Random(seed)
    if not asked:
        raise QuinductorError("No sentence got a question, so there is nothing to rate. Check --lang, or add data.")
    if len(asked) < size:
        log.warning("Only %d sentences got a question, so the survey has those and not %d.", len(asked), size)
    items = []
    for sentence in random.sample(asked, min(size, len(asked))):
        pair, gold = sentence.pair, random.choice(sentence.gold)
        assert pair is not None
        for kind, question, answer in (("gen", pair.question, pair.answer), ("gold", gold.question, gold.answers[0])):
            shown = pair.sentence, _evened(question, marks), " ".join(answer.split())
            items.append(SurveyItem(item_name(kind, *shown), kind, *shown))
    random.shuffle(items)
    return items


def questionnaire(items: Sequence[SurveyItem], pack: LanguagePack, wording: Wording) -> str:
    """Give a page that needs no other file and no network, and does not say which items are generated."""
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(PAGE.read_text(encoding="utf-8"))
    shown = [{key: value for key, value in item._asdict().items() if key != "kind"} for item in items]
    return page.render(items=shown, manifest=pack.manifest, wording=wording, labels=wording.labels, scale=SCALE) + "\n"
