"""The pretrained model that the weights began as, and the pieces that a new language takes from it. Needs no torch."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import sentencepiece

from quinductor_adapters.builtin.pieces import Embeddings, ExtraPieces, pack_embeddings
from quinductor_core.errors import QuinductorError
from quinductor_core.installing import require_extra

BASE_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BASE_MEGABYTES = 480
PIECES_FILE, TENSORS_FILE = "sentencepiece.bpe.model", "model.safetensors"
FILES = ("config.json", TENSORS_FILE, PIECES_FILE)
# XLM-R numbers its embedding rows one higher than sentencepiece does, except for these three.
SPECIAL_ROWS = {0: 3, 1: 0, 2: 2}
WORD_START = "\u2581"
# How much a run of letters that the text lacks is expected of it all the same, as a count.
UNSEEN = 3.0


def require_libraries() -> None:
    """Raise QuinductorError unless the libraries that read the base model are installed."""
    require_extra("author", "Cutting pieces", "huggingface_hub", "safetensors")


def is_at_hand(name: str) -> bool:
    """Tell whether `fetch` needs no download."""
    from huggingface_hub import try_to_load_from_cache

    return Path(name).is_dir() or all(isinstance(try_to_load_from_cache(name, file), str) for file in FILES)


def fetch(name: str) -> Path:
    """Find a model's files: in a folder of that name, or else on the Hugging Face hub."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    try:
        if is_at_hand(name):
            return Path(str(try_to_load_from_cache(name, TENSORS_FILE))).parent
        return Path(snapshot_download(name, allow_patterns=list(FILES)))
    except Exception as error:  # The hub's errors come from several libraries.
        remedy = "Check the name and the network. docs/training.md says how to work from a folder with its files."
        raise QuinductorError(f"Cannot fetch the encoder {name} from the Hugging Face hub: {error} {remedy}") from error


def embedding_rows(pieces: Iterable[int]) -> list[int]:
    """Give each piece's row in the base model's embeddings."""
    return [SPECIAL_ROWS.get(piece, piece + 1) for piece in pieces]


def _runs(text: str) -> Iterator[str]:
    """Give each letter with the two before it, or with as many as there are."""
    return (text[max(0, end - 3) : end] for end in range(1, len(text) + 1))


class _Spelling:
    """How likely some words make a run of letters."""

    def __init__(self, words: Iterable[str]) -> None:
        self._counts = Counter(run[start:] for word in words for run in _runs(word) for start in range(len(run) + 1))

    def has(self, text: str) -> bool:
        return all(letter in self._counts for letter in text)

    def _chance(self, run: str) -> float:
        if len(run) == 1:
            return (self._counts[run] + 0.1) / self._counts[""]
        return (self._counts[run] + UNSEEN * self._chance(run[1:])) / (self._counts[run[:-1]] + UNSEEN)

    def log_chance(self, text: str) -> float:
        return sum(math.log(self._chance(run)) for run in _runs(text))


class BaseModel:
    """All the pieces of the base model in a folder, known by their sentencepiece ids."""

    def __init__(self, folder: Path) -> None:
        for name in FILES:
            if not (folder / name).is_file():
                raise QuinductorError(f"{folder} has no {name}. Name a folder with the base model's files.")
        self.folder = folder
        self.splitter = sentencepiece.SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())
        self.pieces = range(self.splitter.get_piece_size())
        self.texts: list[str] = self.splitter.id_to_piece(list(self.pieces))
        self.scores: list[float] = self.splitter.get_score(list(self.pieces))
        """How common each piece was in the encoder's own training text."""

    def embeddings(self, pieces: Iterable[int]) -> Embeddings:
        """Give these pieces' embeddings."""
        from safetensors import safe_open

        with safe_open(self.folder / TENSORS_FILE, framework="numpy") as tensors:
            vectors = tensors.get_tensor("embeddings.word_embeddings.weight")[embedding_rows(pieces)]
        return pack_embeddings(vectors.astype(np.float32))

    def wanted(self, lines: Sequence[str]) -> list[int]:
        """List the pieces that a text's language may need: those in the text, and then those that are spelt like it.

        A page shows few of a language's words, but most of the ways in which its letters follow each other.
        """
        used = Counter(piece for line in lines for piece in self.splitter.encode(line))
        own = _Spelling({WORD_START + word for line in lines for word in line.lower().split()})
        spelt = [piece for piece in self.pieces if piece not in used and own.has(self.texts[piece].lower())]
        letters = set("".join(lines))
        # A rare letter of the same script, so that any word can still be spelt.
        blocks = {ord(letter) >> 7 for letter in letters if letter.isalpha()}
        alone = [p for p in self.pieces if len(self.texts[p]) == 1 and ord(self.texts[p]) >> 7 in blocks]
        anyones = _Spelling(self.texts[piece].lower() for piece in spelt[::4] or used)

        def likelihood(piece: int) -> float:
            text = self.texts[piece].lower()
            return self.scores[piece] + own.log_chance(text) - anyones.log_chance(text)

        commonest = (piece for piece, _ in used.most_common())
        return list(dict.fromkeys([*commonest, *alone, *sorted(spelt, key=likelihood, reverse=True)]))

    def extra(self, lines: Sequence[str], model: bytes, size: int) -> ExtraPieces:
        """Cut at most `size` pieces that a text's language needs and a sentencepiece model lacks."""
        present = sentencepiece.SentencePieceProcessor(model_proto=model)
        lacking = (p for p in self.wanted(lines) if p not in SPECIAL_ROWS and not present.piece_to_id(self.texts[p]))
        kept = sorted(list(lacking)[:size])
        origin, embeddings = np.split(self.embeddings([0, *kept]), [1])
        texts = np.array([self.texts[piece] for piece in kept], dtype=np.str_)
        return ExtraPieces(texts, np.array([self.scores[piece] for piece in kept], np.float32), embeddings, origin)


def cut_pieces(lines: Sequence[str], weights: Path, embeddings: Embeddings, encoder: str, size: int) -> ExtraPieces:
    """Cut a language's pieces for the weights in a folder, whose own `embeddings` must come from the same model."""
    extra = BaseModel(fetch(encoder)).extra(lines, (weights / "pieces.model").read_bytes(), size)
    if extra.origin.tobytes() != embeddings[:1].tobytes():
        raise QuinductorError(f"The weights in {weights} were not trained from {encoder}. Name their own encoder.")
    return extra
