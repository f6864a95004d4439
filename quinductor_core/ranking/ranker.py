"""What a ranker plugin implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from quinductor_core.templates.candidate import Candidate

Scored = tuple[Candidate, float]


class Ranker(ABC):
    """Scores candidates one by one, then chooses among those of a whole document."""

    @abstractmethod
    def score(self, candidate: Candidate) -> float | None:
        """Give a score from 0 to 1, or None to reject the candidate."""

    def explain(self, candidate: Candidate) -> dict[str, float]:
        """Give the parts of a candidate's score by name, for `quinductor explain`."""
        return {}

    def select(self, scored: Sequence[tuple[Candidate, float]]) -> list[tuple[Candidate, float]]:
        """Give the candidates to keep, the most wanted first. The default keeps all, by score."""
        return sorted(scored, key=lambda pair: -pair[1])


class FeatureRanker(Ranker):
    """A ranker of core's that only scores. It tells `ranking.worth` what it saw, and leaves the choice to that."""

    @abstractmethod
    def features(self, candidate: Candidate) -> dict[str, float]:
        """Give what the score is computed from."""

    @abstractmethod
    def question_word(self, candidate: Candidate) -> str:
        """Give the word that a candidate asks with."""
