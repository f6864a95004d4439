"""Cuts the encoder's vocabulary, which is most of its size, to the pieces that the languages use."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from quinductor_adapters.builtin.base_model import PIECES_FILE, SPECIAL_ROWS, BaseModel
from quinductor_training.corpus import Corpus
from quinductor_training.recipe import LanguageRecipe, find_files
from quinductor_training.texts import passages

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


def language_text(language: LanguageRecipe, corpus: Corpus, data: Path) -> list[str]:
    """Gather a language's training text."""
    sentences = [] if language.borrowed else [" ".join(word.form for word in words) for words in corpus.training]
    return sentences + [text for path in find_files(data, language.passages) for text in passages(path)]


class BaseVocabulary(BaseModel):
    """The base model, from which a vocabulary for several languages is chosen."""

    def _needs(self, texts: Iterable[list[str]]) -> list[Need]:
        """Say how much some texts, which weigh the same, need each piece."""
        share: dict[int, float] = defaultdict(float)
        seen, usual = {"\u2581"}, {"\u2581"}
        for lines in texts:
            counts = Counter(piece for line in lines for piece in self.splitter.encode(line))
            total, letters = counts.total(), Counter[str]()
            for piece, count in counts.items():
                share[piece] += count / total
                seen.update(text := self.texts[piece])
                for letter in text.lower():
                    letters[letter] += count
            least = USUAL_CHARACTER * letters.total()
            usual.update(letter for letter, count in letters.items() if count >= least)
        return [
            Need(p in SPECIAL_ROWS or text in seen, share.get(p, 0), usual >= set(text.lower()), self.scores[p])
            for p, text in enumerate(self.texts)
        ]

    def shared(self, texts: Iterable[list[str]], size: int) -> list[int]:
        """Choose `size` pieces for several languages."""
        return sorted(sorted(self.pieces, key=self._needs(texts).__getitem__, reverse=True)[:size])

    def model(self, pieces: Iterable[int]) -> bytes:
        """Write a sentencepiece model of only these pieces."""
        original, pruned = (ModelProto.FromString((self.folder / PIECES_FILE).read_bytes()) for _ in range(2))
        del pruned.pieces[:]
        pruned.pieces.extend(original.pieces[piece] for piece in pieces)
        return bytes(pruned.SerializeToString())
