"""Fits the clause ranker's logistic regression, and prints how well it predicts labels that it has not seen."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from quinductor_core.methods.clause.scoring.validity import ValidityWeights

REGULARISATION = 0.3
MIN_FEATURE_COUNT = 8
BANDS = (0, 0.4, 0.6, 0.7, 0.8, 0.9, 1)


class Labelled(NamedTuple):
    """A labelled candidate."""

    language: str
    sentence: str
    features: dict[str, float]
    valid: bool
    fresh: bool
    """Whether it is from a text that no grammar was written for."""


def shared_weights(items: Sequence[Labelled]) -> ValidityWeights:
    """Fit one set of weights for all the languages."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    vectoriser = DictVectorizer(sparse=False)
    table = vectoriser.fit_transform([one.features for one in items])
    common = (table != 0).sum(0) >= MIN_FEATURE_COUNT
    table, names = table[:, common], vectoriser.get_feature_names_out()[common]
    valid, codes = np.array([one.valid for one in items]), np.array([one.language for one in items])
    model: Any = LogisticRegression(C=REGULARISATION, max_iter=1000)
    sentences = [one.sentence for one in items]
    unseen = cross_val_predict(model, table, valid, groups=sentences, cv=GroupKFold(10), method="predict_proba")[:, 1]
    print("| Language | Labelled candidates | Valid | AUC, 10-fold | AUC, fitted on the other languages alone |")
    print("|---|---|---|---|---|")
    for code in dict.fromkeys(one.language for one in items):
        own = codes == code
        carried = model.fit(table[~own], valid[~own]).predict_proba(table[own])[:, 1]
        areas = (roc_auc_score(valid[own], scores) for scores in (unseen[own], carried))
        print(f"| {code} | {own.sum()} | {valid[own].mean():.0%} |", " | ".join(f"{area:.2f}" for area in areas), "|")
    fresh = np.array([one.fresh for one in items])
    print(
        "\n| Score, 10-fold | Candidates | Mean score | Valid | Valid, of those from the passages |\n"
        + "|---" * 5
        + "|"
    )
    for low, high in pairwise(BANDS):
        if (band := (low <= unseen) & (unseen < high)).any():
            shares = f"{unseen[band].mean():.2f} | {valid[band].mean():.0%} | {valid[band & fresh].mean():.0%}"
            print(f"| {low}–{high} | {band.sum()} | {shares} |")
    model.fit(table, valid)
    weights = {str(name): round(float(weight), 3) for name, weight in zip(names, model.coef_[0], strict=True)}
    return ValidityWeights(intercept=round(float(model.intercept_[0]), 3), weights=weights)


def own_weights(items: Sequence[Labelled]) -> dict[str, ValidityWeights]:
    """Fit each language's weights as the sum of a part that all share and a part of its own."""

    def doubled(one: Labelled) -> Labelled:
        own = {f"{one.language} {name}": value / 2 for name, value in one.features.items()}
        return one._replace(features=one.features | own | {one.language: 1})

    both = shared_weights([doubled(one) for one in items])
    fitted = {}
    for code in dict.fromkeys(one.language for one in items):
        names = sorted({name for one in items if one.language == code for name in one.features})
        sums = {name: both.weights.get(name, 0) + both.weights.get(f"{code} {name}", 0) / 2 for name in names}
        weights = {name: round(weight, 3) for name, weight in sums.items() if weight}
        fitted[code] = ValidityWeights(intercept=round(both.intercept + both.weights[code], 3), weights=weights)
    return fitted
