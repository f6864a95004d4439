"""Finds another subject of the text that can take a claim's subject's place, and of which the claim is not said."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from math import log1p
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import SAME_KIND, Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base, entity_of
from quinductor_core.analysis.terms import terms_of
from quinductor_core.analysis.vectors import Vector, cosine
from quinductor_core.items.draft import lemmas_of
from quinductor_core.items.types.definitions import Definitions
from quinductor_core.items.types.statement import Statement, spelt_out
from quinductor_core.items.types.statements import statements_of, verb_with_tense
from quinductor_core.trees.tree import Word, shared

# So many subjects on either side are weighed, and so many sentences are read for what is said of one.
REACH, LONGEST_SUBJECT = 40, 4
# A sentence about the peer that has this share of a claim's other terms may say the same of it.
SAID_TOO = 0.5
SHARED_ENDING = 5
# Two names that are so alike may be two spellings of one.
MISSPELT = 0.7

DEFINED, SORT, LISTED, NAME, CAST, VERB = (
    "another defined term", "another of its sort", "one that it is listed with", "another name",
    "another of the cast", "another with its verb",
)  # fmt: skip
_UNFIT = frozenset({Label.ANAPHOR, Label.POSSESSIVE, Label.VAGUE, Label.ASIDE, Label.NEGATION, Label.LIGHT})
_INSIDE = ("NOUN", "PROPN", "ADJ", "ADP", "DET", "X")
_LIVING = (Kind.PERSON, Kind.ANIMAL)


class Subject(NamedTuple):
    """A short noun `phrase`, and the head of a `clause` of the `sentence` at `place` that it is the subject of."""

    phrase: Stretch
    text: str
    key: str
    lemmas: frozenset[str]
    kind: str
    named: bool
    sentence: Sentence
    clause: Word
    place: int


class Peer(NamedTuple):
    """What can replace a subject, and the signs of how well."""

    text: str
    signs: dict[str, float]


def subject_words(sentence: Sentence, subject: Word) -> list[Word]:
    """Give a subject's phrase, without the particle that marks it and what is set off from it."""
    tree = sentence.tree
    outside = [
        one
        for one in tree.children(subject)
        if base(one) in ("case", "punct") or sentence.is_set_off(one) or one.id in sentence.bracketed
    ]
    gone = {word.id for one in outside for word in tree.subtree(one)}
    return [word for word in tree.subtree(subject) if word.id not in gone]


def _is_plain(phrase: Stretch) -> bool:
    sentence, head, words = phrase
    if head.upos not in ("NOUN", "PROPN") or words[-1].id - words[0].id != len(words) - 1 or words[0].upos == "ADP":
        return False
    if any(word.upos not in _INSIDE or sentence.labels[word.id] & _UNFIT or base(word) == "conj" for word in words):
        return False
    counted = any(word.upos == "DET" and "PronType=Art" not in word.features for word in words)
    return not counted and len(lemmas_of(words)) <= LONGEST_SUBJECT


def _vector(one: Subject) -> Vector | None:
    vectors = one.phrase.sentence.vectors
    return vectors.mean([one.phrase.head]) if vectors else None


def _feature(name: str, *words: Word) -> str:
    return next((one for word in words for one in sorted(word.features) if one.startswith(f"{name}=")), "")


def _of_the_noun(name: str, one: Subject) -> str:
    return _feature(name, *one.phrase.sentence.dependents(one.phrase.head, "det"), one.phrase.head)


