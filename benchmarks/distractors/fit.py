"""Fits the chance that an option is good, and prints how well that holds on texts that the fit has not seen.

    python benchmarks/distractors/fit.py

It needs scikit-learn.

`options.jsonl.gz` has a line for each slot of an answer in the tuning texts: its text's name, the `signs` that its
options share, and those `options`, each with its own `signs` and a model's label of whether it is `good`.
"""

import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from quinductor_core.items.distractors.chance import AS_IF, BIAS, WEIGHTS

Array = NDArray[np.float64]
# A sign that seldom varies is not scaled up past `LEAST_SPREAD`, so that the penalty keeps its weight small.
INVERSE_PENALTY, LEAST_SPREAD, LEAST_OPTIONS = 0.015, 0.2, 20


def fitted(signs: Array, good: Array) -> tuple[Array, float]:
    """Give a logistic regression's weights and bias."""
    mean, spread = signs.mean(0), np.maximum(signs.std(0), LEAST_SPREAD)
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500).fit((signs - mean) / spread, good)
    weights = model.coef_[0] / spread
    return weights, float(model.intercept_[0] - weights @ mean)


def report(chances: Array, good: Array, slots: NDArray[np.intp]) -> None:
    """Print how options are ranked, and the chance and the fate of each slot's best three, by fifths."""
    print(f"{len(good)} options, {good.mean():.0%} good, AUC {roc_auc_score(good, chances):.2f}")
    groups = (np.flatnonzero(slots == slot) for slot in np.unique(slots))
    sets = [own[np.argsort(-chances[own])[:3]] for own in groups if len(own) >= 3]
    rows = np.array(sorted((chances[own].prod() ** (AS_IF / 3), good[own].all()) for own in sets))
    for fifth in np.array_split(rows, 5):
        print(f"{len(fifth)} sets with a chance of {fifth[:, 0].mean():.0%}: {fifth[:, 1].mean():.0%} good")


def main() -> None:
    """Cross-validate by text, then write the weights."""
    with gzip.open(Path(__file__).with_name("options.jsonl.gz"), "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    slots = np.array([number for number, row in enumerate(rows) for _ in row["options"]])
    every = [row["signs"] | one["signs"] for row in rows for one in row["options"]]
    counts = Counter(name for own in every for name in own)
    names = sorted(name for name, count in counts.items() if count >= LEAST_OPTIONS)
    signs = np.array([[own.get(name, 0) for name in names] for own in every], float)
    good, unseen = np.array([one["good"] for row in rows for one in row["options"]], float), np.zeros(len(every))
    for train, test in GroupKFold(5).split(signs, groups=[rows[slot]["text"] for slot in slots]):
        weights, bias = fitted(signs[train], good[train])
        unseen[test] = 1 / (1 + np.exp(-bias - signs[test] @ weights))
    report(unseen, good, slots)
    weights, bias = fitted(signs, good)
    table = {BIAS: round(bias, 3), **dict(zip(names, weights.round(3).tolist(), strict=True))}
    WEIGHTS.write_text(json.dumps({"format": 1, "weights": table}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
