"""Names, nouns and adjectives as options: the document's and the stock's, ranked by how well each fits a slot."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, islice
from math import log

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.rightness import Asked, Rivals
from quinductor_core.items.distractors.rules import OptionRules, rules_of
from quinductor_core.items.distractors.setting import Known, Setting
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, NEVER, NOUN, Shape, Shapes, guessed_kind, shape_of
from quinductor_core.items.distractors.shelf import Found, lengths_of, related_of, shelf_of
from quinductor_core.items.distractors.slots import INNER, Slot
from quinductor_core.items.distractors.space import Space, encoded, unit
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.distractors.wording import cased_as, plain_text

# So many of the document's phrases on either side of an answer are weighed, and so many of the best are looked at.
REACH, LOOKED_AT = 600, 16
IN_TEXT, TOPICAL, LENGTH = 0.18, 0.25, 0.16
# Past this likeness, a noun or an adjective more likely means the same than something else of its sort.
SYNONYM = {NAME: 0.85, ADJECTIVE: 0.5}
SYNONYM_OF_A_NOUN, UNKNOWN, SURE_NAME = 0.6, 0.35, 0.6
MAX_LENGTH_RATIO = 2.5


def _tempered(likeness: Vector, tag: str) -> Vector:
    most = np.float32(SYNONYM.get(tag, SYNONYM_OF_A_NOUN))
    return np.minimum(likeness, most - 2 * (likeness - most))


def _lacks_the_ending(shape: Shape, found: Found, own: str, rules: OptionRules) -> bool:
    """Tell whether a word is left as its lemma where the answer is inflected, or an adjective is declined otherwise."""
    if shape.bare or found.text[-1:] == own[-1:] or "Case" not in rules.agreement:
        return False
    return shape.tag == ADJECTIVE or (bool(found.related and shape.number) and found.text.casefold() == found.key)


def _best(scores: Vector) -> list[int]:
    fitting = np.flatnonzero(scores > 0.05)
    return list(fitting[np.argsort(-scores[fitting], kind="stable")[:LOOKED_AT]].tolist())


class TermSource:
    """The terms that a document's options come from."""

    def __init__(self, document: AnalysedDocument) -> None:
        self._usage, self._rules = document.derived(Usage), rules_of(document.pack)
        self._related = related_of(document.pack)
        self.has_vectors = any(sentence.vectors for sentence in document.sentences[:1])
        self._shelf = shelf = shelf_of(document.pack) if self.has_vectors else None
        self._known = shelf.known if shelf else frozenset()
        self.space = shelf.stock.space if shelf else Space.of_document(document)
        phrases = self._usage.phrases
        self._texts, self._vectors = list(map(plain_text, phrases)), self.space.placed(list(map(encoded, phrases)))
        numbers: dict[Shape, int] = {}
        self._shape_of = np.array(
            [numbers.setdefault(shape_of(one, self._rules), len(numbers)) for one in phrases], np.intp
        )
        self._shapes, self._lengths = Shapes(list(numbers), self._rules), lengths_of(self._texts)
        self._topic = unit(self._vectors.sum(0))
        if shelf:
            self._priors = shelf.stock.priors + TOPICAL * (shelf.stock.vectors @ self._topic)
            self._priors[[shelf.numbers[key] for key in shelf.unfit]] = -NEVER
            self._priors[[shelf.numbers[key] for key in {one.key for one in phrases} & shelf.numbers.keys()]] += IN_TEXT

    def _in_the_text(self, slot: Slot, shape: Shape, vector: Vector, length: float) -> Iterator[Found]:
        phrases = self._usage.phrases
        middle = bisect_left(phrases, slot.part.place, key=lambda phrase: phrase.place)
        near = slice(max(0, middle - REACH), middle + REACH)
        costs, own = self._shapes.costs(shape, slot.needs)
        likeness = self._vectors[near] @ vector
        if not self._shelf:
            # Without a stock's axes, vectors tell less.
            likeness = UNKNOWN + likeness / 4
        cost = costs[self._shape_of[near]] + LENGTH * np.abs(self._lengths[near] - length)
        scores = _tempered(likeness, shape.tag) + IN_TEXT * (2 if shape.tag == NAME else 1) - cost
        for at in _best(scores):
            row, number = near.start + at, self._shape_of[near.start + at]
            yield Found(
                float(scores[at]), self._texts[row], phrases[row].key, self._shapes.all[number], bool(own[number]),
                float(likeness[at]), float(cost[at]), self._vectors[row], phrases[row],
            )  # fmt: skip

    def _in_the_stock(self, slot: Slot, shape: Shape, vector: Vector, length: float) -> Iterator[Found]:
        if not self._shelf:
            return
        stock, shapes, lengths, *_ = self._shelf
        costs, own = shapes.costs(shape, slot.needs)
        likeness = stock.vectors @ vector
        merits = _tempered(likeness, shape.tag) + self._priors
        rows = np.flatnonzero((costs < 1)[stock.shape_of])
        cost = costs[stock.shape_of[rows]] + LENGTH * np.abs(lengths[rows] - length)
        scores = merits[stock.term_of[rows]] - cost
        for at in _best(scores):
            term, number = stock.term_of[rows[at]], stock.shape_of[rows[at]]
            yield Found(
                float(scores[at]), stock.texts[rows[at]], stock.keys[term], stock.shapes[number], bool(own[number]),
                float(likeness[term]), float(cost[at]), stock.vectors[term], None,
            )  # fmt: skip

    def _listed(self, slot: Slot, shape: Shape, vector: Vector) -> Iterator[Found]:
        own_text = plain_text(slot.part)
        for one in self._related.of(slot.part, shape, slot.needs):
            number = self._shelf.numbers.get(one.key) if self._shelf else None
            likeness = (
                UNKNOWN if number is None or not self._shelf else float(self._shelf.stock.vectors[number] @ vector)
            )
            own = shape if one.lead is None else shape._replace(lead=one.lead)
            yield Found(
                1 + likeness,
                cased_as(own_text, one.text, self._rules.dotless_i),
                one.key,
                own,
                one.lead is not None,
                likeness,
                0.01 * one.apart,
                0 * vector,
                None,
                one.how,
                one.loose,
            )

    def _signs(self, slot: Slot, shape: Shape, vector: Vector, found: Found) -> dict[str, float]:
        part, phrase, usage, space = slot.part, found.phrase, self._usage, self.space
        key, common = found.key.split(), shape.tag != NAME
        same_role = phrase is not None and phrase.role == part.role
        in_the_text = phrase is not None or all(lemma in usage.mentions for lemma in key)
        stranger = not (common or in_the_text)
        signs = {
            "in the text": in_the_text,
            "in the same role": same_role,
            "under the same word": bool(same_role and phrase and phrase.governor.lemma == part.governor.lemma),
            "listed with it elsewhere": (phrase.lemma if phrase else found.key) in usage.fellows.get(part.lemma, ()),
            "shares a word": not part.content.isdisjoint(key),
            "cost of its form": found.cost,
            "words more or fewer": abs(log(len(key) / len(part.key.split()))),
            "a phrase for a phrase": phrase is not None and common and min(len(key), len(part.key.split())) > 1,
        }
        if found.related:
            return {
                found.related: 1,
                "in the text": signs["in the text"],
                "cost of its form": found.cost,
                "likeness": found.likeness,
            }
        return signs | {
            "likeness": found.likeness,
            "likeness of a name": found.likeness * (not common),
            "a strange name": stranger * max(0, SURE_NAME - found.likeness) * (0.4 if shape.kind == Kind.PERSON else 1),
            "a strange name further in": stranger
            and slot.how == INNER
            and (shape.kind != Kind.PLACE or found.key not in self._known),
            "a well-known name": stranger and found.key in self._known,
            "likeness as of a synonym": max(0, found.likeness - 0.5) * common,
            "likeness of class": space.same_class(vector, found.vector) * (shape.tag == NOUN),
            "solid answer": space.solidity(vector) * (shape.tag == NOUN),
            "on the text's topic": float(found.vector @ self._topic),
            "of another tag": shape.tag != found.shape.tag,
            "of another kind": shape.kind != found.shape.kind,
        }

    def is_listed(self, part: Phrase) -> bool:
        """Tell whether a phrase is in one of the pack's lists."""
        return bool(self._related.listed_as(part)[1])

    def has_fellows(self, part: Phrase) -> bool:
        """Tell whether others of a phrase's sort are known: it is a name or a being, or it is in a list."""
        being = guessed_kind(part) in (Kind.PERSON, Kind.ANIMAL)
        return part.named or being or self.is_listed(part) or len(self._usage.fellows.get(part.lemma, ())) > 2

    def options(self, asked: Asked, slot: Slot, most: int) -> list[Option]:
        """Give some wrong options for a slot, the best first."""
        return list(islice(self._options(asked, slot), most))

    def _options(self, asked: Asked, slot: Slot) -> Iterator[Option]:
        part, shape, rivals = slot.part, shape_of(slot.part, self._rules), Rivals(asked, slot.part)
        [vector], length = self.space.placed([encoded(part)]), log(len(plain_text(part)) + 4)
        sources = self._in_the_text(slot, shape, vector, length), self._in_the_stock(slot, shape, vector, length)
        near = (bisect_left(self._usage.phrases, asked.place + at, key=lambda one: one.place) for at in (0, 1))
        shown = [at for at in range(*near) if self._usage.phrases[at].content <= asked.words]
        known = Known(self._usage, self._rules, self._related, self._shelf, self.space, self._topic)
        setting = Setting(known, slot, shape, vector, unit(self._vectors[shown].sum(0)))
        own = plain_text(part)
        seen, rest = set[str](), len(slot.answer.text) - len(own)
        for found in sorted(chain(*sources, self._listed(slot, shape, vector)), key=lambda one: -one.score):
            ratio = abs(log((len(found.text) + rest + 4) / (len(slot.answer.text) + 4)))
            if found.key in seen or ratio > log(MAX_LENGTH_RATIO):
                continue
            capital = shape.tag != NAME and own[:1].islower() and found.text.istitle()
            if (capital and found.shape.tag != NAME) or _lacks_the_ending(shape, found, own, self._rules):
                continue
            key = found.key.split()
            head = found.phrase.lemma if found.phrase else part.lemma if part.lemma in key else max(key, key=len)
            if rivals.have(found.text, key, head):
                seen.add(found.key)
            elif text := slot.written(found.text, self._rules, found.shape.lead if found.own_lead else None):
                seen.add(found.key)
                signs = self._signs(slot, shape, vector, found)
                yield Option(text, 0, frozenset(key) - part.content, signs, found.vector, setting.signs(found))
