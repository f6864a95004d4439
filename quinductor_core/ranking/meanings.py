"""What the encoder's vectors tell of an item: the vectors that the network reads, and how alike some words are."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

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

_SMALL_TAGS = frozenset({"DET", "PRON", "ADV", "AUX", "SCONJ", "CCONJ", "PART"})


def _content(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.upos in CONTENT_TAGS] or list(words)


def _mean(rows: Vector) -> Vector | None:
    return rows.mean(0) if len(rows) else None


def _echoes(directions: Rows, start: int, end: int) -> Rows:
    """Give some words' likeness to the likest word elsewhere, to the few likest, and to the likest earlier one."""
    own = directions[start:end]
    before, after = own @ directions[max(0, start - REACH) : start].T, own @ directions[end : end + REACH].T
    nearest = np.sort(np.hstack([np.zeros((len(own), NEAREST)), before, after]))[:, -NEAREST:]
    return np.stack([nearest[:, -1], nearest.mean(1), before.max(1, initial=0)], 1)


class Meanings:
    """The content words of some sentences that follow one another, as directions from their `mean`."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        own = {one: one.vectors.each(_content(one.tree.words)) for one in sentences if one.vectors}
        rows = np.concatenate(list(own.values()))
        self.mean: Vector = rows.mean(0, dtype=np.float64).astype(np.float32)
        directions, ends = self._directions(rows), accumulate(map(len, own.values()))
        self._echoes = {one: _echoes(directions, end - len(own[one]), end) for one, end in zip(own, ends, strict=True)}

    def _directions(self, rows: Vector) -> Rows:
        # In double precision, so that every processor rounds a worth alike.
        centred = rows.astype(np.float64) - self.mean
        directions: Rows = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-3)
        return directions

    def _of_some_words(self, name: str, sentence: Sentence, words: Sequence[Word]) -> Iterator[Sign]:
        ids = (word.id for word in _content(sentence.tree.words))
        echoes = dict(zip(ids, self._echoes.get(sentence, ()), strict=False))
        if own := [echoes[word.id] for word in words if word.id in echoes]:
            others = ("a word elsewhere", "many words elsewhere", "an earlier word")
            yield from zip((f"{name} is like {other}" for other in others), np.mean(own, 0).tolist(), strict=True)

    def signs(self, draft: Draft) -> Iterator[Sign]:
        """Tell how much the text dwells on an item's words, and how nearly the printed ones say the answer."""
        sentence, words = draft.shown[0]
        yield from self._of_some_words("what is printed", sentence, words)
        if (answer := draft.answer) and answer.sentence.vectors and sentence.vectors and words:
            yield from self._of_some_words("phrase", answer.sentence, answer.words)
            own, printed = answer.sentence.vectors.each(_content(answer.words)), sentence.vectors.each(_content(words))
            likest = (self._directions(own) @ self._directions(printed).T).max(1)
            yield "phrase is like a printed word", likest.max()
            yield "phrase's words are like printed ones", likest.mean()
            yield "phrase is like what is printed", cosine(own.mean(0) - self.mean, printed.mean(0) - self.mean)
            yield "phrase is like the text", cosine(own.mean(0), self.mean)


def _of_the_answer(answer: Stretch | None, text: Vector) -> list[Vector | None]:
    if answer is None or answer.sentence.vectors is None:
        return [None] * 5
    vectors, tree, words = answer.sentence.vectors, answer.sentence.tree, answer.words
    own, above = vectors.mean(_content(words)), tree.parent(answer.head)
    beside = [*tree.words[: words[0].id - 1][-1:], *tree.words[words[-1].id :][:1]]
    around = [_mean(vectors.each(some)) for some in ([answer.head], [above] if above else [], beside)]
    return [own, own - text, *around]


def vectors_of(draft: Draft, meanings: Meanings | None) -> list[Vector | None]:
    """Give the vectors that `VECTORS` names. An item may lack any of them."""
    shown = [(sentence.vectors, sentence.tree, words) for sentence, words in draft.shown if sentence.vectors]
    if meanings is None or not any(words for _, _, words in shown):
        return [None] * len(VECTORS)
    rows = np.concatenate([vectors.each(words) for vectors, _, words in shown])
    tags = [word.upos for _, _, words in shown for word in words]
    nouns, small = (rows[[tag in own for tag in tags]] for own in (("NOUN", "PROPN"), _SMALL_TAGS))
    anchor = draft.candidate and draft.candidate.anchor
    verbs = [
        vectors.mean([anchor or top_word(tree, words or [tree.root])])
        for vectors, tree, words in shown[: max(1, len(draft.pair.parts))]
    ]
    printed = [rows.mean(0), rows.max(0), _mean(nouns), _mean(small), rows[0], np.mean(verbs, 0)]
    return _of_the_answer(draft.answer, meanings.mean) + printed
