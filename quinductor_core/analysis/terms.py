"""Which sentences use which words, to tell whether a question points to one place in the text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import log

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.trees.tree import Word, shared

# A reader looks for an answer nearby, and a book must take linear time.
REACH = 40


def terms_of(sentence: Sentence, words: Iterable[Word]) -> set[str]:
    """Give the content words' lemmas. A name or a reference counts as what it means."""
    found = set()
    for word in words:
        if referent := sentence.referents.get(word.id):
            found.add(referent.entity.partition("/")[0])
        elif word.upos in CONTENT_TAGS and base(word) != "flat":
            found.add(sentence.entities.get(word.id, shared(word.lemma.lower())).partition("/")[0])
    return found


class Terms:
    """The sentences that have each term."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._numbers = {sentence: number for number, sentence in enumerate(sentences)}
        self._places: dict[str, list[int]] = defaultdict(list)
        for sentence, number in self._numbers.items():
            for term in terms_of(sentence, sentence.tree.words):
                self._places[term].append(number)

    def _near(self, term: str, number: int) -> list[int]:
        places = self._places.get(term, [])
        return places[bisect_left(places, number - REACH) : bisect_left(places, number + REACH)]

    def rivals(self, sentence: Sentence, terms: Collection[str]) -> int:
        """Count the other sentences nearby that have all of some terms."""
        number = self._numbers[sentence]
        near = [set(self._near(term, number)) for term in terms]
        return len(set.intersection(*near) - {number}) if near else REACH

    def rarity(self, sentence: Sentence, terms: Iterable[str]) -> float:
        """Say how much some terms narrow the text down. One that no other sentence nearby has counts as 1."""
        number = self._numbers[sentence]
        return sum(1 / (1 + log(max(1, len(self._near(term, number))))) for term in sorted(terms))


class TermIndex(Annotator):
    """Gives every sentence the document's `Terms`."""

    needs = ("references", "statements")
    adds = ("terms",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Index the sentences."""
        if document.understood:
            terms = Terms(document.sentences)
            for sentence in document.sentences:
                sentence.terms = terms
