"""The logistic regression that turns a candidate's features into its chance of being valid."""

from collections.abc import Mapping
from math import exp
from pathlib import Path
from typing import Literal

from quinductor_core.storage.schemas import Strict

FILE = "validity.json"
DEFAULT_MIN_SCORE = 0.6
SHIPPED = Path(__file__).with_name(FILE)


class ValidityWeights(Strict):
    """`validity.json`. benchmarks/validity/development.py fits it."""

    format: Literal[1] = 1
    intercept: float
    weights: dict[str, float]

    def parts(self, features: Mapping[str, float]) -> dict[str, float]:
        """Give what each feature adds to the log-odds."""
        weighted = {name: self.weights[name] * value for name, value in features.items() if name in self.weights}
        return {"intercept": self.intercept} | weighted

    def probability(self, features: Mapping[str, float]) -> float:
        """Give the chance of being valid."""
        return 1 / (1 + exp(-max(-30, sum(self.parts(features).values()))))
