"""Names, nouns and adjectives as options: the document's and the stock's, ranked by how well each fits a slot."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import log
from typing import NamedTuple

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.related import FAMILY, OPPOSITE, related_forms, relatives
from quinductor_core.items.distractors.rightness import Asked, Rivals
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, NOUN, Shape, Shapes, shape_of
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.items.distractors.space import Space, encoded, unit
from quinductor_core.items.distractors.stock import Stock, stock_of
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.distractors.wording import plain_text
from quinductor_core.packs.pack import LanguagePack

# So many of the document's phrases on either side of an answer are weighed, and so many of the best are looked at.
REACH, LOOKED_AT = 600, 24
IN_TEXT, TOPICAL, LENGTH = 0.18, 0.25, 0.16
# Past this likeness, a noun or an adjective more likely means the same than something else of its sort.
SYNONYM = {NAME: 0.85, ADJECTIVE: 0.5}
SYNONYM_OF_A_NOUN, UNKNOWN = 0.6, 0.35
RELATED = {FAMILY: 0.85, OPPOSITE: 0.95}
MAX_LENGTH_RATIO = 2.5


class _Found(NamedTuple):
    score: float
    text: str
    key: str
    shape: Shape
    own_lead: bool
    likeness: float
    cost: float
    vector: Vector
    phrase: Phrase | None
    related: str = ""


class _Shelf(NamedTuple):
    """A stock, ready to be searched."""

    stock: Stock
    shapes: Shapes
    lengths: Vector
    numbers: dict[str, int]


def _lengths(texts: list[str]) -> Vector:
    return np.log(np.array([len(text) + 4 for text in texts], np.float32))


@lru_cache(maxsize=4)
def _shelf(pack: LanguagePack) -> _Shelf | None:
    if (stock := stock_of(pack)) is None:
        return None
    numbers = {key: number for number, key in enumerate(stock.keys)}
    return _Shelf(stock, Shapes(stock.shapes, rules_of(pack)), _lengths(list(stock.texts)), numbers)


def _tempered(likeness: Vector, tag: str) -> Vector:
    most = np.float32(SYNONYM.get(tag, SYNONYM_OF_A_NOUN))
    return np.minimum(likeness, most - 2 * (likeness - most))


def _best(scores: Vector) -> list[int]:
    fitting = np.flatnonzero(scores > 0)
    return list(fitting[np.argsort(-scores[fitting], kind="stable")[:LOOKED_AT]].tolist())


class Terms:
    """The terms that a document's options come from."""

    def __init__(self, document: AnalysedDocument) -> None:
        self._usage, self._rules = document.derived(Usage), rules_of(document.pack)
        self.has_vectors = any(sentence.vectors for sentence in document.sentences[:1])
        self._shelf = shelf = _shelf(document.pack) if self.has_vectors else None
        self.space = shelf.stock.space if shelf else Space.of_document(document)
        phrases = self._usage.phrases
        self._texts, self._vectors = list(map(plain_text, phrases)), self.space.placed(list(map(encoded, phrases)))
        numbers: dict[Shape, int] = {}
        self._shape_of = np.array(
            [numbers.setdefault(shape_of(one, self._rules), len(numbers)) for one in phrases], np.intp
        )
        self._shapes, self._lengths = Shapes(list(numbers), self._rules), _lengths(self._texts)
        self._topic = unit(self._vectors.sum(0))
        if shelf:
            self._priors = shelf.stock.priors + TOPICAL * (shelf.stock.vectors @ self._topic)
            self._priors[[shelf.numbers[key] for key in {one.key for one in phrases} & shelf.numbers.keys()]] += IN_TEXT

    def _in_the_text(self, slot: Slot, shape: Shape, vector: Vector, length: float) -> Iterator[_Found]:
        phrases = self._usage.phrases
        middle = bisect_left(phrases, slot.part.place, key=lambda phrase: phrase.place)
        near = slice(max(0, middle - REACH), middle + REACH)
        costs, own = self._shapes.costs(shape, slot.needs)
        likeness = (
            self._vectors[near] @ vector if self.has_vectors else np.full(len(self._vectors[near]), UNKNOWN, np.float32)
        )
        cost = costs[self._shape_of[near]] + LENGTH * np.abs(self._lengths[near] - length)
        scores = _tempered(likeness, shape.tag) + IN_TEXT * (2 if shape.tag == NAME else 1) - cost
        for at in _best(scores):
            row, number = near.start + at, self._shape_of[near.start + at]
            yield _Found(
                float(scores[at]), self._texts[row], phrases[row].key, self._shapes.all[number], bool(own[number]),
                float(likeness[at]), float(cost[at]), self._vectors[row], phrases[row],
            )  # fmt: skip

    def _in_the_stock(self, slot: Slot, shape: Shape, vector: Vector, length: float) -> Iterator[_Found]:
        if not self._shelf:
            return
        stock, shapes, lengths, numbers = self._shelf
        costs, own = shapes.costs(shape, slot.needs)
        likeness = stock.vectors @ vector
        merits = _tempered(likeness, shape.tag) + self._priors
        for other, how in relatives(self._rules).get(slot.part.key, {}).items():
            if (number := numbers.get(folded(other))) is not None:
                merits[number] = RELATED[how] + likeness[number] / 5
        cost = costs[stock.shape_of] + LENGTH * np.abs(lengths - length)
        scores = merits[stock.term_of] - cost
        for at in _best(scores):
            term, number = stock.term_of[at], stock.shape_of[at]
            yield _Found(
                float(scores[at]), stock.texts[at], stock.keys[term], stock.shapes[number], bool(own[number]),
                float(likeness[term]), float(cost[at]), stock.vectors[term], None,
            )  # fmt: skip

    def _related(self, slot: Slot, shape: Shape, vector: Vector) -> Iterator[_Found]:
        """Give the listed relatives of a term. Their gender is not known, so nothing may depend on it."""
        unsure = (
            shape.tag != ADJECTIVE and shape.gender and (shape.lead or slot.needs.gender) and shape.kind != Kind.TIME
        )
        for text, key, how in () if unsure else related_forms(slot.part.head, slot.part.key, self._rules):
            yield _Found(RELATED[how] - 0.05, text, key, shape, False, UNKNOWN, 0, 0 * vector, None, how)

    def _signs(self, slot: Slot, shape: Shape, vector: Vector, found: _Found) -> dict[str, float]:
        part, phrase, usage, space = slot.part, found.phrase, self._usage, self.space
        key, common = found.key.split(), shape.tag != NAME
        same_role = phrase is not None and phrase.role == part.role
        related = {folded(other): how for other, how in relatives(self._rules).get(part.key, {}).items()}
        signs = {
            "in the text": phrase is not None or all(lemma in usage.mentions for lemma in key),
            "in the same role": same_role,
            "under the same word": bool(same_role and phrase and phrase.governor.lemma == part.governor.lemma),
            "listed with it elsewhere": (phrase.lemma if phrase else found.key) in usage.fellows.get(part.lemma, ()),
            "shares a word": not part.content.isdisjoint(key),
            "cost of its form": found.cost,
            "words more or fewer": abs(log(len(key) / len(part.key.split()))),
            "a phrase for a phrase": phrase is not None and common and min(len(key), len(part.key.split())) > 1,
        }
        if how := related.get(found.key, found.related):
            return {how: 1, "in the text": signs["in the text"], "cost of its form": found.cost}
        return signs | {
            "likeness": found.likeness,
            "likeness of a name": found.likeness * (not common),
            "likeness as of a synonym": max(0, found.likeness - 0.5) * common,
            "likeness of class": space.same_class(vector, found.vector) * (shape.tag == NOUN),
            "solid answer": space.solidity(vector) * (shape.tag == NOUN),
            "on the text's topic": float(found.vector @ self._topic),
            "of another tag": shape.tag != found.shape.tag,
            "of another kind": shape.kind != found.shape.kind,
        }

    def options(self, asked: Asked, slot: Slot, most: int) -> list[Option]:
        """Give some wrong options for a slot, the best first."""
        return list(islice(self._options(asked, slot), most))

    def _options(self, asked: Asked, slot: Slot) -> Iterator[Option]:
        part, shape, rivals = slot.part, shape_of(slot.part, self._rules), Rivals(asked, slot.part)
        [vector], length = self.space.placed([encoded(part)]), log(len(plain_text(part)) + 4)
        sources = self._in_the_text(slot, shape, vector, length), self._in_the_stock(slot, shape, vector, length)
        seen, rest = set[str](), len(slot.answer.text) - len(plain_text(part))
        for found in sorted(
            (*sources[0], *sources[1], *self._related(slot, shape, vector)), key=lambda one: -one.score
        ):
            ratio = abs(log((len(found.text) + rest + 4) / (len(slot.answer.text) + 4)))
            if found.key in seen or ratio > log(MAX_LENGTH_RATIO):
                continue
            key = found.key.split()
            head = found.phrase.lemma if found.phrase else part.lemma if part.lemma in key else max(key, key=len)
            if rivals.have(found.text, key, head):
                seen.add(found.key)
            elif text := slot.written(found.text, self._rules, found.shape.lead if found.own_lead else None):
                seen.add(found.key)
                signs = self._signs(slot, shape, vector, found)
                bonus = 0.03 * signs.get("in the same role", 0) + 0.15 * signs.get("listed with it elsewhere", 0)
                yield Option(text, found.score + bonus, frozenset(key) - part.content, signs, found.vector)
