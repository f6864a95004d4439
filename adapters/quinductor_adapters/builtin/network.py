"""Runs a weights folder on one sentence's words."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from quinductor_adapters.builtin.decoder import best_heads
from quinductor_adapters.builtin.edits import Edit
from quinductor_adapters.builtin.inputs import MAX_PIECES, MAX_WORD_PIECES, InputEncoder
from quinductor_adapters.builtin.labels import FORMAT, Labels, LanguageLabels
from quinductor_adapters.builtin.lemmatiser import Lemmatiser, Scores
from quinductor_adapters.builtin.pieces import Embeddings, Vocabulary
from quinductor_adapters.normalise import RawWord
from quinductor_core.analysis.dictionary import dictionary_for
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.schemas import read_versioned

WEIGHTS = Path(__file__).with_name("weights")
FILES = ("labels.json", "pieces.model", "encoder.onnx", "labeller.onnx")
EMBEDDINGS_FILE, EDITS_FILE = "pieces.npy", "edits.npy"
PACK_PIECES = "pieces.npz"
REMEDY = "Name a folder that `quinductor-train export` wrote, or reinstall."
# Accuracy falls on sentences longer than any in training, well before the encoder's limit.
CHUNK_WORDS = 150
MAX_THREADS = 4
ARCS = 5
"""The place of the arcs' scores among the encoder's outputs."""

Loaded = TypeVar("Loaded")


class Reading(NamedTuple):
    """A sentence's words, their vectors as [word, width], and the chance of each one's likeliest head.

    Weights of format 1 give a width of 0.
    """

    words: list[RawWord]
    vectors: NDArray[np.float32]
    sureness: NDArray[np.float32]


def _sureness(arcs: NDArray[np.float32]) -> NDArray[np.float32]:
    chances: NDArray[np.float32] = 1 / np.exp(arcs[1:] - arcs[1:].max(1, keepdims=True)).sum(1)
    return chances


def thread_count() -> int:
    """Give the threads for one sentence: one a core, but at most `MAX_THREADS` and `OMP_NUM_THREADS`."""
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_THREADS, int(limit) if limit.isdecimal() and int(limit) else cores)


def _mapped(path: Path) -> NDArray[np.void]:
    return np.asarray(np.load(path, mmap_mode="r"))


def _session(path: Path, fused: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    if fused:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # The arena keeps what the longest sentence needed, and saves no time.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.intra_op_num_threads = thread_count()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class Weights:
    """A loaded weights folder, which all its languages share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in FILES:
            self._file(name, REMEDY)
        self.labels = read_versioned(Labels, folder / "labels.json", FORMAT)
        self.encoder = self._load("encoder.onnx", partial(_session, fused=self.labels.format > 1))
        self.labeller = self.session("labeller.onnx")
        self.embeddings: Embeddings | None = None
        self.edits: NDArray[np.void] | None = None
        if self.labels.format > 1:
            self.embeddings, self.edits = self._load(EMBEDDINGS_FILE, _mapped), self._load(EDITS_FILE, _mapped)

    @cached_property
    def inputs(self) -> InputEncoder:
        """What splits words into the shared pieces. It is slow to load, and a pack with its own does without it."""
        return self._load("pieces.model", lambda path: InputEncoder(path.read_bytes()))

    def _file(self, name: str, remedy: str) -> Path:
        if not (self.folder / name).is_file():
            raise QuinductorError(f"{self.folder} does not hold weights for the builtin parser: no {name}. {remedy}")
        return self.folder / name

    def _load(self, name: str, load: Callable[[Path], Loaded], remedy: str = REMEDY) -> Loaded:
        path = self._file(name, remedy)
        try:
            return load(path)
        except Exception as error:  # The libraries have no base class for their errors.
            raise QuinductorError(f"The weights in {self.folder} are damaged: {error} {remedy}") from error

    def session(self, name: str, remedy: str = REMEDY) -> onnxruntime.InferenceSession:
        """Load one of the folder's graphs."""
        return self._load(name, partial(_session, fused=False), remedy)

    def edit_scores(self, columns: Sequence[int]) -> Callable[[Scores], Scores]:
        """Give the step from a word's output `edits` to some edits' scores. Format 1 has scored them all already."""
        chosen = np.array(columns, dtype=np.intp)
        if self.edits is None:
            return lambda scores: scores[chosen]
        rows = self.edits[chosen]
        matrix, bias = rows["codes"] * rows["scale"][:, None], np.array(rows["bias"])
        return lambda hidden: matrix @ hidden + bias

    def vocabulary(self, language: str, brought: Path | None) -> Vocabulary | None:
        """Join the shared pieces, the folder's own for a language, and those of a pieces file. Format 1 has None."""
        if self.embeddings is None:
            return None
        own = self.folder / "pieces" / f"{language}.npz"
        files = [*([own] if own.is_file() else []), *([brought] if brought else [])]
        return Vocabulary((self.folder / "pieces.model").read_bytes(), self.embeddings, files)


load_weights = lru_cache(maxsize=2)(Weights)


def pack_pieces(pack: LanguagePack) -> Path | None:
    """Find the pieces file that a pack brings."""
    return path if (path := pack.folder / PACK_PIECES).is_file() else None


