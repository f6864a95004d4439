"""Prunes the encoder's vocabulary, which is most of its size, to the pieces that the languages use."""

from collections import Counter, defaultdict
from pathlib import Path

import sentencepiece
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from quinductor_core.datasets.reading import read_examples
from quinductor_training.corpus import Corpus
from quinductor_training.recipe import Recipe, find_files

# XLM-R numbers its embedding rows one higher than sentencepiece does, except for these three.
SPECIAL_ROWS = {0: 3, 1: 0, 2: 2}


def _passages(path: Path) -> list[str]:
    examples = read_examples(path)
    return [*dict.fromkeys(example.context for example in examples), *(example.question for example in examples)]


def language_texts(recipe: Recipe, corpora: dict[str, Corpus], data: Path) -> dict[str, list[str]]:
    """Gather each language's training text."""
    return {
        code: [" ".join(word.form for word in sentence) for sentence in corpora[code].training]
        + [text for path in find_files(data, language.passages) for text in _passages(path)]
        for code, language in recipe.languages.items()
    }


def prune(original: bytes, texts: dict[str, list[str]], size: int) -> tuple[bytes, list[int]]:
    """Give a sentencepiece model of at most `size` pieces, and each piece's original embedding row.

    Languages weigh the same. Every character seen stays, so that any word can still be spelt. Room
    that is left goes to the pieces that were commonest in the encoder's own training text.
    """
    model = ModelProto.FromString(original)
    splitter = sentencepiece.SentencePieceProcessor(model_proto=original)
    share: dict[int, float] = defaultdict(float)
    characters = {"\u2581"}
    for lines in texts.values():
        counts = Counter(piece for line in lines for piece in splitter.encode(line))
        total = counts.total()
        for piece, count in counts.items():
            share[piece] += count / total
            characters.update(model.pieces[piece].piece)

    def priority(piece: int) -> tuple[bool, float, float]:
        entry = model.pieces[piece]
        return piece in SPECIAL_ROWS or entry.piece in characters, share.get(piece, 0), entry.score

    kept = sorted(sorted(range(len(model.pieces)), key=priority, reverse=True)[:size])
    pruned = ModelProto.FromString(original)
    del pruned.pieces[:]
    pruned.pieces.extend(model.pieces[piece] for piece in kept)
    return pruned.SerializeToString(), [SPECIAL_ROWS.get(piece, piece + 1) for piece in kept]
