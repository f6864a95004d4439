"""The `clause` ranker."""

import logging
from pathlib import Path
from weakref import WeakKeyDictionary

from quinductor_core.errors import QuinductorError
from quinductor_core.methods.clause.scoring import interrogatives, validity
from quinductor_core.methods.clause.scoring.feature_names import unknown_features
from quinductor_core.methods.clause.scoring.features import features, interrogative_of
from quinductor_core.ranking.ranker import FeatureRanker
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.candidate import Candidate

log = logging.getLogger(__name__)


class ClauseRanker(FeatureRanker):
    """Scores a pair by its chance of being valid."""

    def __init__(self, folder: Path) -> None:
        if not (folder / validity.FILE).exists():
            raise QuinductorError(
                f"The clause ranker needs a clause model, and {folder} has no {validity.FILE}. Choose another ranker."
            )
        self._table = read_versioned(interrogatives.InterrogativeTable, folder / interrogatives.FILE, 1)
        self._weights = read_versioned(validity.ValidityWeights, folder / validity.FILE, 1)
        self._features: WeakKeyDictionary[Candidate, dict[str, float]] = WeakKeyDictionary()
        for problem in unknown_features(self._weights.weights):
            log.warning("%s: %s", folder / validity.FILE, problem)

    def features(self, candidate: Candidate) -> dict[str, float]:
        """Give what the score is computed from. The judge reads that too, so it is kept while the candidate is."""
        if (found := self._features.get(candidate)) is None:
            found = self._features[candidate] = features(candidate, self._table)
        return found

    def score(self, candidate: Candidate) -> float:
        """Give the chance that a pair is valid. No other document bears on it."""
        return self._weights.probability(self.features(candidate))

    def explain(self, candidate: Candidate) -> dict[str, float]:
        """Give what each feature adds to the log-odds."""
        return self._weights.parts(self.features(candidate))

    def question_word(self, candidate: Candidate) -> str:
        """Give the interrogative among a candidate's constants."""
        return interrogative_of(candidate, self._table)
