"""How a term suits its setting: the words around its slot, the question and the text."""

from collections.abc import Mapping
from functools import cached_property
from math import log1p
from typing import NamedTuple

import numpy as np

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.lists import WordGroup
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.related import Related
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import NAME, NOUN, shape_of
from quinductor_core.items.distractors.shelf import Found, Shelf
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.items.distractors.space import Space, encoded, unit
from quinductor_core.items.distractors.usage import REACH, Usage
from quinductor_core.items.distractors.wording import plain_text
from quinductor_core.trees.tree import Word

# What an option and its family are compared with.
_DIRECTIONS = ("the part", "the topic", "the question", "the governor", "the words bound to the part")


class Known(NamedTuple):
    """What a document and its pack know. `topic` is the direction of all its phrases, and `genre` its own signs."""

    usage: Usage
    rules: OptionRules
    related: Related
    shelf: Shelf | None
    space: Space
    topic: Vector
    genre: Mapping[str, float]


def _sureness(phrase: Phrase) -> float:
    return min(phrase.sentence.vectors.sureness(phrase.body)) if phrase.sentence.vectors else 1


def _bound_to(part: Phrase) -> list[Word]:
    """Give the words that stay and make a term with a part: the noun that it describes, and those that describe it."""
    above = [part.governor] if base(part.top) in ("amod", "nmod", "compound", "flat") else []
    below = part.sentence.dependents(part.head, "amod", "nmod", "compound", "flat", "appos")
    return [word for word in (*above, *below) if word not in part.body and word.upos in CONTENT_TAGS]


