"""Fits the chance that an option is good, and prints how well that holds on texts that the fit has not seen.

    python benchmarks/distractors/fit.py

It needs scikit-learn.

`options.jsonl.xz` starts with the names of the signs, which the other lines call by number. Each of those is a slot of
an answer in the tuning texts: its `text`, the `sheet` that it was labelled on, the `signs` that its options share, the
`glimpse` of its first terms, and the `options`. Each has its own `signs` and a model's `label`: `g` good, `a` absurd or
not tempting, `s` of the wrong sort, `u` ungrammatical, `r` right too, or `f` set apart by its form.
"""

import json
import lzma
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from quinductor_core.items.distractors.chance import AS_IF, BIAS, OPTION, OUTLOOK, WEIGHTS

Array = NDArray[np.float64]
# A sign that seldom varies is not scaled up past `LEAST_SPREAD`, so that the penalty keeps its weight small.
INVERSE_PENALTY, LEAST_SPREAD, LEAST_OPTIONS = {OPTION: 0.008, OUTLOOK: 0.004}, 0.2, 20
# Labellers differ in strictness, so each sheet has a bias of its own. In this unit the penalty hardly holds it.
SHEET = 3


def fitted(signs: Array, sheets: Array, good: Array, model: str) -> tuple[Array, float]:
    """Give a logistic regression's weights, and its bias for an average sheet."""
    mean, spread = signs.mean(0), np.maximum(signs.std(0), LEAST_SPREAD)
    given = np.hstack([(signs - mean) / spread, SHEET * (sheets - sheets.mean(0))])
    regression = LogisticRegression(C=INVERSE_PENALTY[model], max_iter=500).fit(given, good)
    weights = regression.coef_[0][: len(mean)] / spread
    return weights, float(regression.intercept_[0] - weights @ mean)


def report(chances: Array, good: Array, slots: NDArray[np.intp]) -> None:
    """Print how options are ranked, and the chance and the fate of each slot's best three, by fifths."""
    print(f"{len(good)} options, {good.mean():.0%} good, AUC {roc_auc_score(good, chances):.2f}")
    groups = np.split(np.arange(len(slots)), np.flatnonzero(np.diff(slots)) + 1)
    sets = [own[np.argsort(-chances[own])[:3]] for own in groups if len(own) >= 3]
    rows = np.array(sorted((chances[own].prod() ** (AS_IF / 3), good[own].all()) for own in sets))
    for fifth in np.array_split(rows, 5):
        print(f"{len(fifth)} sets with a chance of {fifth[:, 0].mean():.0%}: {fifth[:, 1].mean():.0%} good")


def weights_of(model: str, rows: list[dict[str, Any]], names: list[str]) -> dict[str, float]:
    """Cross-validate a model by text, and then fit it to all the rows."""
    slots = np.array([number for number, row in enumerate(rows) for _ in row["options"]])
    options = [(row, one) for row in rows for one in row["options"]]
    every = [row["signs"] | (one["signs"] if model == OPTION else row["glimpse"]) for row, one in options]
    counts = Counter(key for own in every for key in own)
    keys = sorted((key for key, count in counts.items() if count >= LEAST_OPTIONS), key=int)
    signs = np.array([[own.get(key, 0) for key in keys] for own in every], float)
    sheet = np.array([row["sheet"] for row, _ in options])
    sheets = (sheet[:, None] == np.unique(sheet)).astype(float)
    good, unseen = np.array([one["label"] == "g" for _, one in options], float), np.zeros(len(every))
    for train, test in GroupKFold(5).split(signs, groups=[row["text"] for row, _ in options]):
        weights, bias = fitted(signs[train], sheets[train], good[train], model)
        unseen[test] = 1 / (1 + np.exp(-bias - signs[test] @ weights))
    print(f"{model}:")
    report(unseen, good, slots)
    weights, bias = fitted(signs, sheets, good, model)
    return {BIAS: round(bias, 3)} | {
        names[int(key)]: one for key, one in zip(keys, weights.round(3).tolist(), strict=True)
    }


def main() -> None:
    """Write both models' weights."""
    with lzma.open(Path(__file__).with_name("options.jsonl.xz"), "rt", encoding="utf-8") as lines:
        names, *rows = map(json.loads, lines)
    glimpsed = [row for row in rows if row["glimpse"]]
    table = {OPTION: weights_of(OPTION, rows, names), OUTLOOK: weights_of(OUTLOOK, glimpsed, names)}
    WEIGHTS.write_text(json.dumps({"format": 1, "weights": table}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
