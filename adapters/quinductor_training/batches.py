"""Gold sentences to padded batches."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from quinductor_adapters.builtin.edits import Edit, casing_of
from quinductor_adapters.builtin.inputs import MAX_PIECES, SPELLING_FEATURES, InputEncoder
from quinductor_adapters.builtin.labels import ANY_LANGUAGE, Labels
from quinductor_training.corpus import Corpus, GoldSentence, GoldWord, Item
from quinductor_training.recipe import Recipe

IGNORED = -100
UNKNOWN_PIECE = 0
PIECES_PER_WORD = 1.6
# Shares of sentences that are altered, so that the parser copes with packs that lower-case text or
# drop its punctuation, and with languages that it has no embedding for.
LOWER_CASED, UNPUNCTUATED, LANGUAGE_HIDDEN = 0.04, 0.04, 0.05


class Batch(NamedTuple):
    """Inputs, then targets of shape [batch, word], where `IGNORED` marks padding and the root."""

    pieces: Tensor
    pooling: Tensor
    spelling: Tensor
    language: Tensor
    padding: Tensor
    upos: Tensor
    xpos: Tensor
    edits: Tensor
    casing: Tensor
    heads: Tensor
    relations: Tensor
    features: Tensor


def _without_punctuation(words: GoldSentence) -> GoldSentence:
    heads = {word.head for word in words}
    kept = [i for i, word in enumerate(words, 1) if word.relation != "punct" or i in heads]
    renumbered = {0: 0} | {old: new for new, old in enumerate(kept, 1)}
    return [words[i - 1]._replace(head=renumbered[words[i - 1].head]) for i in kept]


def _altered(item: Item, chance: random.Random) -> Item:
    language, words = item
    if chance.random() < LOWER_CASED:
        words = [word._replace(form=word.form.lower()) for word in words]
    if chance.random() < UNPUNCTUATED:
        words = _without_punctuation(words)
    return Item(ANY_LANGUAGE if chance.random() < LANGUAGE_HIDDEN else language, words)


def _rounded(size: int, step: int) -> int:
    """Round up, in coarser steps for larger sizes: torch compiles its matrix products anew for each new shape."""
    step *= 1 if size <= 48 else 2 if size <= 96 else 8
    return -(-size // step) * step


def _draw(items: list[Item], words: int, chance: random.Random) -> Iterator[Item]:
    while True:
        for item in chance.sample(items, len(items)):
            yield item
            words -= len(item.words)
            if words <= 0:
                return


def with_words_hidden(batch: Batch, share: float) -> Batch:
    """Make some words' pieces unknown, so that the network learns to read a word's part from its context."""
    hidden = torch.rand(batch.pooling.shape[:2]) < share
    hidden[:, 0] = False
    covered = (hidden[:, None].float() @ batch.pooling)[:, 0] > 0
    return batch._replace(pieces=batch.pieces.masked_fill(covered, UNKNOWN_PIECE))


class Batcher:
    """Plans passes over the data, and turns their sentences into tensors."""

    def __init__(self, recipe: Recipe, labels: Labels, encoder: InputEncoder) -> None:
        self._recipe, self._labels, self._encoder = recipe, labels, encoder
        self._upos = {label: i for i, label in enumerate(labels.upos)}
        self._xpos: dict[str | None, int] = {label: i for i, label in enumerate(labels.xpos)}
        self._edits = {label: i for i, label in enumerate(labels.edits)}
        self._relations = {label: i for i, label in enumerate(labels.relations)}
        self._features = {
            (name, value): (row, column)
            for row, (name, values) in enumerate(labels.features.items())
            for column, value in enumerate(values, 1)
        }

    def plan_pass(self, corpora: dict[str, Corpus], number: int) -> list[list[Item]]:
        """Draw one pass. The same number gives the same batches, which lets a run resume."""
        chance = random.Random(f"{self._recipe.seed} {number}")
        items = []
        for code, corpus in corpora.items():
            for source, sentences in zip(self._recipe.languages[code].sources, corpus.sources, strict=True):
                items += [_altered(item, chance) for item in _draw(sentences, source.words, chance)]
        chance.shuffle(items)
        groups = self.group(items)
        chance.shuffle(groups)
        return groups

    def group(self, items: Sequence[Item]) -> list[list[Item]]:
        """Group sentences of like length, leaving out those that the encoder cannot hold."""
        sized = [(_rounded(2 + sum(self._encoder.width(word.form) for word in item.words), 2), item) for item in items]
        groups: list[list[Item]] = []
        for width, alike in groupby(sorted(sized, key=lambda pair: (pair[0], len(pair[1].words))), itemgetter(0)):
            if width > MAX_PIECES:
                break
            own = [item for _, item in alike]
            size = max(1, round(self._recipe.batch_words * PIECES_PER_WORD / width))
            groups += [own[start : start + size] for start in range(0, len(own), size)]
        return groups

    def _targets(self, word: GoldWord) -> tuple[int, ...]:
        return (
            self._upos.get(word.upos, IGNORED),
            self._xpos.get(word.xpos, IGNORED),
            self._edits.get(Edit.between(word.form, word.lemma), IGNORED) if word.lemma else IGNORED,
            casing_of(word.form, word.lemma) if word.lemma else IGNORED,
            word.head,
            self._relations.get(word.relation, IGNORED),
        )

    def tensors(self, items: Sequence[Item]) -> Batch:
        """Pad a group into one batch."""
        encoded = [self._encoder.encode([word.form for word in item.words]) for item in items]
        size, length = len(items), _rounded(max(len(item.words) for item in items) + 1, 4)
        width = _rounded(max(len(inputs.pieces) for inputs in encoded), 2)
        pieces = np.zeros((size, width), dtype=np.int64)
        padding = np.ones((size, width), dtype=bool)
        pooling = np.zeros((size, length, width), dtype=np.float32)
        spelling = np.zeros((size, length, SPELLING_FEATURES), dtype=np.int64)
        targets = np.full((size, length, 6), IGNORED, dtype=np.int64)
        features = np.full((size, length, max(1, len(self._labels.features))), IGNORED, dtype=np.int64)
        for i, (item, inputs) in enumerate(zip(items, encoded, strict=True)):
            rows, columns = inputs.pooling.shape
            pieces[i, :columns], padding[i, :columns] = inputs.pieces, False
            pooling[i, :rows, :columns], spelling[i, :rows] = inputs.pooling, inputs.spelling
            targets[i, 1:rows] = [self._targets(word) for word in item.words]
            for place, word in enumerate(item.words, 1):
                if word.features is not None:
                    features[i, place] = 0
                for feature in word.features or ():
                    if feature in self._features:
                        row, column = self._features[feature]
                        features[i, place, row] = column
        language = np.array([item.row for item in items], dtype=np.int64)
        arrays = (pieces, pooling, spelling, language, padding, *targets.transpose(2, 0, 1).copy(), features)
        return Batch(*map(torch.from_numpy, arrays))
