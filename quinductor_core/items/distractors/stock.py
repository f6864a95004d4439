"""A document's phrases, and what it says about which of them go together."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.sentence import MAX_SENTENCE_WORDS, Sentence, base
from quinductor_core.items.distractors.finding import is_tidy, phrases, stands_alone
from quinductor_core.items.distractors.phrases import Phrase, Sort, feature, folded, lemmas
from quinductor_core.trees.tree import Word

# So many phrases on either side of an answer are weighed. It keeps the work linear in the document's length.
REACH = 60
# A topic is the subject of so many sentences, or of one of the first few.
TOPICAL, OPENING = 4, 2

Statement = tuple[str, str, str]


def arguments(sentence: Sentence, governor: Word) -> list[Word]:
    """Give the subject and objects of a statement. A subject may be shared, or be the noun that it describes."""
    own = sentence.dependents(governor, "nsubj", "obj", "iobj", "obl")
    above = sentence.tree.parent(governor)
    if above and base(governor) in ("acl", "appos"):
        return [*own, above]
    if above and base(governor) in ("conj", "xcomp") and not sentence.dependents(governor, "nsubj"):
        return [*own, *sentence.dependents(above, "nsubj")]
    return own


def statements(phrase: Phrase) -> list[Statement]:
    """Name what a phrase takes part in: a predicate, its role there, and each other party. "" is an unknown party."""
    sentence, governor = phrase.sentence, phrase.governor
    others = [word for word in arguments(sentence, governor) if word is not phrase.top]
    if phrase.role == "predicate":
        others = [governor] if phrase.top.deprel == "appos" else [one for one in others if base(one) != "obl"]
    names = [part for word in others for part in (word, *sentence.dependents(word, "flat"))]
    parties = ["" if word.upos == "PRON" else folded(word.lemma) for word in names] or [""]
    return [("" if phrase.role == "predicate" else folded(governor.lemma), phrase.role, party) for party in parties]


def _equated(phrase: Phrase) -> Iterator[Word]:
    """Give the words that a phrase's sentence equates it with, and the other parts of a name."""
    sentence, head = phrase.sentence, phrase.head
    above = sentence.tree.parent(head)
    if phrase.role == "predicate":
        yield from sentence.dependents(phrase.top, "nsubj")
    glossed = head.id in sentence.bracketed and above and above.id not in sentence.bracketed
    if above and (base(head) == "appos" or glossed):
        yield above
    yield from phrase.dependents("flat")


class Stock:
    """The sentences of a document, and what they show about their lemmas.

    `same` has those that are equated, `fellows` those that are coordinated, `parties` those that take part in a
    statement, `uses` each one's verbs and adjectives, and `subjects` the sentences that are about a name or
    a class. `fuses` says that adpositions fuse with articles here, `declines` that nouns have cases beyond a genitive,
    and `has_plurals` that they show their number.
    """

    def __init__(self, document: AnalysedDocument) -> None:
        self.sentences, endings = document.sentences, document.pack.manifest.endings
        self.said = [lemmas(sentence.tree.words) for sentence in self.sentences]
        self.names = frozenset(map(folded, document.annotations.get("names", ())))
        self.mentions: dict[str, set[int]] = defaultdict(set)
        for place, said in enumerate(self.said):
            for lemma in said:
                self.mentions[lemma].add(place)
        self.same: dict[str, set[str]] = defaultdict(set)
        self.fellows: dict[str, set[str]] = defaultdict(set)
        self.parties: dict[Statement, set[str]] = defaultdict(set)
        self.uses: dict[str, set[tuple[str, str, tuple[str, ...]]]] = defaultdict(set)
        self.subjects: dict[str, set[int]] = defaultdict(set)
        self._sorted: dict[Sort, list[Phrase]] = defaultdict(list)
        self.fuses = any(
            tree.words[first - 1].upos == "ADP"
            for tree in (sentence.tree for sentence in self.sentences)
            for first, _ in tree.multiword
        )
        nouns = [word for sentence in self.sentences for word in sentence.tree.words if word.upos == "NOUN"]
        self.has_plurals = any(feature(word, "Number") for word in nouns)
        self.declines = len({feature(word, "Case") for word in nouns} - {""}) > 2
        for place, sentence in enumerate(self.sentences):
            for phrase in phrases(sentence, place, endings) if len(sentence.tree.words) <= MAX_SENTENCE_WORDS else ():
                self._add(phrase)

    def _add(self, phrase: Phrase) -> None:
        if stands_alone(phrase) and is_tidy(phrase):
            self._sorted[phrase.sort].append(phrase)
        for statement in statements(phrase):
            self.parties[statement].add(phrase.lemma)
        if not phrase.is_clause:
            self._note(phrase)

    def _note(self, phrase: Phrase) -> None:
        sentence = phrase.sentence
        if phrase.role == "nsubj" and (phrase.general or phrase.named):
            self.subjects[phrase.lemma].add(phrase.place)
        for word in _equated(phrase):
            if word.upos != "PRON":
                for one in (word, *sentence.dependents(word, "flat")):
                    for own in (phrase.head, *phrase.dependents("flat")):
                        self.same[folded(own.lemma)].add(folded(one.lemma))
                        self.same[folded(one.lemma)].add(folded(own.lemma))
        for word in (phrase.top, *sentence.dependents(phrase.top, "conj")):
            self.fellows[phrase.lemma].add(folded(word.lemma))
        if phrase.role != "predicate":
            self.uses[phrase.lemma].add((folded(phrase.governor.lemma), phrase.role, phrase.signs))
        for word in phrase.dependents("amod"):
            self.uses[phrase.lemma].add((folded(word.lemma), word.deprel, ()))

    def is_topic(self, phrase: Phrase) -> bool:
        """Tell whether the text opens with a noun, or keeps making statements about it."""
        places = self.subjects.get(phrase.lemma, set())
        return len(places) >= TOPICAL or min(places, default=OPENING) < OPENING

    def together(self, one: str, other: str) -> bool:
        """Tell whether two lemmas ever share a sentence."""
        return not self.mentions.get(one, set()).isdisjoint(self.mentions.get(other, set()))

    def near(self, place: int, sort: Sort) -> list[Phrase]:
        """Give the phrases of one sort that stand nearest a sentence."""
        found = self._sorted.get(sort, [])
        middle = bisect_left(found, place, key=lambda phrase: phrase.place)
        first = max(0, min(middle - REACH, len(found) - 2 * REACH))
        return found[first : first + 2 * REACH]
