"""What a document is about, and what sort of text it is: the background against which an item is judged."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from math import log, log1p

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.analysis.terms import REACH, terms_of
from quinductor_core.analysis.vectors import cosine
from quinductor_core.items.draft import lemmas_of
from quinductor_core.ranking.meanings import Meanings, Sign
from quinductor_core.trees.tree import feature_set

# A long text is taken so many sentences at a time, since a chapter has its own subject.
STRETCH = 100

_OF_A_GENRE = frozenset({"Tense=Past", "Tense=Pres", "Person=1", "Person=2"})


def _standardised(values: list[float]) -> list[float]:
    array = np.array(values)
    return list(((array - array.mean()) / (array.std() + 1e-6)).clip(-3, 3).tolist())


def _genre(sentences: Collection[Sentence]) -> Iterator[Sign]:
    words = [word for sentence in sentences for word in sentence.tree.words]
    tags = Counter(word.upos for word in words)
    subjects = [(sentence, word) for sentence in sentences for word in sentence.tree.words if base(word) == "nsubj"]
    people = sum(kind_of(sentence.labels, word) in (Kind.PERSON, Kind.ANIMAL) for sentence, word in subjects)
    features = Counter[str]()
    for feats, count in Counter([word.feats for word in words]).items():
        for feature in feature_set(feats) & _OF_A_GENRE:
            features[feature] += count
    yield "text's sentences", log1p(len(sentences))
    yield "text's sentence length", log(max(1, len(words)) / len(sentences))
    yield "text's people as subjects", people / (len(subjects) + 1)
    yield "text's past tense", features["Tense=Past"] / (features["Tense=Past"] + features["Tense=Pres"] + 1)
    yield "text's quotations", sum(bool(sentence.quoted) for sentence in sentences) / len(sentences)
    for person in ("1", "2"):
        yield f"text's words in person {person}", min(1, features[f"Person={person}"] / len(sentences))
    for tag in ("PROPN", "NUM", "PRON", "ADJ", "VERB"):
        yield f"text's share of {tag}", 10 * tags[tag] / max(1, len(words))


class _Stretch:
    """Some sentences that follow one another: their text, terms and meanings, and how central each is to them."""

    def __init__(self, sentences: list[Sentence], terms: list[set[str]], paragraphs: int) -> None:
        self.text = " ".join(sentence.tree.text for sentence in sentences).lower()
        self.counts = Counter(term for own in terms for term in own)
        self.most = max(self.counts.values(), default=1)
        self.genre = [*_genre(sentences), ("text's paragraphs", log(max(1, paragraphs)))]
        shared = [sum(log(self.counts[term]) for term in sorted(own)) / (len(own) + 3) for own in terms]
        self.centrality = _standardised(shared)
        self.meanings: Meanings | None = None
        self.likeness = [0.0] * len(sentences)
        if all(sentence.vectors for sentence in sentences):
            rows = np.array([one.vectors.mean(one.tree.words) for one in sentences if one.vectors])
            self.meanings, mean = Meanings(sentences), rows.mean(0)
            self.likeness = _standardised([cosine(row, mean) for row in rows])


class Profile:
    """A document's sentences by number, with the terms that each has, and those of its headings and its bold text."""

    def __init__(self, document: AnalysedDocument) -> None:
        self.document, sentences = document, document.sentences
        self.numbers = {sentence: number for number, sentence in enumerate(sentences)}
        self.terms = [terms_of(sentence, sentence.tree.words) for sentence in sentences]
        self._places: dict[str, list[int]] = defaultdict(list)
        for number, own in enumerate(self.terms):
            for term in own:
                self._places[term].append(number)
        self._count = count = max(1, round(len(sentences) / STRETCH))
        self._starts = [-(-place * len(sentences) // count) for place in range(count + 1)]
        spans = zip(self._starts, self._starts[1:], strict=False)
        self.in_paragraph = {one: (at, len(own)) for own in document.paragraphs() for at, one in enumerate(own)}
        opens = [self.in_paragraph[one][0] == 0 for one in sentences]
        self._stretches = [
            _Stretch(sentences[start:end], self.terms[start:end], sum(opens[start:end])) for start, end in spans
        ]
        self.bold = sorted(document.own_span(*span) for block in document.blocks for span in block.bold)
        self._signs: dict[Sentence, dict[str, float]] = {}
        self._headings: dict[Sentence, str] = {}

    def stretch(self, sentence: Sentence) -> _Stretch:
        """Give the part of the document that a sentence is judged in."""
        return self._stretches[self.numbers[sentence] * self._count // len(self.numbers)]

    def near(self, term: str, sentence: Sentence) -> list[int]:
        """Give the numbers of the sentences near one that have a term."""
        places, number = self._places.get(term, []), self.numbers[sentence]
        return places[bisect_left(places, number - REACH) : bisect_left(places, number + REACH)]

    def is_bold(self, start: int, end: int) -> bool:
        """Tell whether a span of the clean text has something in bold."""
        place = bisect_left(self.bold, (end, 0))
        return place > 0 and self.bold[place - 1][1] > start

    def heading(self, sentence: Sentence) -> str:
        """Give the headings above a sentence, in lower case."""
        if sentence not in self._headings:
            self._headings[sentence] = " ".join(self.document.headings_at(self.document.offset_of(sentence))).lower()
        return self._headings[sentence]

    def signs(self, sentence: Sentence) -> dict[str, float]:
        """Give what tells how much a sentence matters, but for zeros."""
        if sentence not in self._signs:
            if len(self._signs) >= STRETCH:
                del self._signs[next(iter(self._signs))]
            signs = (*self.stretch(sentence).genre, *self._of_a_sentence(sentence))
            self._signs[sentence] = {name: float(value) for name, value in signs if value}
        return self._signs[sentence]

    def _of_a_sentence(self, sentence: Sentence) -> Iterator[Sign]:
        number, stretch, tree = self.numbers[sentence], self.stretch(sentence), sentence.tree
        place, terms = number - self._starts[number * self._count // len(self.numbers)], self.terms[number]
        yield "sentence's centrality by its terms", stretch.centrality[place]
        yield "sentence's centrality by its vector", stretch.likeness[place]
        yield "sentence's place", place / len(stretch.centrality)
        yield "sentence's nearness to the start", 1 / (1 + number / 2)
        yield "sentence is among the last", number >= len(self.numbers) - 2
        at, length = self.in_paragraph[sentence]
        yield "sentence opens its paragraph", at == 0 and length > 1
        yield "sentence ends its paragraph", at == length - 1 and length > 1
        yield "sentence's paragraph's length", log(min(length, STRETCH))
        yield "sentence is the first", number == 0
        following = self.terms[number + 1 : number + 2]
        yield "sentence shares terms with the next", log1p(sum(len(terms & own) for own in following))
        mentions = (one.mention for one in sentence.referents.values() if one.mention)
        yield "sentence refers to others", log1p(sum(one.sentence is not sentence for one in mentions))
        places = [self.near(term, sentence) for term in terms]
        yield "sentence brings in terms that recur", log1p(sum(own[0] == number and len(own) > 1 for own in places))
        yield "sentence's terms that stand only here", sum(len(own) == 1 for own in places) / (len(terms) + 1)
        yield "sentence shares terms with the first", log1p(len(terms & self.terms[0])) * (number > 0)
        heading = self.heading(sentence)
        yield "sentence shares a word with its heading", any(one in heading for one in lemmas_of(tree.words) if one[3:])
        yield "sentence's words", log1p(len(tree.words))
        yield "sentence has a quotation", bool(sentence.quoted)
        yield "sentence reports", bool(sentence.reports)
        yield f"sentence's root is {tree.root.upos}", 1
        yield from ((f"sentence's root has {base(child)}", 1) for child in tree.children(tree.root))
        verbs = (tree.root, *sentence.dependents(tree.root, "aux", "cop"))
        for feature in ("Tense=Past", "Tense=Pres", "Mood=Imp", "Voice=Pass"):
            yield f"sentence has {feature}", any(feature in verb.features for verb in verbs)