class Setting:
    """A slot, and its part's `text`, `shape`, `vector` and `entry`. `shown` has the question's vectors."""

    def __init__(self, known: Known, asked: Asked, slot: Slot, shown: Vector) -> None:
        self.known, self.asked, self.slot, part = known, asked, slot, slot.part
        self.text, self.shape, self.entry = plain_text(part), shape_of(part, known.rules), known.related.entry(part)
        self._bound, vectors = _bound_to(part), part.sentence.vectors
        around = [vectors.mean(words) if vectors else encoded(part) for words in ([part.governor], self._bound)]
        self.vector, self._governor, bound = known.space.placed([encoded(part), *around])
        question = unit(shown.sum(0))
        self._directions = np.array(
            [self.vector, known.topic, question, self._governor, bound * bool(self._bound), *shown]
        )
        self._families: dict[WordGroup, dict[str, float]] = {}

    def _likenesses(self, whose: str, vector: Vector) -> dict[str, float]:
        values = (self._directions @ vector).tolist()
        own = {f"{whose} is like {name}": value for name, value in zip(_DIRECTIONS, values, strict=False)}
        return own | {f"{whose} is like a phrase of the question": max(values[len(_DIRECTIONS) :], default=0)}

    @cached_property
    def solidity(self) -> float:
        """How surely the part is a thing that can be touched."""
        return self.known.space.solidity(self.vector) if self.shape.tag == NOUN else 0

    @cached_property
    def own_signs(self) -> dict[str, float]:
        """How well the slot takes any other word. A word of a fixed term, or the text's subject, takes few."""
        (usage, rules, _, shelf, *_), part, shape, bound = self.known, self.slot.part, self.shape, self._bound
        lemmas, places = {folded(word.lemma) for word in bound}, usage.mentions.get(part.lemma, [])[:REACH]
        number = shelf.numbers.get(part.key) if shelf else None
        likenesses = self._likenesses("the part", self.vector)
        del likenesses["the part is like the part"]
        return {
            **likenesses,
            **self.known.genre,
            "the part has its usual sense": float(shelf.stock.vectors[number] @ self.vector) - 0.7
            if shelf and number is not None
            else 0,
            "the part's letters": log1p(len(self.text.encode())),
            "the part has a marker": bool(part.signs),
            "a bare singular": shape.tag == NOUN and not (shape.article or shape.number),
            "under a verb": part.governor.upos == "VERB",
            "under a light verb": part.sentence.has(part.governor, Label.LIGHT),
            "its governor is often mentioned": log1p(len(usage.mentions.get(folded(part.governor.lemma), ()))),
            "the part is mentioned earlier": bool(places) and places[0] < part.place,
            "solid": self.solidity,
            "leaves a complement": bool(shape.open),
            "the part is inflected": not shape.bare,
            "the part has a case": "Case" in rules.agreement and not shape.bare,
            "the part's kind is sure": "Sure=Yes" in part.head.features,
            "the part's parse is sure": _sureness(part),
            "words bound to the part": len(bound),
            "the part is bound to a name": any(word.upos == NAME for word in bound),
            "the part is often bound so": log1p(max(0, sum(bool(lemmas & usage.said[at]) for at in places) - 1)),
            "the part is not in the stock": number is None,
            "the part is rare": -float(shelf.stock.priors[number]) if shelf and number is not None else 0,
            "the part's words": log1p(len(part.body)),
            "the part's lists": log1p(len(self.entry.groups)),
            "the part's fellows": log1p(len(usage.fellows.get(part.lemma, ()))),
            "its gender is bound": self.slot.needs.gender and bool(shape.gender),
            "no stock": shelf is None,
        } | {f"the part is a {kind}": shape.kind == kind for kind in (Kind.PERSON, Kind.ANIMAL, Kind.PLACE, Kind.GROUP)}

    def family_signs(self, group: WordGroup) -> dict[str, float]:
        """Tell how well one of the part's families suits the sense that it has here."""
        if group not in self._families:
            shelf, own, mentions = self.known.shelf, self.entry.key, self.known.usage.mentions
            self._families[group] = signs = {
                "its family in the text": log1p(sum(key in mentions for key in group.keys if key != own)),
                "its family in the sentence": any(key in self.asked.said for key in group.keys if key != own),
                "its family's length": log1p(len(group.keys)),
                "of a basic family": group.basic,
                "its family is loose": group.looseness,
            }
            if shelf and (centre := shelf.families.centre(group, own)).known:
                signs |= self._likenesses("its family", centre.vector)
                if (number := shelf.numbers.get(own)) is not None:
                    turn = self.vector - shelf.stock.vectors[number]
                    signs["this use is liker its family than most"] = float(centre.vector @ turn)
                signs |= {"its family is known": log1p(centre.known), "its family is tight": centre.tightness}
        return self._families[group]

    def fit(self, group: WordGroup) -> float:
        """Give a rough score for one of the part's families."""
        signs = self.family_signs(group)
        sense = signs.get("its family is like the part", 0.3) + 0.5 * signs.get("its family is like the topic", 0)
        return sense + 0.15 * signs["its family in the text"] - 0.1 * group.looseness

    def _in_the_text(self, phrase: Phrase) -> dict[str, float]:
        part, vectors = self.slot.part, phrase.sentence.vectors
        governor = self.known.space.placed([vectors.mean([phrase.governor])])[0] if vectors else 0 * self.vector
        return {
            "its parse is sure": _sureness(phrase),
            "its kind is sure": "Sure=Yes" in phrase.head.features,
            "under a like word": float(governor @ self._governor),
            "with the same marker": bool(part.signs) and phrase.signs == part.signs,
            "far away": log1p(abs(phrase.place - part.place)),
            "has more below it": bool(phrase.dependents("nmod", "conj", "appos")),
            "has other tags": [word.upos for word in phrase.body] != [word.upos for word in part.body],
        }

    def first_signs(self, found: Found) -> dict[str, float]:
        """Give what is known of a term before it is written into the answer."""
        (usage, rules, related, shelf, *_), group = self.known, found.group
        inflected = found.text.casefold() != found.key
        guessed = bool(group and inflected and shelf and found.text not in shelf.forms)
        return {
            **(self.family_signs(group) if group else {}),
            "a guessed form": guessed,
            "a guessed case": guessed and "Case" in rules.agreement,
            "a lemma for an inflected form": not inflected and not self.shape.bare,
            "another ending": found.text[-1:] != self.text[-1:] and not self.shape.bare,
            "its own article": found.own_lead,
            "mentions": log1p(len(usage.mentions.get(found.phrase.lemma if found.phrase else found.key, ()))),
            "lists in common": log1p(sum(one in self.entry.groups for one in related.groups(found.key))),
            "far down its list": found.cost * 10 * bool(group),
        }

    def signs(self, found: Found) -> dict[str, float]:
        """Give what is known of a term here, beyond the signs that found it."""
        (_, _, related, shelf, space, *_), shape, group = self.known, self.shape, found.group
        number, theirs = shelf.numbers.get(found.key) if shelf else None, found.vector
        if shelf and group:
            known = number is not None
            theirs = shelf.stock.vectors[number] if known else shelf.families.centre(group, self.entry.key).vector
        kinship = related.kinship(self.entry.key, found.key) + ", a name" * (shape.tag == NAME)
        return {
            **self.first_signs(found),
            **(self._in_the_text(found.phrase) if found.phrase else {}),
            **self._likenesses("it", theirs),
            kinship: not group,
            "it is solid": space.solidity(theirs) if shape.tag == NOUN else 0,
            "not in the stock": number is None,
            "rare": -float(shelf.stock.priors[number]) if shelf and number is not None else 0,
            "another capital": found.text[:1].isupper() != self.text[:1].isupper(),
            "another article": shape.article != found.shape.article,
            "another number": shape.number != found.shape.number,
            "another gender": shape.gender != found.shape.gender,
            "another case": shape.case != found.shape.case,
            "lacks its complement": bool(found.shape.open) and not group,
        }
