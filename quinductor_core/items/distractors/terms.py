"""Names, nouns and adjectives as options: the document's and the stock's, ranked by how well each fits a slot."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, islice
from math import log

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.lists import FAMILY, WordGroup
from quinductor_core.items.distractors.merit import term_signs
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, lemmas
from quinductor_core.items.distractors.related import ANOTHER_LIST
from quinductor_core.items.distractors.rightness import Asked, Rivals
from quinductor_core.items.distractors.rules import OptionRules, rules_of
from quinductor_core.items.distractors.setting import Known, Setting
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, NEVER, Shape, Shapes, guessed_kind, shape_of
from quinductor_core.items.distractors.shelf import Found, lengths_of, related_of, shelf_of
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.items.distractors.space import Space, unit
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.distractors.wording import cased_as, plain_text

# So many of the document's phrases on either side of an answer are weighed, and so many of the best are looked at.
REACH, LOOKED_AT = 600, 16
IN_TEXT, TOPICAL, LENGTH = 0.18, 0.25, 0.16
# Past this likeness, a noun or an adjective more likely means the same than something else of its sort.
SYNONYM = {NAME: 0.85, ADJECTIVE: 0.5}
SYNONYM_OF_A_NOUN, UNKNOWN = 0.6, 0.35
MAX_LENGTH_RATIO = 2.5
# A slot's outlook is told by so many terms. A name or a being is offered so many beside its listed ones.
GLIMPSED, UNLISTED = 3, 4
# So many phrases tell what sort of text it is.
SAMPLE = 60
BEINGS = (Kind.PERSON, Kind.ANIMAL)


def _tempered(likeness: Vector, tag: str) -> Vector:
    most = np.float32(SYNONYM.get(tag, SYNONYM_OF_A_NOUN))
    return np.minimum(likeness, most - 2 * (likeness - most))


def _lacks_the_ending(shape: Shape, found: Found, own: str, rules: OptionRules) -> bool:
    """Tell whether a word is left as its lemma where the answer is inflected, or an adjective is declined otherwise."""
    if shape.bare or found.text[-1:] == own[-1:] or "Case" not in rules.agreement:
        return False
    return shape.tag == ADJECTIVE or (bool(found.group and shape.number) and found.text.casefold() == found.key)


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
        self.space = shelf.stock.space if shelf else Space.of_document(document)
        phrases = self._usage.phrases
        self._texts, self._vectors = list(map(plain_text, phrases)), self.space.of_phrases(phrases)
        numbers: dict[Shape, int] = {}
        self._shape_of = np.array(
            [numbers.setdefault(shape_of(one, self._rules), len(numbers)) for one in phrases], np.intp
        )
        self._shapes, self._lengths = Shapes(list(numbers), self._rules), lengths_of(self._texts)
        self._topic = unit(self._vectors.sum(0))
        some = phrases[:: 1 + len(phrases) // SAMPLE]
        genre = {
            "the text is general": sum(one.general for one in some) / max(1, len(some)),
            "the text has names": sum(one.named for one in some) / max(1, len(some)),
            "the text has beings": sum(guessed_kind(one) in BEINGS for one in some) / max(1, len(some)),
            "the text is solid": self.space.solidity(self._topic),
        }
        self._known = Known(self._usage, self._rules, self._related, shelf, self.space, self._topic, genre)
        if shelf:
            self._priors = shelf.stock.priors + TOPICAL * (shelf.stock.vectors @ self._topic)
            self._priors[[shelf.numbers[key] for key in shelf.unfit]] = -NEVER
            self._priors[[shelf.numbers[key] for key in {one.key for one in phrases} & shelf.numbers.keys()]] += IN_TEXT

    def _in_the_text(self, setting: Setting) -> Iterator[Found]:
        phrases, slot, shape, length = self._usage.phrases, setting.slot, setting.shape, log(len(setting.text) + 4)
        middle = bisect_left(phrases, slot.part.place, key=lambda phrase: phrase.place)
        near = slice(max(0, middle - REACH), middle + REACH)
        costs, own = self._shapes.costs(shape, slot.needs)
        likeness = self._vectors[near] @ setting.vector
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

    def _in_the_stock(self, setting: Setting) -> Iterator[Found]:
        if not self._shelf:
            return
        stock, shapes, lengths, *_ = self._shelf
        shape, length = setting.shape, log(len(setting.text) + 4)
        costs, own = shapes.costs(shape, setting.slot.needs)
        likeness = stock.vectors @ setting.vector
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

    def _listed(self, setting: Setting, groups: Iterable[WordGroup]) -> Iterator[Found]:
        shape, shelf, nowhere = setting.shape, self._shelf, 0 * setting.vector
        for one in self._related.of(setting.entry, groups, shape, setting.slot.needs):
            number = shelf.numbers.get(one.key) if shelf else None
            likeness = float(shelf.stock.vectors[number] @ setting.vector) if shelf and number is not None else UNKNOWN
            yield Found(
                1 + likeness, cased_as(setting.text, one.text, self._rules.dotless_i), one.key,
                shape if one.lead is None else shape._replace(lead=one.lead), one.lead is not None,
                likeness, 0.01 * one.apart, nowhere, None, one.group,
            )  # fmt: skip

    def _by_sense(self, setting: Setting) -> Iterator[Found]:
        """Give the listed terms: an opposite, and then each family's, the one that suits the sense first."""
        groups = sorted(setting.entry.groups, key=lambda one: (one.how == FAMILY, -setting.fit(one)))
        return self._listed(setting, groups)

    def _unlisted(self, setting: Setting) -> Iterator[Found]:
        yield from merge(self._in_the_text(setting), self._in_the_stock(setting), key=lambda one: -one.score)

    def is_listed(self, part: Phrase, basic: bool = False) -> bool:
        """Tell whether a phrase is in one of the pack's lists, or in one of its `basic` ones."""
        return any(group.basic or not basic for group in self._related.entry(part).groups)

    def has_fellows(self, part: Phrase) -> bool:
        """Tell whether others of a phrase's sort are known without a list: it is a name or a being, or one of many."""
        being = guessed_kind(part) in BEINGS
        return part.named or being or len(self._usage.fellows.get(part.lemma, ())) > 2

    def shown(self, asked: Asked) -> Vector:
        """Give the vectors of the phrases that a question shows."""
        phrases = self._usage.phrases
        near = (bisect_left(phrases, asked.place + at, key=lambda one: one.place) for at in (0, 1))
        return self._vectors[[at for at in range(*near) if lemmas(phrases[at].core) <= asked.words]]

    def setting(self, asked: Asked, slot: Slot, shown: Vector) -> Setting:
        """Give what is needed to find terms for a slot."""
        return Setting(self._known, asked, slot, shown)

    def glimpse(self, setting: Setting) -> list[Found]:
        """Give the first few terms for a slot, with only the cheapest checks."""
        part, found = setting.slot.part, dict[str, Found]()
        for one in chain(self._by_sense(setting), self._unlisted(setting) if self.has_fellows(part) else ()):
            if setting.asked.said.isdisjoint(one.key.split()) and self._has_the_form(setting, one):
                found.setdefault(one.key, one)
            if len(found) == GLIMPSED:
                break
        return list(found.values())

    def options(self, setting: Setting, most: int) -> list[Option]:
        """Give some wrong options for a slot. The text and the stock are searched only where they may add to a list."""
        rivals, seen = Rivals(setting.asked, setting.slot.part), set[str]()
        found = list(islice(self._written(setting, self._by_sense(setting), rivals, seen), most))
        more = max(most - len(found), UNLISTED * self.has_fellows(setting.slot.part))
        others = self._unlisted(setting)
        if len(found) >= GLIMPSED and setting.shape.kind == Kind.PLACE:
            # A place of another list is of another sort, such as a country for a city.
            others = (one for one in others if self._related.kinship(setting.entry.key, one.key) != ANOTHER_LIST)
        found += islice(self._written(setting, others, rivals, seen), more)
        return [option._replace(context=setting.signs(one)) for one, option in found]

    def swaps(self, setting: Setting, most: int) -> list[Option]:
        """Give some terms that surely are no synonyms: those of the basic lists, and for a name the text's own."""
        part = setting.slot.part
        listed = self._listed(setting, (group for group in setting.entry.groups if group.basic))
        names = (one for one in self._in_the_text(setting) if one.shape.tag == NAME) if part.named else ()
        found = sorted(chain(names, listed), key=lambda one: -one.score)
        return [option for _, option in islice(self._written(setting, found, Rivals(setting.asked, part), set()), most)]

    def _has_the_form(self, setting: Setting, found: Found) -> bool:
        """Tell whether a term would not stand out by its length, its capital or its ending."""
        own, shape, length = setting.text, setting.shape, len(setting.slot.answer.text) + 4
        ratio = (length + len(found.text) - len(own)) / length
        capital = NAME not in (shape.tag, found.shape.tag) and own[:1].islower() and found.text.istitle()
        odd = capital or _lacks_the_ending(shape, found, own, self._rules)
        return 1 / MAX_LENGTH_RATIO <= ratio <= MAX_LENGTH_RATIO and not odd

    def _written(
        self, setting: Setting, terms: Iterable[Found], rivals: Rivals, seen: set[str]
    ) -> Iterator[tuple[Found, Option]]:
        slot, part = setting.slot, setting.slot.part
        for found in terms:
            if found.key in seen or not self._has_the_form(setting, found):
                continue
            key = found.key.split()
            head = found.phrase.lemma if found.phrase else part.lemma if part.lemma in key else max(key, key=len)
            if rivals.have(found.text, key, head):
                seen.add(found.key)
            elif text := slot.written(found.text, self._rules, found.shape.lead if found.own_lead else None):
                seen.add(found.key)
                yield found, Option(text, 0, frozenset(key) - part.content, term_signs(setting, found), found.vector)
