"""What the encoder's vectors tell of an item: the vectors that the network reads, and how alike some words are."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence
from quinductor_core.analysis.vectors import Vector, cosine
from quinductor_core.items.draft import Draft
from quinductor_core.trees.tree import Word, top_word

Sign = tuple[str, float]
Rows = NDArray[np.float64]

VECTORS = {
    "the answer's meaning": 112,
    "the answer's meaning beside the text's": 80,
    "the answer's head": 48,
    "the word that the answer hangs on": 32,
    "the words beside the answer": 32,
    "the meaning of what is printed": 64,
    "what stands out in what is printed": 64,
    "the printed nouns": 48,
    "the printed small words": 24,
    "the first printed word": 32,
    "the sentence's verb": 24,
}
"""The vectors of an item, and how many principal components of each are kept."""
# A word is compared with so many content words on either side of its sentence.
REACH = 400
NEAREST = 5
WORDS_AT_ONCE = 128

_SMALL_TAGS = frozenset({"DET", "PRON", "ADV", "AUX", "SCONJ", "CCONJ", "PART"})


def _content(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.upos in CONTENT_TAGS] or list(words)


def _mean(rows: Vector) -> Vector:
    mean: Vector = rows[0] if len(rows) == 1 else rows.sum(0) / len(rows)
    return mean


def _echoes(directions: Rows, lengths: Sequence[int]) -> Iterator[Rows]:
    """Give each word's likeness to the likest in another sentence, to the few likest, and to the likest earlier one."""
    ends = np.repeat(np.cumsum(lengths), lengths)[:, None]
    starts = ends - np.repeat(lengths, lengths)[:, None]
    for first in range(0, len(directions), WORDS_AT_ONCE):
        own = slice(first, first + WORDS_AT_ONCE)
        start, end = starts[own], ends[own]
        others = np.arange(max(0, start[0, 0] - REACH), min(len(directions), end[-1, 0] + REACH))
        likeness = directions[own] @ directions[others[0] : others[-1] + 1].T
        before, after = (others >= start - REACH) & (others < start), (others >= end) & (others < end + REACH)
        likeness *= (before | after) & (likeness > 0)
        earlier = (likeness * before).max(1)
        likeness.sort()
        nearest = likeness[:, -NEAREST:]
        yield np.stack([nearest[:, -1], nearest.sum(1) / NEAREST, earlier], 1)


class Meanings:
    """The content words of some sentences that follow one another, as directions from their `mean`."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        words = {one: _content(one.tree.words) for one in sentences if one.vectors}
        rows = np.concatenate([one.vectors.each(own) for one, own in words.items() if one.vectors])
        self.mean: Vector = rows.mean(0, dtype=np.float64).astype(np.float32)
        self._echoes = np.concatenate(list(_echoes(self._directions(rows), list(map(len, words.values())))))
        numbers = count()
        self._numbers = {one: {word.id: next(numbers) for word in own} for one, own in words.items()}

    def _directions(self, rows: Vector) -> Rows:
        # In double precision, so that every processor rounds a worth alike.
        centred = np.subtract(rows, self.mean, dtype=np.float64)
        centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None] + 1e-3
        return centred

    def _of_some_words(self, name: str, sentence: Sentence, words: Sequence[Word]) -> Iterator[Sign]:
        numbers = self._numbers.get(sentence, {})
        if own := [numbers[word.id] for word in words if word.id in numbers]:
            likest, many, earlier = self._echoes.take(own, 0).sum(0).tolist()
            yield f"{name} is like a word elsewhere", likest / len(own)
            yield f"{name} is like many words elsewhere", many / len(own)
            yield f"{name} is like an earlier word", earlier / len(own)

    def signs(self, draft: Draft) -> Iterator[Sign]:
        """Tell how much the text dwells on an item's words, and how nearly the printed ones say the answer."""
        sentence, words = draft.shown[0]
        yield from self._of_some_words("what is printed", sentence, words)
        if (answer := draft.answer) and answer.sentence.vectors and sentence.vectors and words:
            yield from self._of_some_words("phrase", answer.sentence, answer.words)
            own, printed = answer.sentence.vectors.each(_content(answer.words)), sentence.vectors.each(_content(words))
            directions, mean = self._directions(np.concatenate([own, printed])), _mean(own)
            likest = list(map(max, directions[: len(own)].dot(directions[len(own) :].T).tolist()))
            yield "phrase is like a printed word", max(likest)
            yield "phrase's words are like printed ones", sum(likest) / len(likest)
            yield "phrase is like what is printed", cosine(mean - self.mean, _mean(printed) - self.mean)
            yield "phrase is like the text", cosine(mean, self.mean)


def _of_the_answer(answer: Stretch | None, text: Vector) -> list[Vector | None]:
    if answer is None or answer.sentence.vectors is None:
        return [None] * 5
    vectors, tree, words = answer.sentence.vectors, answer.sentence.tree, answer.words
    own, above = vectors.mean(_content(words)), tree.parent(answer.head)
    beside = [*tree.words[: words[0].id - 1][-1:], *tree.words[words[-1].id :][:1]]
    rows = vectors.each([answer.head, above or answer.head, *beside])
    return [own, own - text, rows[0], rows[1] if above else None, _mean(rows[2:]) if beside else None]


def _of_some_tags(rows: Vector, tags: Sequence[str], wanted: Collection[str]) -> Vector | None:
    places = [place for place, tag in enumerate(tags) if tag in wanted]
    return _mean(rows.take(places, 0)) if places else None


def vectors_of(draft: Draft, meanings: Meanings | None) -> list[Vector | None]:
    """Give the vectors that `VECTORS` names. An item may lack any of them."""
    shown = [(sentence.vectors, sentence.tree, words) for sentence, words in draft.shown if sentence.vectors]
    tags = [word.upos for _, _, words in shown for word in words]
    if meanings is None or not tags:
        return [None] * len(VECTORS)
    rows = np.concatenate([vectors.each(words) for vectors, _, words in shown])
    nouns, small = _of_some_tags(rows, tags, ("NOUN", "PROPN")), _of_some_tags(rows, tags, _SMALL_TAGS)
    anchor = draft.candidate and draft.candidate.anchor
    verbs = [
        vectors.each([anchor or top_word(tree, words or [tree.root])])
        for vectors, tree, words in shown[: max(1, len(draft.pair.parts))]
    ]
    printed = [_mean(rows), rows.max(0), nouns, small, rows[0], _mean(np.concatenate(verbs))]
    return _of_the_answer(draft.answer, meanings.mean) + printed
