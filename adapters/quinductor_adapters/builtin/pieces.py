"""A vocabulary: the pieces that words are split into, and their 4-bit embeddings.

Embeddings are the base model's own and are never trained, so more can be added to any weights of format 2.
"""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import sentencepiece
from numpy.typing import NDArray

from quinductor_core.errors import QuinductorError

Embeddings = NDArray[np.void]
"""A row for each piece: `codes`, two to a byte, and the `scale` that is the step between two codes."""

MIDDLE_CODE = 7.5
# Sixteen even steps fit a bell curve best when each is about a third of its deviation. Outliers ask for more.
STEPS_TRIED = (0.3, 0.34, 0.38, 0.44, 0.52, 0.65, 0.85)


def pack_embeddings(vectors: NDArray[np.float32]) -> Embeddings:
    """Round [piece, width] to 4 bits."""
    rows = np.empty(len(vectors), dtype=[("codes", "u1", vectors.shape[1] // 2), ("scale", "<f4")])
    deviations, least = vectors.std(1).clip(min=1e-8), np.full(len(vectors), np.inf)
    for step in STEPS_TRIED:
        # Rounded, so that every machine finds the same scale: `ExtraPieces.origin` is compared exactly.
        scales = (deviations * step).astype(np.float16).astype(np.float32).clip(min=1e-7)
        codes = (vectors / scales[:, None] + MIDDLE_CODE).round().clip(0, 15)
        errors = np.square((codes - MIDDLE_CODE) * scales[:, None] - vectors).sum(1)
        better, least = errors < least, np.minimum(errors, least)
        low, high = np.split(codes[better].astype(np.uint8), 2, axis=1)
        rows["codes"][better], rows["scale"][better] = low | high << 4, scales[better]
    return rows


class ExtraPieces(NamedTuple):
    """The arrays of a pieces file. `origin` is the unknown piece's embedding, which tells base models apart."""

    texts: NDArray[np.str_]
    scores: NDArray[np.float32]
    embeddings: Embeddings
    origin: Embeddings

    @classmethod
    def read(cls, path: Path) -> "ExtraPieces":
        """Read a pieces file."""
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                extra = cls(**arrays)
            if not len(extra.texts) == len(extra.scores) == len(extra.embeddings):
                raise ValueError("its arrays differ in length")
        except (OSError, EOFError, TypeError, ValueError, BadZipFile) as error:
            raise QuinductorError(f"{path} is not a pieces file. Make it with `quinductor-train pieces`.") from error
        return extra

    def write(self, path: Path) -> None:
        """Write a pieces file."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            np.savez_compressed(file, **self._asdict())


def _record(text: str, score: float) -> bytes:
    """Write one more piece of a sentencepiece model. Protocol buffers that are joined add to each other's lists."""
    spelt = text.encode()
    piece = struct.pack(f"<BB{len(spelt)}sBf", 0x0A, len(spelt), spelt, 0x15, score)
    return bytes([0x0A, len(piece)]) + piece


class Vocabulary:
    """A weights folder's pieces, followed by those of some pieces files."""

    def __init__(self, model: bytes, embeddings: Embeddings, files: Sequence[Path] = ()) -> None:
        self.model = model
        """The sentencepiece model, serialised."""
        self._shared, self._added = embeddings, np.array(embeddings[:0])
        for path in files:
            extra = ExtraPieces.read(path)
            if extra.origin.tobytes() != embeddings[:1].tobytes():
                remedy = "Make it again with `quinductor-train pieces`, for these weights."
                raise QuinductorError(f"{path} was cut from another base model than the parser's weights. {remedy}")
            known = sentencepiece.SentencePieceProcessor(model_proto=self.model)
            new = np.array(known.piece_to_id(extra.texts.tolist())) == known.unk_id()
            self.model += b"".join(map(_record, extra.texts[new], extra.scores[new]))
            self._added = np.concatenate([self._added, extra.embeddings[new]])

    @property
    def is_extended(self) -> bool:
        """Whether the files added any piece."""
        return len(self._added) > 0

    def embed(self, pieces: NDArray[np.int64]) -> NDArray[np.float32]:
        """Map piece ids to [piece, width]."""
        rows = self._shared.take(pieces, mode="clip")
        if (added := pieces >= len(self._shared)).any():
            rows[added] = self._added.take(pieces[added] - len(self._shared))
        codes = rows["codes"]
        vectors: NDArray[np.float32] = np.concatenate([codes & 15, codes >> 4], axis=1, dtype=np.float32)
        vectors -= MIDDLE_CODE
        vectors *= rows["scale"][:, None]
        return vectors
