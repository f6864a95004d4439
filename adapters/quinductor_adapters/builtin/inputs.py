"""Words to the network's inputs. Training and parsing share this, so they cannot drift apart."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import sentencepiece
from numpy.typing import NDArray

MAX_PIECES = 512
MAX_WORD_PIECES = 12
SPELLING_BUCKETS = 16384
SUFFIX_LENGTHS = (1, 2, 3, 4)
SPELLING_FEATURES = len(SUFFIX_LENGTHS) + 1


class Inputs(NamedTuple):
    """One sentence. Row 0 of `pooling` and `spelling` stands for the tree's artificial root."""

    pieces: NDArray[np.int64]
    pooling: NDArray[np.float32]
    spelling: NDArray[np.int64]


def _shape(form: str) -> str:
    marks = ["9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in form]
    return "".join(mark for i, mark in enumerate(marks) if i == 0 or mark != marks[i - 1])[:5]


def _spelling(form: str) -> tuple[int, ...]:
    lower = form.lower()
    keys = [f"{n} {lower[-n:]}" for n in SUFFIX_LENGTHS] + [f"shape {_shape(form)}"]
    return tuple(zlib.crc32(key.encode("utf-8", "replace")) % SPELLING_BUCKETS for key in keys)


class InputEncoder:
    """Splits words into sentencepiece pieces and hashes their endings and shapes."""

    def __init__(self, pieces_model: bytes) -> None:
        self._splitter = sentencepiece.SentencePieceProcessor(model_proto=pieces_model)
        self._boundary = self._splitter.piece_to_id("\u2581")
        self._word = lru_cache(maxsize=50_000)(self._encode_word)

    def _encode_word(self, form: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        pieces = self._splitter.encode(form.encode("utf-8", "replace"))
        # A bare word-boundary piece says nothing here, and doubles the cost of unspaced scripts.
        pieces = [piece for piece in pieces if piece != self._boundary] or [self._splitter.unk_id()]
        if len(pieces) > MAX_WORD_PIECES:
            pieces = pieces[: MAX_WORD_PIECES // 2] + pieces[-MAX_WORD_PIECES // 2 :]
        return tuple(pieces), _spelling(form)

    def width(self, form: str) -> int:
        """Count the pieces of one word."""
        return len(self._word(form)[0])

    def encode(self, forms: Sequence[str]) -> Inputs:
        """Encode a sentence of at most `MAX_PIECES - 2` pieces."""
        words = [self._word(form) for form in forms]
        if forms and forms[0].istitle() and self.width(forms[0].lower()) < self.width(forms[0]):
            # The vocabulary has many words only in lower case. The shape still shows the capital.
            words[0] = self._word(forms[0].lower())[0], words[0][1]
        pieces = [self._splitter.bos_id(), *(p for own, _ in words for p in own), self._splitter.eos_id()]
        pooling = np.zeros((len(words) + 1, len(pieces)), dtype=np.float32)
        pooling[0, 0] = 1
        start = 1
        for row, (own, _) in enumerate(words, 1):
            pooling[row, start : start + len(own)] = 1 / len(own)
            start += len(own)
        spelling = [(0,) * SPELLING_FEATURES, *(hashes for _, hashes in words)]
        return Inputs(np.array(pieces, dtype=np.int64), pooling, np.array(spelling, dtype=np.int64))
