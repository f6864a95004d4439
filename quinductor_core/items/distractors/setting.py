"""How a term suits its setting: the words around its slot, the question and the text."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.related import Related
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import NAME, NOUN, Shape
from quinductor_core.items.distractors.shelf import Found, Shelf
from quinductor_core.items.distractors.slots import WHOLE, Slot
from quinductor_core.items.distractors.space import Space
from quinductor_core.items.distractors.usage import REACH, Usage
from quinductor_core.items.distractors.wording import plain_text
from quinductor_core.trees.tree import Word


class Known(NamedTuple):
    """What a document and its pack know. `topic` is the direction of all its phrases."""

    usage: Usage
    rules: OptionRules
    related: Related
    shelf: Shelf | None
    space: Space
    topic: Vector


def _sureness(phrase: Phrase) -> float:
    return min(phrase.sentence.vectors.sureness(phrase.body)) if phrase.sentence.vectors else 1


def _bound_to(part: Phrase) -> list[Word]:
    """Give the words that stay and make a term with a part: the noun that it describes, and those that describe it."""
    above = [part.governor] if base(part.top) in ("amod", "nmod", "compound", "flat") else []
    below = part.sentence.dependents(part.head, "amod", "nmod", "compound", "flat", "appos")
    return [word for word in (*above, *below) if word not in part.body and word.upos in CONTENT_TAGS]


class Setting:
    """A slot, whose part has a `shape` and a `vector`. `question` is the direction of what is asked."""

    def __init__(self, known: Known, slot: Slot, shape: Shape, vector: Vector, question: Vector) -> None:
        self._known, self._part, self._shape, self._vector, self._question = known, slot.part, shape, vector, question
        part, bound = slot.part, _bound_to(slot.part)
        self._text, self._listed = plain_text(part), known.related.listed_as(part)[1]
        self._bound = self._placed(part, bound)
        self._governor = self._placed(part, [part.governor])
        self._whole_gap = any(slot.around) and slot.how == WHOLE
        self._own = self._own_signs(bound)

    def _placed(self, phrase: Phrase, words: Sequence[Word]) -> Vector:
        vectors = phrase.sentence.vectors
        placed: Vector = self._known.space.placed([vectors.mean(words)])[0] if vectors and words else 0 * self._vector
        return placed

    def _own_signs(self, bound: list[Word]) -> dict[str, float]:
        """Tell how well a slot takes any other word. A word of a fixed term, or the text's subject, takes few."""
        (usage, rules, related, shelf, space, topic), part, vector = self._known, self._part, self._vector
        lemmas, places = {folded(word.lemma) for word in bound}, usage.mentions.get(part.lemma, [])[:REACH]
        number = shelf.numbers.get(part.key) if shelf else None
        fellows = related.fellows(self._listed)
        return {
            "solid": space.solidity(vector) * (self._shape.tag == NOUN),
            "leaves a complement": bool(self._shape.open),
            "the part is inflected": not self._shape.bare,
            "the part has a case": "Case" in rules.agreement and not self._shape.bare,
            "the part's kind is sure": "Sure=Yes" in part.head.features,
            "the part's parse is sure": _sureness(part),
            "the part's topic": float(vector @ topic),
            "the part is like the question": float(vector @ self._question),
            "the part is like its governor": float(vector @ self._governor),
            "the part is like the words bound to it": float(vector @ self._bound),
            "words bound to the part": len(bound),
            "the part is bound to a name": any(word.upos == NAME for word in bound),
            "the part is often bound so": log1p(max(0, sum(bool(lemmas & usage.said[at]) for at in places) - 1)),
            "the part is not in the stock": number is None,
            "the part is rare": -float(shelf.stock.priors[number]) if shelf and number is not None else 0,
            "the part's words": log1p(len(part.body)),
            "its list's length": log1p(len(fellows)),
            "its list in the text": log1p(sum(key in usage.mentions for key in fellows)),
            "no stock": shelf is None,
        } | {f"the part is a {kind}": self._shape.kind == kind for kind in (Kind.PERSON, Kind.ANIMAL, Kind.PLACE)}

    def _in_the_text(self, phrase: Phrase) -> dict[str, float]:
        part = self._part
        return {
            "its parse is sure": _sureness(phrase),
            "its kind is sure": "Sure=Yes" in phrase.head.features,
            "under a like word": float(self._placed(phrase, [phrase.governor]) @ self._governor),
            "with the same marker": bool(part.signs) and phrase.signs == part.signs,
            "far away": log1p(abs(phrase.place - part.place)),
            "has more below it": bool(phrase.dependents("nmod", "conj", "appos")),
            "has other tags": [word.upos for word in phrase.body] != [word.upos for word in part.body],
        }

    def signs(self, found: Found) -> dict[str, float]:
        """Give what is known of a term here, beyond the signs that found it."""
        (usage, rules, related, shelf, space, topic), shape, vector = self._known, self._shape, self._vector
        number = shelf.numbers.get(found.key) if shelf else None
        listed = shelf.families.vector_of(found.key) if shelf and found.related else None
        theirs, inflected = found.vector if listed is None else listed, found.text.casefold() != found.key
        attested = not (found.related and inflected and shelf and found.text not in shelf.forms)
        kinship = related.kinship(self._listed, found.key) + ", a name" * (shape.tag == NAME)
        return {
            **self._own,
            **(self._in_the_text(found.phrase) if found.phrase else {}),
            **(shelf.families.signs(vector, self._listed, found.key) if shelf else {}),
            kinship: not found.related,
            "topic": float(theirs @ topic),
            "likeness to the question": float(theirs @ self._question),
            "less like the question": max(0, float((vector - theirs) @ self._question)),
            "like the governor": float(theirs @ self._governor),
            "like the words bound to the part": float(theirs @ self._bound),
            "it is solid": space.solidity(theirs) * (shape.tag == NOUN),
            "not in the stock": number is None,
            "rare": -float(shelf.stock.priors[number]) if shelf and number is not None else 0,
            "a guessed form": not attested,
            "a guessed case": not attested and "Case" in rules.agreement,
            "a lemma for an inflected form": bool(not inflected and not shape.bare),
            "another ending": bool(found.text[-1:] != self._text[-1:] and not shape.bare),
            "another capital": found.text[:1].isupper() != self._text[:1].isupper(),
            "its own article": found.own_lead,
            "another article": shape.article != found.shape.article,
            "another number": shape.number != found.shape.number,
            "another gender": shape.gender != found.shape.gender,
            "another case": shape.case != found.shape.case,
            "lacks its complement": bool(found.shape.open) and not found.related,
            "mentions": log1p(len(usage.mentions.get(found.phrase.lemma if found.phrase else found.key, ()))),
            "of a loose family": found.loose,
            "of a loose family, in a gap": found.loose and self._whole_gap,
            "far down its list": found.cost * 10 * bool(found.related),
        }
