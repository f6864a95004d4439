"""Lemmas: from the training lexicon where it has the word, and otherwise from the network's edit scripts."""

import gzip
import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.edits import Edit, recase
from quinductor_core.analysis.dictionary import Dictionary

EDITS_TRIED = 12
KNOWN_LEMMA_BONUS = 4.0

Scores = NDArray[np.float32]

_edit_between = lru_cache(maxsize=4096)(Edit.between)


class Lemmatiser:
    """One language's lemmatiser. `score` turns the network's output for a word into a score for each of `edits`.

    A language that the network never saw has none, and its lemmas come from `dictionary`, if there is one.
    """

    def __init__(
        self,
        edits: Sequence[Edit],
        score: Callable[[Scores], Scores],
        lexicon: Path,
        dictionary: Dictionary | None = None,
    ) -> None:
        self._dictionary = dictionary
        self._edits, self._score = edits, score
        self._column_of = {edit: column for column, edit in enumerate(edits)}
        self._lexicon: dict[str, dict[str, list[str]]] = (
            json.loads(gzip.decompress(lexicon.read_bytes())) if lexicon.exists() else {}
        )
        self._known = {
            upos: {lemma for own in forms.values() for lemma in own} for upos, forms in self._lexicon.items()
        }

    def _guess(self, form: str, upos: str, scores: Scores) -> str:
        known = self._known.get(upos, ())
        best = scores.argpartition(-min(EDITS_TRIED, len(scores)))[-EDITS_TRIED:]
        options = [
            (score + KNOWN_LEMMA_BONUS * (lemma in known), lemma)
            for place, score in zip(best.tolist(), scores[best].tolist(), strict=True)
            if (lemma := self._edits[place].apply(form))
        ]
        return max(options)[1] if options else form.lower()

    def _support(self, form: str, scores: Scores, lemma: str) -> float:
        column = self._column_of.get(_edit_between(form, lemma))
        return -np.inf if column is None else float(scores[column])

    def lemma(self, form: str, upos: str, output: Scores, casing: int) -> str:
        """Lemmatise a word, given the network's output for it."""
        if not self._edits:
            listed = self._dictionary.lemma_of(form) if self._dictionary and upos != "PROPN" else None
            return recase(form, listed or form.lower(), casing)
        seen = self._lexicon.get(upos, {}).get(form.lower())
        if not seen:
            return recase(form, self._guess(form, upos, self._score(output)), casing)
        best = seen[0] if len(seen) == 1 else max(seen, key=partial(self._support, form, self._score(output)))
        return recase(form, best, casing)
