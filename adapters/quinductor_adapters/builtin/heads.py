"""What a phrase is, and what a pronoun stands for, from the encoder's vectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.network import Weights
from quinductor_adapters.normalise import RawWord
from quinductor_core.trees.tree import Word, feature_set

KINDS = ("person", "group", "animal", "place", "time", "quantity", "thing")
WORDS_FILE, ANTECEDENTS_FILE = "words.onnx", "antecedents.onnx"
MENTION_WIDTH = 128
SURENESS = len(KINDS) + MENTION_WIDTH
"""The column of a summary that has the chance of a word's head."""
USUAL_SURENESS = 0.93
WINDOW = 48
"""How many of the mentions before a pronoun can be its antecedent."""
PRONOUNS_AT_ONCE = 16
# A word's summary is a byte for each kind's chance, its vector as a mention, the chance that its head is right, and
# the encoder's middle layer. The vectors are in steps of this size.
STEP = 1 / 20

_ROLES = ("nsubj", "obj", "iobj", "obl", "nmod:poss", "nmod", "appos", "conj", "compound", "root")
_TAGS = ("NOUN", "PROPN", "PRON")
_GENDERS, _NUMBERS = ("Gender=Masc", "Gender=Fem", "Gender=Neut", "Gender=Com"), ("Number=Sing", "Number=Plur")
FACTS, FACT_VALUES = 10, 32
"""How many facts describe a pronoun with a candidate, and the most values that one has."""


class Seen(NamedTuple):
    """A mention as the head for antecedents sees it. A dropped subject has no form, and its verb's vector."""

    sentence: int
    word: Word | RawWord
    above: Word | RawWord | None
    listed: bool
    """Whether other phrases are joined to it, as in "Ann and Bo"."""


def _first(options: Sequence[str], *values: str) -> int:
    return next((options.index(value) + 1 for value in values if value in options), 0)


def _traits(seen: Seen, lemmas: dict[str, int]) -> tuple[int, ...]:
    word, relation = seen.word, seen.word.deprel or ""
    features = sorted(feature_set(word.feats or ""))
    role = _first(_ROLES, "nmod:poss" * ("Poss=Yes" in features), relation, relation.partition(":")[0])
    tag = _first(_TAGS, word.upos or "") if word.form else len(_TAGS) + 1
    main = 0 if seen.above is None else 1 + (seen.above.head == 0)
    lemma = lemmas.setdefault((word.form if tag == 3 else word.lemma or word.form).lower(), len(lemmas))
    agreement = _first(_GENDERS, *features), _first(_NUMBERS, *features)
    return seen.sentence, word.head or 0, role, tag, main, lemma, seen.listed, *agreement


class Windows:
    """A document's mentions, in order. Training shares this, so the two cannot drift apart."""

    def __init__(self, mentions: Sequence[Seen]) -> None:
        lemmas: dict[str, int] = {}
        self._traits = np.array([_traits(one, lemmas) for one in mentions], dtype=np.int64).reshape(-1, 9)

    def inputs(self, pronouns: Sequence[int]) -> tuple[NDArray[np.int64], dict[str, NDArray[np.int64]]]:
        """Number the mentions that some pronouns need, and give the head's inputs but for those mentions' vectors.

        A row of `rows` is a pronoun and then the mentions before it, nearest first and padded with -1.
        """
        numbers = np.array(pronouns)[:, None] - np.arange(1 + WINDOW)
        used, rows = np.unique(numbers.clip(min=0), return_inverse=True)
        traits = self._traits[numbers.clip(min=0)]
        sentence, head, role, tag, main, lemma, listed, gender, number = traits[:, 1:].transpose(2, 0, 1)
        own_sentence, own_head, own_role, own_tag, _, own_lemma, _, own_gender, own_number = traits[:, :1].T.swapaxes(
            1, 2
        )
        back, present = own_sentence - sentence, numbers[:, 1:] >= 0
        facts = [
            back.clip(max=9),
            ((lemma[:, :, None] == lemma[:, None]) & present[:, None]).sum(2).clip(max=8),
            5 * own_gender + gender,
            6 * own_number + 2 * number + listed,
            2 * role + (role == own_role),
            5 * own_tag + tag,
            2 * tag + (lemma == own_lemma),
            2 * own_role + ((back == 0) & (head == own_head)),
            6 * back.clip(max=4) + 2 * main + (role == 1),
            2 * role + (back == 0),
        ]
        rows = np.where(numbers < 0, -1, rows.reshape(numbers.shape))
        return used, {"rows": rows, "facts": np.stack(facts, -1) + FACT_VALUES * np.arange(FACTS)}


class Heads:
    """The heads of a weights folder. They read the vectors of those weights, and of no others."""

    def __init__(self, weights: Weights) -> None:
        remedy = "Name weights that have them, or add them with `quinductor-train heads`."
        self._words = weights.session(WORDS_FILE, remedy)
        self._antecedents = weights.session(ANTECEDENTS_FILE, remedy)

    def summary(self, vectors: NDArray[np.float32], sureness: NDArray[np.float32] | None = None) -> bytes:
        """Keep what later stages need of a sentence's vectors, which is a sixth of their size."""
        if not vectors.size:
            return b""
        kinds, mentions = self._words.run(None, {"vectors": vectors})
        sure = np.full(len(vectors), USUAL_SURENESS) if sureness is None else sureness
        columns = [kinds * 127, mentions / STEP, sure[:, None] * 127, vectors[:, : vectors.shape[1] // 2] / STEP]
        return bytes(np.concatenate(columns, 1).round().clip(-127, 127).astype(np.int8))

    def antecedents(
        self, mentions: Sequence[Seen], summaries: NDArray[np.int8], pronouns: Sequence[int]
    ) -> Iterator[list[float]]:
        """Give, for each pronoun by its number, the chance of each mention before it, nearest first."""
        windows = Windows(mentions)
        for start in range(0, len(pronouns), PRONOUNS_AT_ONCE):
            used, inputs = windows.inputs(pronouns[start : start + PRONOUNS_AT_ONCE])
            words = summaries[used, len(KINDS) : SURENESS].astype(np.float32) * np.float32(STEP)
            [chances] = self._antecedents.run(None, {"words": words, **inputs})
            yield from chances[:, 1:].tolist()
