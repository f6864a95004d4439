"""The pos-morph trigram model: equation 1 of the paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from pydantic import Field, PositiveInt, model_validator

from quinductor_core.methods.paper.scoring.tags import bare_tag, pos_morph
from quinductor_core.storage.schemas import Strict
from quinductor_core.templates.candidate import Piece
from quinductor_core.trees.tree import Tree

FILE = "ngrams.json"
START, END = "<START>", "<END>"
# The trigram's, the bigram's and the unigram's weight, and a floor. The paper gives none; these are its authors'.
WEIGHTS = (0.9, 0.090001, 0.009999, 0.000001)
CACHED_TRIGRAMS = 50_000

Gram = tuple[str, ...]


class NgramTable(Strict):
    """`ngrams.json`. A trigram's key is three places in `tags`; `constants` tags the words that templates supply."""

    format: Literal[1] = 1
    tags: list[str]
    trigrams: dict[str, PositiveInt]
    constants: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _keys_are_trigrams(self) -> "NgramTable":
        places = set(map(str, range(len(self.tags))))
        for key in self.trigrams:
            if key.count(" ") != 2 or not places.issuperset(key.split(" ")):
                raise ValueError(f"the trigram '{key}' is not three places in tags")
        return self

    @classmethod
    def of_counts(cls, trigrams: Counter[Gram], constants: dict[str, str]) -> "NgramTable":
        """Number the tags of some trigram counts."""
        tags = sorted({tag for gram in trigrams for tag in gram})
        place = {tag: str(number) for number, tag in enumerate(tags)}
        keyed = {" ".join(place[tag] for tag in gram): count for gram, count in sorted(trigrams.items())}
        return cls(tags=tags, trigrams=keyed, constants=constants)


def _trigrams(tags: Sequence[str]) -> Iterable[Gram]:
    padded = [START, START, *tags, END]
    return zip(padded, padded[1:], padded[2:], strict=False)


def count_trigrams(trees: Iterable[Tree]) -> Counter[Gram]:
    """Count the pos-morph trigrams of some sentences, without punctuation."""
    sequences = ([pos_morph(word) for word in tree.words if word.upos != "PUNCT"] for tree in trees)
    return Counter(gram for tags in sequences for gram in _trigrams(tags))


class _Counts:
    """Counts of every order, summed from the trigrams."""

    def __init__(self, trigrams: Iterable[tuple[Gram, int]]) -> None:
        self.events: dict[Gram, int] = defaultdict(int)
        self.histories: dict[Gram, int] = defaultdict(int)
        for trigram, count in trigrams:
            for gram in (trigram, trigram[1:], trigram[2:]):
                self.events[gram] += count
                self.histories[gram[:-1]] += count

    def probability(self, gram: Gram) -> float:
        count = self.events.get(gram)
        return count / self.histories[gram[:-1]] if count else 0.0


class NgramModel:
    """Scores how usual a question's sequence of tags is."""

    def __init__(self, table: NgramTable) -> None:
        self._constants = table.constants
        grams = [(tuple(table.tags[int(at)] for at in key.split()), count) for key, count in table.trigrams.items()]
        bare = {tag: bare_tag(tag) for tag in table.tags}
        self._full = _Counts(grams)
        self._bare = _Counts((tuple(bare[tag] for tag in gram), count) for gram, count in grams)
        self._interpolated = lru_cache(maxsize=CACHED_TRIGRAMS)(self._interpolate)

    def _tag(self, piece: Piece) -> str:
        if piece.word is None:
            return self._constants.get(piece.text.lower(), "X")
        # A lemma has lost the features that its word had in the sentence.
        return piece.word.upos if piece.is_lemma else pos_morph(piece.word)

    def _backed_off(self, gram: Gram) -> float:
        """Give p*: by pos-morph expressions where the corpus has that sequence, and by bare tags otherwise."""
        return self._full.probability(gram) or self._bare.probability(tuple(map(bare_tag, gram)))

    def _interpolate(self, gram: Gram) -> float:
        return sum(weight * self._backed_off(gram[order:]) for order, weight in enumerate(WEIGHTS[:3])) + WEIGHTS[3]

    def score(self, question: Sequence[Piece]) -> float:
        """Give the mean interpolated probability of a question's trigrams."""
        tags = [tag for tag in map(self._tag, question) if bare_tag(tag) != "PUNCT"]
        terms = list(map(self._interpolated, _trigrams(tags)))
        return sum(terms) / len(terms)
