"""Vectors in which things of one sort lie close, whatever their sentences and their endings."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.sentence import CONTENT_TAGS
from quinductor_core.analysis.vectors import Vector, cosine
from quinductor_core.items.distractors.phrases import Phrase

PHRASES_AT_ONCE = 768


def unit(vectors: Vector) -> Vector:
    """Scale a vector, or each row, to a length of 1."""
    scaled: Vector = vectors / (np.sqrt(np.square(vectors).sum(-1, keepdims=True)) + np.float32(1e-9))
    return scaled


def encoded(phrase: Phrase) -> Vector:
    """Give the encoder's vector for a phrase. Its head counts as much as all the rest, but for a clause's."""
    vectors = phrase.sentence.vectors
    if vectors is None:
        return np.zeros(1, np.float32)
    others = [word for word in phrase.body if word.upos in CONTENT_TAGS and word is not phrase.head]
    return vectors.mean([*others, *[phrase.head] * (1 if phrase.is_clause else max(1, len(others)))])


class Space(NamedTuple):
    """A map from the encoder's vectors. Its last `classes` columns tell a word's class, such as a tool or a feeling.

    `solid` is the direction in those columns of what can be touched.
    """

    mean: Vector
    axes: Vector | None = None
    classes: int = 0
    solid: Vector | None = None

    @classmethod
    def of_document(cls, document: AnalysedDocument) -> "Space":
        """Give the plain space around a document's nouns, for a pack that has no stock."""
        nouns = (
            sentence.vectors.mean(word for word in sentence.tree.words if word.upos in CONTENT_TAGS)
            for sentence in document.sentences
            if sentence.vectors
        )
        return cls(np.mean(list(nouns) or [np.zeros(1, np.float32)], axis=0))

    def solidity(self, vector: Vector) -> float:
        """Tell how surely a placed vector is of something that can be touched, from about -1 to 1."""
        return 0.0 if self.solid is None else cosine(vector[-self.classes :], self.solid)

    def same_class(self, one: Vector, other: Vector) -> float:
        """Tell how alike the classes of two placed vectors are, from -1 to 1."""
        return cosine(one[-self.classes :], other[-self.classes :])

    def of_phrases(self, phrases: Sequence[Phrase]) -> Vector:
        """Give a placed row for each phrase. The encoder's wider rows are made a few at a time."""
        rows = np.empty((len(phrases), len(self.mean) if self.axes is None else self.axes.shape[1]), np.float32)
        # A short last batch would be rounded otherwise, so it joins the one before.
        for start, end in pairwise([0, *range(PHRASES_AT_ONCE, len(rows) - PHRASES_AT_ONCE, PHRASES_AT_ONCE), None]):
            rows[start:end] = self.placed(list(map(encoded, phrases[start:end])))
        return rows

    def placed(self, vectors: Sequence[Vector] | Vector) -> Vector:
        """Give a row of length 1 for each of the encoder's vectors."""
        rows = np.asarray(vectors, np.float32).reshape(-1, len(self.mean)) - self.mean
        if self.axes is None:
            return unit(rows)
        rows, first = rows @ self.axes, self.axes.shape[1] - self.classes
        own, classes = rows[:, :first], rows[:, first:]
        return unit(np.concatenate([unit(own), np.float32(0.7) * unit(classes)], axis=1))
