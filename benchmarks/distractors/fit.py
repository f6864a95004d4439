"""Fits the chance that an option is good, and prints how well that holds on texts that the fit has not seen.

    python benchmarks/distractors/fit.py

It needs scikit-learn.

`sets.jsonl.gz` has a line for each model-labelled set of options from the tuning texts: its hash, its text's name,
whether it is `good`, whether its labeller was `blind` to the method, and each option's `signs`. A set is good if all of
its options are, so its chance is the product of three logistic ones.
"""

import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from quinductor_core.items.distractors.chance import WEIGHTS

Array = NDArray[np.float64]
PENALTY, STEPS, RATE, LEAST_SETS = 4.0, 400, 0.03, 8


def chances(signs: Array, weights: Array) -> Array:
    """Give each option's chance, by set."""
    own: Array = 1 / (1 + np.exp(-(signs @ weights)))
    return own


def fitted(signs: Array, good: Array) -> Array:
    """Give the weights under which the labels are likeliest, by gradient ascent with Adam's steps."""
    weights, mean, square = np.zeros((3, signs.shape[-1]))
    for step in range(1, STEPS + 1):
        own = chances(signs, weights)
        whole = own.prod(1)
        slope = np.tensordot(((good - whole) / (1 - whole))[:, None] * (1 - own), signs) - PENALTY * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = weights + RATE * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return np.asarray(weights)


def main() -> None:
    """Cross-validate by text, then write the weights."""
    with gzip.open(Path(__file__).with_name("sets.jsonl.gz"), "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    counts = Counter(name for row in rows for name in {name for one in row["signs"] for name in one})
    names = sorted(name for name, count in counts.items() if count >= LEAST_SETS)
    signs = np.array([[[one.get(name, 0) for name in names] for one in row["signs"]] for row in rows], float)
    good, blind = (np.array([row[field] for row in rows], float) for field in ("good", "blind"))
    unseen = np.zeros(len(rows))
    for train, test in GroupKFold(5).split(signs, groups=[row["text"] for row in rows]):
        unseen[test] = chances(signs[test], fitted(signs[train], good[train])).prod(1)
    for name, part in (("all", blind >= 0), ("blind", blind > 0)):
        best = good[part][np.argsort(-unseen[part])][: part.sum() // 4].mean()
        area = roc_auc_score(good[part], unseen[part])
        print(
            f"{name}: {part.sum()} sets, {good[part].mean():.0%} good, {best:.0%} of the best quarter, AUC {area:.2f}"
        )
    weights = dict(zip(names, fitted(signs, good).round(3).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps({"format": 1, "weights": weights}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
