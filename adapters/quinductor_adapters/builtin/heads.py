"""What a phrase is, and what a pronoun stands for, from the vectors of words that have been parsed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.network import Reading, Weights
from quinductor_adapters.normalise import RawWord

KINDS = ("person", "group", "animal", "place", "time", "quantity", "thing")
KINDS_FILE, ANTECEDENTS_FILE = "kinds.onnx", "antecedents.onnx"
WINDOW = 48
"""How many of the nouns and pronouns before a pronoun can be its antecedent."""
MAX_SENTENCES_BACK = 9
MAX_REPEATS = 5
PRONOUNS_AT_ONCE = 128

Place = tuple[int, int]
"""A sentence's number and a word's number in it, both from 0."""


class Referent(NamedTuple):
    """The noun that a pronoun stands for, and the chance that it or an equal noun is right."""

    place: Place
    confidence: float


def is_noun(word: RawWord) -> bool:
    """Tell whether a word can head a noun phrase."""
    return word.upos in ("NOUN", "PROPN") and (word.deprel or "").partition(":")[0] not in ("flat", "fixed")


class Candidates:
    """A document's nouns and chosen pronouns, in order. Training shares this, so the two cannot drift apart."""

    def __init__(self, readings: Sequence[Reading], pronouns: Collection[Place]) -> None:
        self._readings, asked = readings, set(pronouns)
        self.places = [
            (s, w)
            for s, reading in enumerate(readings)
            for w, word in enumerate(reading.words)
            if (s, w) in asked or is_noun(word)
        ]
        self.pronouns = [number for number, place in enumerate(self.places) if place in asked]
        words = (readings[s].words[w] for s, w in self.places)
        self.lemmas = [(word.lemma or word.form).lower() for word in words]

    def window(self, pronoun: int) -> range:
        """Number the candidates before a pronoun, nearest first."""
        return range(pronoun - 1, max(pronoun - 1 - WINDOW, -1), -1)

    def inputs(self, pronouns: Sequence[int]) -> dict[str, NDArray[np.generic]]:
        """Give the antecedent head's inputs. A row of `rows` is a pronoun, then its window, padded with -1."""
        used = sorted({number for pronoun in pronouns for number in (pronoun, *self.window(pronoun))})
        row_of = {number: row for row, number in enumerate(used)}
        rows = np.full((len(pronouns), 1 + WINDOW), -1, dtype=np.int64)
        back, repeats = np.zeros((2, len(pronouns), WINDOW), dtype=np.int64)
        for i, pronoun in enumerate(pronouns):
            window = self.window(pronoun)
            counts = Counter(self.lemmas[number] for number in window)
            rows[i, : 1 + len(window)] = [row_of[number] for number in (pronoun, *window)]
            back[i, : len(window)] = [self.places[pronoun][0] - self.places[number][0] for number in window]
            repeats[i, : len(window)] = [counts[self.lemmas[number]] for number in window]
        vectors = np.stack([self._readings[s].vectors[w] for s, w in (self.places[number] for number in used)])
        clipped = {"back": back.clip(max=MAX_SENTENCES_BACK), "repeats": repeats.clip(max=MAX_REPEATS)}
        return {"vectors": vectors, "rows": rows, **clipped}


class Heads:
    """The heads of a weights folder. They read the vectors of those weights, and of no others."""

    def __init__(self, weights: Weights) -> None:
        remedy = "Name weights that have them, or add them with `quinductor-train heads`."
        self._kinds = weights.session(KINDS_FILE, remedy)
        self._antecedents = weights.session(ANTECEDENTS_FILE, remedy)

    def kinds(self, reading: Reading) -> NDArray[np.float32]:
        """Give [word, kind]: the chance of each of `KINDS`, supposing that the word heads a noun phrase."""
        chances: NDArray[np.float32] = self._kinds.run(None, {"vectors": reading.vectors})[0]
        return chances

    def _links(self, candidates: Candidates) -> Iterator[tuple[int, list[float]]]:
        for start in range(0, len(candidates.pronouns), PRONOUNS_AT_ONCE):
            some = candidates.pronouns[start : start + PRONOUNS_AT_ONCE]
            [chances] = self._antecedents.run(None, candidates.inputs(some))
            yield from zip(some, chances[:, 1:].tolist(), strict=True)

    def referents(self, readings: Sequence[Reading], pronouns: Collection[Place]) -> dict[Place, Referent]:
        """Find the likeliest earlier noun for each pronoun that has one before it.

        Name all of a document's third-person pronouns and possessives at once, since one leads to another.
        """
        candidates = Candidates(readings, pronouns)
        reached: dict[int, dict[int, float]] = {}
        found = {}
        for pronoun, chances in self._links(candidates):
            nouns: dict[int, float] = defaultdict(float)
            for number, chance in zip(candidates.window(pronoun), chances, strict=False):
                for noun, share in reached.get(number, {number: 1.0}).items():
                    nouns[noun] += chance * share
            likeliest = sorted(nouns, key=nouns.__getitem__, reverse=True)[:WINDOW]
            reached[pronoun] = {noun: nouns[noun] for noun in likeliest}
            equals = defaultdict(list)
            for noun in likeliest:
                equals[candidates.lemmas[noun]].append(noun)
            if equals:
                confidence, best = max((sum(nouns[noun] for noun in same), same[0]) for same in equals.values())
                found[candidates.places[pronoun]] = Referent(candidates.places[best], min(confidence, 1.0))
        return found