class Tagger:
    """Tags, lemmatises and parses the words of one language. `pieces` is a pieces file, which format 1 cannot use."""

    def __init__(self, weights: Weights, language: str, pieces: Path | None = None) -> None:
        self._vocabulary = vocabulary = weights.vocabulary(language, pieces)
        self._inputs = InputEncoder(vocabulary.model) if vocabulary and vocabulary.is_extended else weights.inputs
        self._weights, self._labels = weights, weights.labels
        labels = weights.labels
        every = LanguageLabels(relations=list(range(len(labels.relations))), xpos=[], edits=[])
        language = labels.trained_as(language)
        own = labels.languages.get(language, every)
        self._language = np.array([labels.language_id(language)], dtype=np.int64)
        self._relations = np.array([column for column in own.relations if labels.relations[column] != "root"])
        self._xpos = np.array(own.xpos, dtype=np.intp)
        self._features = [["", *(f"{name}={value}" for value in values)] for name, values in labels.features.items()]
        self._feats = lru_cache(maxsize=8192)(self._write_feats)
        edits = [Edit(*labels.edits[column]) for column in own.edits]
        dictionary = None if own.edits else dictionary_for(language)
        lexicon = weights.folder / "lemmas" / f"{language}.json.gz"
        self._lemmatiser = Lemmatiser(edits, weights.edit_scores(own.edits), lexicon, dictionary)

    def _write_feats(self, *chosen: int) -> str:
        return "|".join(values[value] for values, value in zip(self._features, chosen, strict=False) if value)

    def _chunks(self, forms: Sequence[str]) -> Iterator[Sequence[str]]:
        """Cut an overlong sentence, after punctuation if some is near."""
        if 0 < len(forms) * MAX_WORD_PIECES <= MAX_PIECES - 2:
            yield forms
            return
        start = 0
        while start < len(forms):
            end, room = start, MAX_PIECES - 2
            while end < min(len(forms), start + CHUNK_WORDS) and (room := room - self._inputs.width(forms[end])) >= 0:
                end += 1
            if end < len(forms):
                end = next((at for at in range(end, (start + end) // 2, -1) if not forms[at - 1].isalnum()), end)
            yield forms[start:end]
            start = end

    def inputs(self, forms: Sequence[str]) -> dict[str, NDArray[Any]]:
        """Give the encoder's inputs for a sentence that is not overlong."""
        inputs = self._inputs.encode(forms)._asdict() | {"language": self._language}
        return inputs | {"pieces": self._vocabulary.embed(inputs["pieces"])} if self._vocabulary else inputs

    def _encode(self, inputs: dict[str, NDArray[Any]]) -> list[Any]:
        outputs: list[Any] = self._weights.encoder.run(None, inputs)
        return outputs if self._vocabulary else [*outputs, np.zeros((len(inputs["spelling"]), 0), dtype=np.float32)]

    def _annotate_chunk(self, forms: Sequence[str], offset: int, outputs: list[Any]) -> Iterator[RawWord]:
        upos, xpos, features, edits, casing, arcs, as_dependent, as_head = outputs
        heads = best_heads(arcs)
        [scores] = self._weights.labeller.run(None, {"dependent": as_dependent, "head": as_head[heads]})
        # Python's lists are far quicker than arrays to read one item at a time.
        relations = self._relations[scores[:, self._relations].argmax(1)].tolist()
        fine_tags = self._xpos[xpos[:, self._xpos].argmax(1)].tolist() if len(self._xpos) else None
        upos, features, casing, above = upos.tolist(), features.tolist(), casing.tolist(), heads.tolist()
        for row, form in enumerate(forms, 1):
            tag, head = self._labels.upos[upos[row]], above[row]
            yield RawWord(
                form,
                self._lemmatiser.lemma(form, tag, edits[row], casing[row]),
                tag,
                self._labels.xpos[fine_tags[row]] if fine_tags else None,
                self._feats(*features[row]),
                head and head + offset,
                self._labels.relations[relations[row]] if head else "root",
            )

    def read(self, forms: Sequence[str]) -> Reading:
        """Annotate one sentence. Each chunk of an overlong one has a root, which the normaliser joins."""
        return self.read_each([forms])[0]

    def read_each(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        """Annotate a few sentences, each alone, but step by step: the encoder empties the processor's caches."""
        chunks = [list(self._chunks(forms)) for forms in sentences]
        inputs = [list(map(self.inputs, own)) for own in chunks]
        outputs = [list(map(self._encode, own)) for own in inputs]
        return list(map(self._reading, chunks, outputs))

    def _reading(self, chunks: Sequence[Sequence[str]], encoded: Sequence[list[Any]]) -> Reading:
        words: list[RawWord] = []
        vectors, sureness = [], []
        for chunk, (*outputs, own) in zip(chunks, encoded, strict=True):
            words.extend(self._annotate_chunk(chunk, len(words), outputs))
            vectors.append(own[1:])
            sureness.append(_sureness(outputs[ARCS]))
        if not words:
            return Reading([], np.zeros((0, 0), dtype=np.float32), np.zeros(0, dtype=np.float32))
        return Reading(words, np.concatenate(vectors), np.concatenate(sureness))

    def vectors(self, forms: Sequence[str]) -> NDArray[np.float32]:
        """Give the vectors of one sentence's words, without annotating them."""
        return np.concatenate([self._encode(self.inputs(chunk))[-1][1:] for chunk in self._chunks(forms)])

    def annotate(self, forms: Sequence[str]) -> list[RawWord]:
        """Annotate one sentence, without its vectors."""
        return self.read(forms).words