def _agree(own: Subject, other: Subject, statement: Statement) -> bool:
    """Tell whether the other words of a statement fit another subject. The verb that each one has shows the most."""
    verbs = [verb_with_tense(one.sentence, one.clause) for one in (own, other)]
    for name in ("Number", "Person", "Gender"):
        if len({_feature(name, verb) for verb in verbs} - {""}) > 1:
            return False
    if len({_of_the_noun("Number", one) == "Number=Plur" for one in (own, other)}) > 1:
        return False
    if _of_the_noun("Case", other) not in ("", "Case=Nom") or _of_the_noun("Case", own) not in ("", "Case=Nom"):
        return False
    if not (own.named or other.named) and _of_the_noun("Definite", own) != _of_the_noun("Definite", other):
        return False
    # Where the tags say nothing of a verb, its ending may.
    if own.sentence.in_place and not verbs[0].features and verbs[0].form[-2:] != verbs[1].form[-2:]:
        return all(verb.upos == "AUX" for verb in verbs) or verbs[0].form[-1:] == verbs[1].form[-1:] > "\u2e80"
    sentence, head = statement.sentence, statement.head
    later = [word for word in statement.words if word.id > head.id or word.head != head.id]
    echoes = (word for word in later if sentence.labels[word.id] & {Label.ANAPHOR, Label.POSSESSIVE})
    echoed = any(sentence.in_place or any(one.startswith("Gender") for one in word.features) for word in echoes)
    gendered = _feature("Gender", head, *sentence.dependents(head, "aux", "cop", "xcomp", "conj"))
    if echoed or (gendered and (head.upos != "NOUN" or own.kind == Kind.PERSON)):
        genders = {_of_the_noun("Gender", one) or _feature("Gender", one.clause) for one in (own, other)}
        plural = _of_the_noun("Number", own) == "Number=Plur" and not gendered
        return len(genders) == 1 and (genders != {""} or plural or own.kind not in _LIVING)
    return True


def _spelt_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio() >= MISSPELT


def _are_of_a_sort(own: Subject, other: Subject) -> bool:
    """Tell whether two phrases have one noun, or two compounds one ending, with something else before it."""
    first, second = (one.phrase.head.lemma.lower() for one in (own, other))
    compounds = first[-SHARED_ENDING:] == second[-SHARED_ENDING:] and own.kind == other.kind != Kind.THING
    return (first == second and len(own.lemmas) == len(other.lemmas)) or compounds


