"""Every candidate of some classroom texts, with its draft and its analysed document."""

import os
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.vectors import Vector
from quinductor_core.documents.document import Document
from quinductor_core.items.draft import Draft
from quinductor_core.items.pair import GAP, MATCHING, ORDERING, QUESTION, TERM, TRUE_FALSE
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.worth import evidence

from ..data import PublicData, Text, fingerprint, text_fingerprint
from ..labels import Subject
from ..quizzes import PRESENT, Item
from ..signature import installation
from .articles import ARTICLES, articles

KINDS = (QUESTION, GAP, TRUE_FALSE, TERM, MATCHING, ORDERING)
# Wh-questions are taken from below the default score too, so that `worth` holds with a lower --min-score.
LEAST_SCORE = 0.45


class Seen(NamedTuple):
    """A candidate. `sentence` is its sentence's offset, and `passes` is false for a wh-question of a low score."""

    text: Text
    item: Item
    sentence: int
    passes: bool
    made: tuple[AnalysedDocument, Draft] | None = None

    @property
    def draft(self) -> Draft:
        """What it was made from. An item that was read from a finished quiz has none."""
        assert self.made
        return self.made[1]

    def evidence(self) -> tuple[dict[str, float], list[Vector | None]]:
        """Give what today's judge sees of it."""
        assert self.made
        return evidence(*self.made)

    def subject(self, rubric: str) -> Subject:
        """Name it for a label. It is judged alone, so no earlier item counts."""
        item = self.item
        source = (
            self.text.name,
            text_fingerprint(self.text.content),
            text_fingerprint(rubric),
            str(item.start),
            str(item.end),
        )
        return Subject(*source, fingerprint(item.kind, item.question, item.answer), "", "")


def _seen(pipeline: Pipeline, text: Text) -> Iterator[Seen]:
    document, scorer = pipeline.analyse(Document(text.content)), pipeline.scorer
    drafts = scorer.drafts(
        document, scorer.ranker.select(pipeline.scored(document)), min(LEAST_SCORE, scorer.min_score)
    )
    drafts += pipeline.quiz_maker.drafts(document, KINDS)
    bare = replace(document, grammar=None, annotations={})
    for draft in {(one.pair.question, one.pair.answer): one for one in drafts if one.judged}.values():
        pair = draft.pair
        item = Item(pair.type, pair.question, pair.answer, (), pair.answer_start, pair.answer_end, 0)
        passes = not draft.candidate or pair.score >= scorer.min_score
        yield Seen(text, item, draft.sentence.tree.start, passes, (bare, draft))


def candidates(data: PublicData, language: str, split: str, cache: Path, stale: bool = False) -> Sequence[Seen]:
    """Give a language's candidates. They are made again after any change to code or models, unless `stale`."""
    path, key = cache / "candidates" / f"{language}-{split}.pickle", installation(language)
    if path.exists():
        made_by, found = pickle.loads(path.read_bytes())
        if stale or made_by == key:
            return list(found)
    os.environ["SOURCE_DATE_EPOCH"] = PRESENT
    pipeline = Pipeline(*pack_and_settings(language))
    texts = articles(data, language) if split == ARTICLES else data.texts(language, split)
    found = [one for text in texts for one in _seen(pipeline, text)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps((key, found)))
    return found
