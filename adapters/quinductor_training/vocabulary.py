"""Cuts the encoder's vocabulary, which is most of its size, to the pieces that the languages use."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sentencepiece
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from quinductor_adapters.builtin.network import Weights
from quinductor_adapters.builtin.pieces import Embeddings, ExtraPieces, pack_embeddings
from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_training.corpus import Corpus
from quinductor_training.encoder import PIECES_FILE, fetch, piece_embeddings
from quinductor_training.recipe import LanguageRecipe, find_files

# XLM-R numbers its embedding rows one higher than sentencepiece does, except for these three.
SPECIAL_ROWS = {0: 3, 1: 0, 2: 2}
# The share of a text that a character must have to count as part of its script.
USUAL_CHARACTER = 1e-4


class Need(NamedTuple):
    """Why to keep a piece, the weightiest reason first."""

    is_character: bool
    """Every character seen stays, so that any word can still be spelt."""
    share: float
    in_script: bool
    score: float
    """How common it was in the encoder's own training text."""


def embedding_rows(pieces: Iterable[int]) -> list[int]:
    """Give each piece's row in the base model's embeddings."""
    return [SPECIAL_ROWS.get(piece, piece + 1) for piece in pieces]


def passages(path: Path) -> list[str]:
    """Read the lines of a `.txt` file, or the passages and questions of a question-answer file."""
    if ".txt" in map(str.lower, path.suffixes):
        return read_text(path).splitlines()
    examples = read_examples(path)
    return [*dict.fromkeys(example.context for example in examples), *(example.question for example in examples)]


def language_text(language: LanguageRecipe, corpus: Corpus, data: Path) -> list[str]:
    """Gather a language's training text."""
    sentences = [] if language.borrowed else [" ".join(word.form for word in words) for words in corpus.training]
    return sentences + [text for path in find_files(data, language.passages) for text in passages(path)]


class BaseVocabulary:
    """All the pieces of the base model in a folder, known by their sentencepiece ids."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._original = folder, (folder / PIECES_FILE).read_bytes()
        self._entries = ModelProto.FromString(self._original).pieces
        self._splitter = sentencepiece.SentencePieceProcessor(model_proto=self._original)
        self.pieces = range(len(self._entries))

    def _needs(self, texts: Iterable[list[str]]) -> list[Need]:
        """Say how much some texts, which weigh the same, need each piece."""
        share: dict[int, float] = defaultdict(float)
        seen, usual = {"\u2581"}, {"\u2581"}
        for lines in texts:
            counts = Counter(piece for line in lines for piece in self._splitter.encode(line))
            total, letters = counts.total(), Counter[str]()
            for piece, count in counts.items():
                share[piece] += count / total
                seen.update(text := self._entries[piece].piece)
                for letter in text.lower():
                    letters[letter] += count
            least = USUAL_CHARACTER * letters.total()
            usual.update(letter for letter, count in letters.items() if count >= least)
        return [
            Need(p in SPECIAL_ROWS or one.piece in seen, share.get(p, 0), usual >= set(one.piece.lower()), one.score)
            for p, one in enumerate(self._entries)
        ]

    def shared(self, texts: Iterable[list[str]], size: int) -> list[int]:
        """Choose `size` pieces for several languages."""
        return sorted(sorted(self.pieces, key=self._needs(texts).__getitem__, reverse=True)[:size])

    def extra(self, lines: list[str], model: bytes, size: int) -> ExtraPieces:
        """Cut at most `size` pieces that a text needs and a sentencepiece model lacks."""
        needs, present = self._needs([lines]), {entry.piece for entry in ModelProto.FromString(model).pieces}
        wanted = [p for p in self.pieces if any(needs[p][:3]) and self._entries[p].piece not in present]
        kept = sorted(sorted(wanted, key=needs.__getitem__, reverse=True)[:size])
        origin, embeddings = np.split(self.embeddings([0, *kept]), [1])
        texts = np.array([self._entries[piece].piece for piece in kept], dtype=np.str_)
        scores = np.array([self._entries[piece].score for piece in kept], dtype=np.float32)
        return ExtraPieces(texts, scores, embeddings, origin)

    def model(self, pieces: Iterable[int]) -> bytes:
        """Write a sentencepiece model of only these pieces."""
        pruned = ModelProto.FromString(self._original)
        del pruned.pieces[:]
        pruned.pieces.extend(self._entries[piece] for piece in pieces)
        return bytes(pruned.SerializeToString())

    def embeddings(self, pieces: Iterable[int]) -> Embeddings:
        """Give these pieces' embeddings."""
        return pack_embeddings(piece_embeddings(self._folder, embedding_rows(pieces)).numpy())


def cut_pieces(texts: list[Path], folder: Path, encoder: str, size: int, output: Path) -> int:
    """Write a pieces file for the weights in `folder`, and count its pieces."""
    embeddings = Weights(folder).embeddings
    if embeddings is None:
        raise QuinductorError(f"The weights in {folder} are of format 1, and take no more pieces. Name newer ones.")
    lines = [line for path in texts for line in passages(path)]
    if not any(map(str.strip, lines)):
        raise QuinductorError("The files hold no text. Name some text in the language.")
    extra = BaseVocabulary(fetch(encoder)).extra(lines, (folder / "pieces.model").read_bytes(), size)
    if extra.origin.tobytes() != embeddings[:1].tobytes():
        raise QuinductorError(f"The weights in {folder} were not trained from {encoder}. Name theirs with --encoder.")
    extra.write(output)
    return len(extra.texts)
