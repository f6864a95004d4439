"""The development candidates: samples them for labelling, and fits the clause ranker's weights to their labels.

    python benchmarks/validity/development.py sample DATA SHEETS_FOLDER CODE...
    python benchmarks/validity/development.py fit DATA
    python benchmarks/validity/development.py fit-own DATA

Both fits need scikit-learn. `fit` rewrites core's weights and the packs' copies of them, and `fit-own` those of the
packs that have their own.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from fitting import Labelled, own_weights, shared_weights
from sheets import Item, held_out, passages, qa_file, read_labels, write_sheets

from quinductor_core.methods.clause.scoring import validity
from quinductor_core.methods.clause.scoring.ranker import ClauseRanker
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.model import write_table
from quinductor_core.pipeline import Pipeline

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
OWN_SOURCES = {
    "ja": {"jaquad-train": 90, "jsquad-dev": 40},
    "ar": {"tydiqa-trainsample": 220, "arcd-train": 100},
    "ko": {"tydiqa-train": 200},
    "te": {"tydiqa-trainsample": 260},
}
SAMPLED, OTHERS_SAMPLED = {"en": 1000, "sv": 800} | dict.fromkeys(OWN_SOURCES, 700), 250
TEXTS = Path(__file__).with_name("texts") / "development"
SHEET = 400


def candidates(data: Path, language: str) -> Iterator[tuple[Item, dict[str, float]]]:
    """Give every candidate of the development passages, before selection. No sentence is also a held-out one."""
    pipeline = Pipeline(*pack_and_settings(language, method="clause"))
    ranker = ClauseRanker(pipeline.model.folder)
    unseen = "\n".join({example.context for examples in held_out(data, language) for example in examples})
    texts = [path.read_text("utf-8") for path in sorted(TEXTS.glob(f"{language}-*.txt"))]
    for name, count in (SOURCES | OWN_SOURCES)[language].items():
        texts += random.Random(0).sample(passages(qa_file(data, language, name)), count)
    for text in (text for text in texts if text not in unseen):
        document = pipeline.analyser.analyse_trees(pipeline.text_parser.parse(text))
        before = {tree.start: earlier.text for earlier, tree in pairwise(document.trees)}
        for candidate, score in pipeline.scored(document):
            if candidate.tree.text not in unseen:
                pair = pipeline.writer.pair(document, candidate, score)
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


def _labelled(data: Path, codes: Iterable[str]) -> list[Labelled]:
    labels = read_labels("development")
    found = {item.key: (code, item, own) for code in codes for item, own in drawn(data, code)}
    # Candidates that outlive a change are more often valid than new ones, so fitting on them alone would flatter.
    if missing := found.keys() - labels.keys():
        sys.exit(f"{len(missing)} sampled candidates have no label. Run `sample`, and add to labels/development.txt.")
    return [Labelled(code, item.sentence, own, labels[key]) for key, (code, item, own) in found.items()]


def fit(data: Path) -> None:
    """Fit the weights that packs share."""
    fitted = shared_weights(_labelled(data, SOURCES))
    for path in (validity.SHIPPED, *(pack_and_settings(code)[0].models["clause"] / validity.FILE for code in SOURCES)):
        write_table(path, fitted)


def fit_own(data: Path) -> None:
    """Fit the weights of the packs that have their own."""
    for code, fitted in own_weights(_labelled(data, OWN_SOURCES)).items():
        pack = pack_and_settings(code)[0]
        for folder in (pack.folder, pack.models["clause"]):
            write_table(folder / validity.FILE, fitted)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sample", data, folder, *languages]:
            sample(Path(data), Path(folder), languages)
        case ["fit", data]:
            fit(Path(data))
        case ["fit-own", data]:
            fit_own(Path(data))
        case _:
            sys.exit(__doc__)
