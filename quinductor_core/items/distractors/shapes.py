"""The grammatical form of a phrase, and what it costs to put a phrase of one form in the place of another."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.sentence import base
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.phrases import Phrase, feature, folded
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.trees.marks import APOSTROPHES
from quinductor_core.trees.tree import Word

NEVER = 9.0
NOUN, NAME, ADJECTIVE = "NOUN", "PROPN", "ADJ"
YES, PLURAL = "yes", "Plur"
_GUESSED = (Kind.PERSON, Kind.GROUP, Kind.ANIMAL, Kind.PLACE, Kind.TIME)


class Shape(NamedTuple):
    """What tells where a phrase can stand. A field that does not apply is "".

    `case` has the other features that must agree too. `bare` says that the head is its lemma. `lead` is the article as
    written, and `marker` the adposition of a place or a time, which chooses its own. `open` says that a complement was
    left behind, as in "lack (of rain)".
    """

    tag: str
    kind: str
    case: str
    bare: str
    gender: str
    number: str
    article: str
    lead: str
    marker: str
    open: str
    described: str
    full: str
    script: str
    ending: str


class Needs(NamedTuple):
    """What a place asks for beyond its own phrase's shape: its gender, its number, and its article as it stands."""

    gender: bool
    number: bool
    article: bool


def _agreeing(phrase: Phrase, name: str, rules: OptionRules) -> str:
    """Give a feature of the head, or of a word that agrees with it. An article shows it more surely than its noun."""
    if name not in rules.agreement:
        return ""
    sentence, head = phrase.sentence, phrase.head
    words = [*sentence.dependents(head, "det"), head, *sentence.dependents(head, "amod")]
    if phrase.tag == ADJECTIVE and base(head) == "amod":
        noun = sentence.tree.words[head.head - 1]
        words += [*sentence.dependents(noun, "det"), noun]
    return next(filter(None, (feature(word, name) for word in words)), "")


def articles(phrase: Phrase) -> list[Word]:
    """Give the articles of a phrase's head, whether they are in the phrase or not."""
    return [word for word in phrase.sentence.dependents(phrase.head, "det") if "PronType=Art" in word.features]


def _article(phrase: Phrase) -> str:
    found = phrase.sentence.tree.children(phrase.head)
    if own := articles(phrase):
        return feature(own[0], "Definite") or "Def"
    others = [one for one in found if one.id < phrase.head.id and (one.upos in ("DET", "NUM") or "poss" in one.deprel)]
    return "" if not others or phrase.tag != NOUN else "Own" if others[0] in phrase.body else "Other"


def guessed_kind(phrase: Phrase) -> str:
    """Give what a phrase stands for, whatever word its sentence would ask for it with."""
    guess = feature(phrase.head, "Guess") or phrase.kind
    return "" if phrase.tag == ADJECTIVE else guess if guess in _GUESSED else Kind.THING


def shape_of(phrase: Phrase, rules: OptionRules) -> Shape:
    """Give a phrase's shape."""
    sentence, head, tag, kind = phrase.sentence, phrase.head, phrase.tag, guessed_kind(phrase)
    form, own = folded(head.form), articles(phrase)
    others = (feature(head, name) for name in rules.agreement if name not in ("Case", "Gender", "Number"))
    marks = (str(at) for at, pattern in enumerate(rules.alike) if pattern.fullmatch(form))
    bare, number = form == phrase.lemma, _agreeing(phrase, "Number", rules)
    lead = own[0].form.lower() if own and own[0].id < head.id else ""
    chooses = kind == Kind.TIME or (kind == Kind.PLACE and tag == NAME)
    complements = sentence.dependents(head, "nmod", "acl") if tag == NOUN else []
    degree = feature(head, "Degree").replace("Pos", "")
    ending = form[-2:] * (len(rules.agreement) > 1) if tag == ADJECTIVE else form[-1:] * (not bare)
    return Shape(
        tag=tag,
        kind=kind,
        case=_agreeing(phrase, "Case", rules) + "|" + "".join((*others, *marks, degree)),
        bare=YES * bare,
        gender=_agreeing(phrase, "Gender", rules),
        number=PLURAL if number == PLURAL else "",
        article=_article(phrase),
        lead=lead + " " * (lead[-1:] not in ("", *APOSTROPHES)),
        marker=" ".join(phrase.signs) * chooses,
        open=YES * any(word not in phrase.words for word in complements),
        described=YES * bool(phrase.dependents("amod")),
        full=YES * (tag == NAME and len(phrase.body) > 1),
        script=unicodedata.name(head.form[:1] or " ", "").partition(" ")[0] * (tag == NAME) + YES * head.form.isupper(),
        ending=ending,
    )


