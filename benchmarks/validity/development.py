"""The development candidates: samples them for labelling, and fits the clause ranker's weights to their labels.

    python benchmarks/validity/development.py sample DATA SHEETS_FOLDER CODE...
    python benchmarks/validity/development.py fit DATA

`fit` needs scikit-learn. It rewrites core's weights and the packs' copies of them.
"""

import random
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from sheets import Item, held_out, passages, qa_file, read_labels, write_sheets

from quinductor_core.choosing import choose
from quinductor_core.packs.model import write_table
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.clause import validity
from quinductor_core.ranking.clause.ranker import ClauseRanker

# How many passages are drawn from each file.
SOURCES = {
    "en": {"squad-dutrainsample": 220, "tydiqa-train": 120},
    "sv": {"swequadmc-train": 110},
    "de": {"mlqa-dev": 50, "xquad-test": 50},
    "es": {"xquad-test": 80},
    "fr": {"piaf-train": 80},
    "fi": {"tydiqa-trainsample": 110},
    "ru": {"tydiqa-trainsample": 70, "xquad-test": 40},
    "id": {"tydiqa-trainsample": 110},
}
SAMPLED, OTHERS_SAMPLED = {"en": 1000, "sv": 800}, 250
SHEET = 400
REGULARISATION = 0.3
MIN_FEATURE_COUNT = 8


def candidates(data: Path, language: str) -> Iterator[tuple[Item, dict[str, float]]]:
    """Give every candidate of the development passages, before selection. No sentence is also a held-out one."""
    pipeline = Pipeline(*choose(language, method="clause"))
    ranker = ClauseRanker(pipeline.model.folder)
    unseen = "\n".join({example.context for examples in held_out(data, language) for example in examples})
    for name, count in SOURCES[language].items():
        drawn = random.Random(0).sample(passages(qa_file(data, language, name)), count)
        for text in (text for text in drawn if text not in unseen):
            trees = list(pipeline.analyser.parse(text))
            before = {tree.start: earlier.text for earlier, tree in pairwise(trees)}
            for candidate, score in pipeline.document(trees):
                if candidate.tree.text not in unseen:
                    pair = pipeline.pair(candidate, score)
                    context = before.get(candidate.tree.start, "")
                    yield Item(context, pair.sentence, pair.question, pair.answer), ranker.features(candidate)


def drawn(data: Path, language: str) -> list[tuple[Item, dict[str, float]]]:
    """Give a random sample of the candidates: those with the lowest hashes, so that it changes little when they do."""
    distinct = {item.key: (item, own) for item, own in candidates(data, language)}
    return [distinct[key] for key in sorted(distinct)[: SAMPLED.get(language, OTHERS_SAMPLED)]]


def sample(data: Path, folder: Path, languages: list[str]) -> None:
    """Write sheets of the sample's candidates that have no label yet."""
    labels = read_labels("development")
    for language in languages:
        missing = (item for item, _ in drawn(data, language) if item.key not in labels)
        write_sheets(missing, folder, f"development-{language}", SHEET)


def fit(data: Path) -> None:
    """Fit one logistic regression for all languages, and print how well it predicts unseen labels."""
    import numpy as np
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    labels = read_labels("development")
    found = {item.key: (code, item, own) for code in SOURCES for item, own in drawn(data, code)}
    # Candidates that outlive a change are more often valid than new ones, so fitting on them alone would flatter.
    if missing := found.keys() - labels.keys():
        sys.exit(f"{len(missing)} sampled candidates have no label. Run `sample`, and add to labels/development.txt.")
    vectoriser = DictVectorizer(sparse=False)
    table = vectoriser.fit_transform([own for _, _, own in found.values()])
    common = (table != 0).sum(0) >= MIN_FEATURE_COUNT
    table, names = table[:, common], vectoriser.get_feature_names_out()[common]
    valid = np.array([labels[key] for key in found])
    codes = np.array([code for code, _, _ in found.values()])
    model = LogisticRegression(C=REGULARISATION, max_iter=1000)
    sentences = [item.sentence for _, item, _ in found.values()]
    unseen = cross_val_predict(model, table, valid, groups=sentences, cv=GroupKFold(10), method="predict_proba")[:, 1]
    print("| Language | Labelled candidates | Valid | AUC, 10-fold | AUC, fitted on the other languages alone |")
    print("|---|---|---|---|---|")
    for code in SOURCES:
        own = codes == code
        carried = model.fit(table[~own], valid[~own]).predict_proba(table[own])[:, 1]
        areas = (roc_auc_score(valid[own], scores) for scores in (unseen[own], carried))
        print(f"| {code} | {own.sum()} | {valid[own].mean():.0%} |", " | ".join(f"{area:.2f}" for area in areas), "|")
    model.fit(table, valid)
    weights = {str(name): round(float(weight), 3) for name, weight in zip(names, model.coef_[0], strict=True)}
    fitted = validity.ValidityWeights(intercept=round(float(model.intercept_[0]), 3), weights=weights)
    for path in (validity.SHIPPED, *(choose(code)[0].models["clause"] / validity.FILE for code in SOURCES)):
        write_table(path, fitted)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sample", data, folder, *languages]:
            sample(Path(data), Path(folder), languages)
        case ["fit", data]:
            fit(Path(data))
        case _:
            sys.exit(__doc__)
