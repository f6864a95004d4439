"""What a document says about which of its words go together."""

from collections import defaultdict
from collections.abc import Iterator

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.sentence import Sentence, base, entity_of
from quinductor_core.items.distractors.finding import terms
from quinductor_core.items.distractors.phrases import Phrase, folded, lemmas
from quinductor_core.trees.tree import Word

# So many sentences on either side of an answer are read for it. It keeps the work linear in the document's length.
REACH = 60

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


class Usage:
    """A document's `phrases` that could be options, in order, and what its sentences show about their lemmas.

    `same` has those that are equated, `fellows` those that are coordinated, `parties` those that take part in a
    statement, `names` those that mention one entity, and `mentions` the sentences that each is in.
    """

    def __init__(self, document: AnalysedDocument) -> None:
        self.sentences, endings = document.sentences, document.pack.manifest.endings
        self.place_of = {sentence: place for place, sentence in enumerate(self.sentences)}
        self.said = [lemmas(sentence.tree.words) for sentence in self.sentences]
        self.mentions: dict[str, list[int]] = defaultdict(list)
        self.same: dict[str, set[str]] = defaultdict(set)
        self.fellows: dict[str, set[str]] = defaultdict(set)
        self.parties: dict[Statement, set[str]] = defaultdict(set)
        self.names: dict[str, set[str]] = defaultdict(set)
        self.phrases: list[Phrase] = []
        for place, sentence in enumerate(self.sentences):
            for lemma in self.said[place]:
                self.mentions[lemma].append(place)
            own = list(terms(sentence, place, endings, longer=True))
            self.phrases += own
            for phrase in {phrase.head.id: phrase for phrase in reversed(own)}.values():
                self._note(phrase)

    def _note(self, phrase: Phrase) -> None:
        sentence = phrase.sentence
        for word in (phrase.top, *sentence.dependents(phrase.top, "conj")):
            self.fellows[phrase.lemma].add(folded(word.lemma))
        for statement in statements(phrase):
            self.parties[statement].add(phrase.lemma)
        if phrase.tag == "ADJ":
            return
        if entity := entity_of(sentence, phrase.head):
            self.names[entity].add(phrase.lemma)
        for word in _equated(phrase):
            if word.upos != "PRON":
                for one in (word, *sentence.dependents(word, "flat")):
                    for own in (phrase.head, *phrase.dependents("flat")):
                        self.same[folded(own.lemma)].add(folded(one.lemma))
                        self.same[folded(one.lemma)].add(folded(own.lemma))