class Peers:
    """A document's subjects, and what its sentences show about which of them are different things of one sort."""

    def __init__(self, document: AnalysedDocument) -> None:
        self._style, sentences = statements_of(document).style, document.sentences
        self._places = {sentence: place for place, sentence in enumerate(sentences)}
        self._terms = [terms_of(one, one.tree.words) | lemmas_of(one.tree.words) for one in sentences]
        self._defined = {one.term.head for one in document.derived(Definitions).defined if "appos" not in one.how}
        self._related: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self._subjects: list[Subject] = []
        for sentence in sentences:
            for word in sentence.tree.words:
                self._relate(sentence, word)
                own = word.deprel.startswith("nsubj") and word.id not in sentence.referents and not is_implied(word)
                if own and (subject := self._subject(sentence, word)):
                    self._subjects.append(subject)
        self._counts = Counter(one.key for one in self._subjects)
        vectors = [vector for one in self._subjects if (vector := _vector(one)) is not None]
        self._usual = sum(vectors) / max(1, len(vectors))

    def _relate(self, sentence: Sentence, word: Word) -> None:
        """Note what a word is listed with, what it is said to be, and what else takes part in its clause."""
        nouns = [one for one in sentence.tree.children(word) if one.upos in ("NOUN", "PROPN")]
        noun = [word] * (word.upos in ("NOUN", "PROPN"))
        # "Or" may bring in another word for the same thing.
        others = [one for one in nouns if base(one) == "conj" and sentence.marked(one, Label.ALTERNATIVE)]
        groups = {
            "listed": noun + [one for one in nouns if base(one) == "conj"],
            "same": noun + others + [one for one in nouns if base(one) in ("appos", "nsubj", "flat", "compound")],
            "apart": [] if noun else [one for one in nouns if base(one) in ("nsubj", "obj", "iobj", "obl")],
        }
        for name, group in groups.items():
            keys = [self._key(sentence, one) for one in group[:REACH]]
            self._related[name].update(product(keys, keys))

    @staticmethod
    def _key(sentence: Sentence, word: Word) -> str:
        return (entity_of(sentence, word) or shared(word.lemma.lower())).partition("/")[0]

    def _subject(self, sentence: Sentence, word: Word) -> Subject | None:
        referent = sentence.referents.get(word.id)
        if referent and referent.sort != "description":
            phrase = referent.mention
        else:
            phrase = Stretch(sentence, word, tuple(subject_words(sentence, word)))
        if not (phrase and phrase.words and _is_plain(phrase)):
            return None
        text = spelt_out(Statement(phrase.sentence, phrase.head, phrase.words), self._style).text
        kind, named = kind_of(phrase.sentence.labels, phrase.head), phrase.head.upos == "PROPN"
        return Subject(
            phrase, text, self._key(phrase.sentence, phrase.head), lemmas_of(phrase.words), SAME_KIND.get(kind, kind),
            named, sentence, sentence.tree.words[word.head - 1], self._places[sentence],
        )  # fmt: skip

    def _kinships(self, own: Subject, other: Subject) -> list[str]:
        """Say in which ways the text sets two subjects side by side, the surest first."""
        keys, alike = (own.key, other.key), own.kind == other.kind
        recur = min(self._counts[own.key], self._counts[other.key]) > 1
        living = own.kind in _LIVING and other.kind in _LIVING
        verb = own.clause.lemma == other.clause.lemma and not own.sentence.has(own.clause, Label.LIGHT)
        # "The man" may be any of the people that have a name, but a fox is no crow.
        apart = (own.named == other.named and keys in self._related["apart"]) or own.kind == other.kind == Kind.ANIMAL
        tests = {
            DEFINED: alike and own.named == other.named and {own.phrase.head, other.phrase.head} <= self._defined,
            SORT: not (own.named or other.named) and _are_of_a_sort(own, other),
            LISTED: own.key != other.key and keys in self._related["listed"] and own.named == other.named,
            NAME: own.named and other.named and (alike or living) and (self._counts[other.key] > 1 or verb or living),
            CAST: living
            and recur
            and own.key != other.key
            and apart
            and _of_the_noun("Definite", other) != "Definite=Ind",
            VERB: verb and alike and own.named == other.named and abs(own.place - other.place) <= 3,
        }
        return [name for name, holds in tests.items() if holds]

    def _may_be_one(self, own: Subject, other: Subject) -> bool:
        short, long = sorted((own.text.casefold(), other.text.casefold()), key=len)
        within = short in long or own.lemmas <= other.lemmas or other.lemmas <= own.lemmas
        if own.named or other.named:
            within = within or own.key == other.key or bool(own.lemmas & other.lemmas)
            within = within or _spelt_alike(short, long)
        return within or (own.key != other.key and (own.key, other.key) in self._related["same"])

    def _is_said_of(self, other: Subject, own: Subject, said: frozenset[str]) -> bool:
        """Tell whether a sentence near a claim has the peer with much of what the claim says."""
        marks = other.lemmas - own.lemmas if own.key == other.key else {other.key}
        near = range(max(0, own.place - REACH), min(len(self._terms), own.place + REACH))
        rivals = (self._terms[place] for place in near if place != own.place or other.place != place)
        return any(marks <= terms and len(said & terms) >= SAID_TOO * len(said) for terms in rivals)

    def of(self, statement: Statement) -> Iterator[Peer]:
        """Give what could replace a statement's subject and make it false, the best first."""
        sentence, word = statement.sentence, statement.subject
        if word is None or not (own := self._subject(sentence, word)):
            return
        shown = lemmas_of(statement.words)
        said, middle = shown - own.lemmas, bisect_left(self._subjects, own.place, key=lambda one: one.place)
        near: Sequence[Subject] = self._subjects[max(0, middle - REACH) : middle + REACH]
        kin = [(ways, one) for one in near if (ways := self._kinships(own, one)) and not self._may_be_one(own, one)]
        done = terms_of(sentence, statement.words) - {own.key}
        for ways, other in sorted(kin, key=lambda one: (-len(one[0]), abs(one[1].place - own.place))):
            present = (other.lemmas - own.lemmas) & shown or other.text.casefold() in statement.text.casefold()
            present = present or any(
                _spelt_alike(one.form, other.text) for one in statement.words if one.upos == "PROPN"
            )
            if other.key in done or present or not _agree(own, other, statement):
                continue
            done.add(other.key)
            if not self._is_said_of(other, own, said):
                yield Peer(other.text, self._signs(own, other, ways))

    def _likeness(self, *subjects: Subject) -> float:
        """Say how alike two subjects' nouns are, beyond what all the subjects of the text share."""
        vectors = [own - self._usual for one in subjects if (own := _vector(one)) is not None]
        return cosine(*vectors) if len(vectors) == len(subjects) else 0

    def _signs(self, own: Subject, other: Subject, ways: list[str]) -> dict[str, float]:
        return {f"swap of the subject for {way}": 1.0 for way in ways} | {
            "swap of the subject": 1,
            "peer's distance": log1p(abs(own.place - other.place)),
            "peer's uses as a subject": log1p(self._counts[other.key]),
            "peer is of another kind": own.kind != other.kind,
            "peer is shown to be another": (own.key, other.key) in self._related["apart"],
            "peer's likeness": self._likeness(own, other),
        }