class Shapes:
    """Some different shapes, which are all weighed at once."""

    def __init__(self, shapes: Sequence[Shape], rules: OptionRules) -> None:
        self.all, self._rules = shapes, rules
        self._codes: dict[str, int] = {"": 0}
        rows = [
            [self._codes.setdefault(one, len(self._codes)) for one in (*shape, *shape.case.split("|"))]
            for shape in shapes
        ]
        columns = np.array(rows, dtype=np.int32).reshape(-1, len(Shape._fields) + 2).T.copy()
        self._columns = dict(zip((*Shape._fields, "Case", "rest"), columns, strict=True))
        self._costs: dict[tuple[Shape, Needs], tuple[Vector, NDArray[np.bool_]]] = {}

    def _is(self, field: str, value: str) -> NDArray[np.bool_]:
        same: NDArray[np.bool_] = self._columns[field] == self._codes.get(value, -1)
        return same

    def costs(self, place: Shape, needs: Needs) -> tuple[Vector, NDArray[np.bool_]]:
        """Give each shape's cost in a place, and whether it must bring its own article there."""
        if (place, needs) not in self._costs:
            self._costs[place, needs] = self._weighed(place, needs)
        return self._costs[place, needs]

    def _weighed(self, place: Shape, needs: Needs) -> tuple[Vector, NDArray[np.bool_]]:
        has = self._is
        same = Shape._make(has(field, value) for field, value in zip(Shape._fields, place, strict=True))._asdict()
        case, _, rest = place.case.partition("|")
        named, plural = has("tag", NAME) | (place.tag == NAME), place.number == PLURAL
        gender = same["gender"] | (plural and "Case" in self._rules.agreement and bool(place.lead))
        gender |= has("gender", "") & has("tag", NAME) & (not place.article)
        article = same["article"] | (~named & (place.article in ("Def", "Other")))
        own = (~gender & bool(place.lead)) | (
            ~same["article"] & (named | has("article", "Own") | (place.article == "Own"))
        )
        own &= ~has("lead", "") | bool(place.article)
        # Where the article shows the case, or nothing does, a lemma can stand for any.
        unmarked = (
            has("bare", YES)
            & bool(place.bare)
            & has("described", "")
            & (bool(place.lead) | has("Case", "") | (not case))
        )
        declined = has("described", YES) & ("Case" in self._rules.agreement)
        inflected = place.tag == ADJECTIVE and place.case != "|"
        never = (
            ~has("rest", rest)
            | ~(has("Case", case) | (unmarked & (~own | has("lead", ""))))
            | ((place.tag == ADJECTIVE) != has("tag", ADJECTIVE))
            | (~gender & needs.gender)
            | (own & needs.article)
            | (own & ~named & ~same["article"] & has("article", "") & bool(place.lead))
            | (own & has("article", "Other") & bool(place.article))
            | (~same["number"] & (needs.number or bool(place.lead)))
            | (declined & ~own & ~same["article"])
            | (~same["kind"] & (has("kind", Kind.PERSON) | (place.kind == Kind.PERSON)))
            | (~same["kind"] & named & (place.kind != Kind.THING))
            | (~same["ending"] & inflected & ~(same["gender"] & has("Case", case) & (not place.lead)))
        )
        costs = (
            (NEVER, never),
            (0.12, ~same["kind"]),
            (0.22, ~same["tag"]),
            (0.12, ~same["number"]),
            (0.06 if plural else 0.25, ~article & ~own),
            (0.04, own),
            (0.1, own & ~named & ~same["article"]),
            (0.15, ~same["marker"] & bool(place.marker)),
            (0.04 if place.open else 0.1, ~same["open"]),
            (0.04, ~same["described"]),
            (0.2, ~same["full"] & (place.kind == Kind.PERSON)),
            (0.3, ~same["script"] & same["tag"]),
            (0.06, ~same["ending"] & ("Case" in self._rules.agreement)),
        )
        return sum((np.float32(cost) * holds for cost, holds in costs), np.zeros(len(self.all), np.float32)), own
