"""The ranker of the paper's section 3.5."""

from collections.abc import Sequence
from math import fsum
from pathlib import Path

from quinductor_core.methods.paper.scoring import ngrams, question_words
from quinductor_core.methods.paper.scoring.ngrams import NgramModel, NgramTable
from quinductor_core.methods.paper.scoring.question_words import QuestionWordTable
from quinductor_core.ranking.ranker import Ranker
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.candidate import Candidate, source_words
from quinductor_core.templates.rendering import trimmed
from quinductor_core.trees.tree import Word, top_word

ALPHA = 0.8


class PaperRanker(Ranker):
    """Weighs the n-gram model against the question-word model, and keeps what is not below the mean."""

    def __init__(self, folder: Path, question_word_position: str) -> None:
        self._ngrams = NgramModel(read_versioned(NgramTable, folder / ngrams.FILE, 1))
        self._question_words = read_versioned(QuestionWordTable, folder / question_words.FILE, 1)
        self._edge = 0 if question_word_position == "start" else -1

    def score(self, candidate: Candidate) -> float | None:
        """Apply the single-word filter, then equation 3."""
        answer = source_words(trimmed(candidate.answer))
        if not answer or not self._question_words.admits(answer):
            return None
        return sum(self._terms(candidate, answer).values())

    def _terms(self, candidate: Candidate, answer: Sequence[Word]) -> dict[str, float]:
        fit = self._question_words.score(candidate.question[self._edge].text, top_word(candidate.tree, answer))
        return {"n-grams": ALPHA * self._ngrams.score(candidate.question), "question word": (1 - ALPHA) * fit}

    def explain(self, candidate: Candidate) -> dict[str, float]:
        """Give equation 3's two weighted terms."""
        return self._terms(candidate, source_words(trimmed(candidate.answer)))

    def select(self, scored: Sequence[tuple[Candidate, float]]) -> list[tuple[Candidate, float]]:
        """Apply mean filtering, then keep each sentence's best pair: the rest are mostly its near-copies."""
        total = fsum(score for _, score in scored)
        best: dict[int, tuple[Candidate, float]] = {}
        for candidate, score in super().select(scored):
            if score * len(scored) >= total:
                best.setdefault(id(candidate.tree), (candidate, score))
        return list(best.values())
