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
from pathlib import Path

from fitting import Labelled, own_weights, shared_weights
from sheets import Item, context_of, held_out, passages, qa_file, read_labels, write_sheets

from quinductor_core import Document
from quinductor_core.methods.clause.scoring import validity
from quinductor_core.methods.clause.scoring.ranker import ClauseRanker
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.model import write_table
from quinductor_core.pipeline import Pipeline

# How many passages are drawn from each file. The grammars' authors have read the classroom texts, but not these.
SOURCES = {
    "en": {"squad-dutrainsample": 70, "tydiqa-train": 40},
    "sv": {"swequadmc-train": 30},
    "de": {"mlqa-dev": 25, "xquad-test": 25},
    "es": {"xquad-test": 45},
    "fr": {"piaf-train": 50},
    "fi": {"tydiqa-trainsample": 70},
    "ru": {"tydiqa-trainsample": 40, "xquad-test": 20},
    "id": {"tydiqa-trainsample": 70},
}
OWN_SOURCES = {
    "ja": {"jaquad-train": 45, "jsquad-dev": 25},
    "ar": {"tydiqa-trainsample": 60, "arcd-train": 40},
    "ko": {"tydiqa-train": 90},
    "te": {"tydiqa-trainsample": 130},
}
# The most candidates of a language, from the classroom texts and from the passages.
SAMPLED, ENGLISH_SAMPLED = (300, 200), (600, 400)
SHEET = 250


def candidates(pipeline: Pipeline, texts: Iterable[str], unseen: str) -> Iterator[tuple[Item, dict[str, float]]]:
    """Give every candidate of some texts, before selection. No sentence is also a held-out one."""
    ranker = ClauseRanker(pipeline.model.folder)
    for text in texts:
        document = pipeline.analyse(Document(text))
        for candidate, score in pipeline.scored(document):
            if candidate.tree.text not in unseen:
                pair = pipeline.writer.pair(document, candidate, score)
                item = Item(context_of(document, candidate), pair.sentence, pair.question, pair.answer)
                yield item, ranker.features(candidate)


def drawn(data: Path, language: str) -> Iterator[tuple[Item, dict[str, float], bool]]:
    """Give a random sample of the candidates, each with whether it is from the passages.

    It has those with the lowest hashes, so that it changes little when they do.
    """
    pipeline = Pipeline(*pack_and_settings(language, method="clause"))
    unseen = "\n".join({example.context for examples in held_out(data, language) for example in examples})
    classroom = [path.read_text("utf-8") for path in sorted(data.glob(f"data/classroom/{language}/tune/*.txt"))]
    sources = (SOURCES | OWN_SOURCES)[language].items()
    fresh = [
        one
        for name, count in sources
        for one in random.Random(0).sample(passages(qa_file(data, language, name)), count)
    ]
    for texts, size in zip((classroom, fresh), ENGLISH_SAMPLED if language == "en" else SAMPLED, strict=True):
        distinct = {item.key: (item, own) for item, own in candidates(pipeline, texts, unseen)}
        yield from ((*distinct[key], texts is fresh) for key in sorted(distinct)[:size])


def sample(data: Path, folder: Path, languages: list[str]) -> None:
    """Write sheets of the sample's candidates that have no label yet."""
    labels = read_labels("development")
    for language in languages:
        missing = (item for item, _, _ in drawn(data, language) if item.key not in labels)
        write_sheets(missing, folder, f"development-{language}", SHEET)


def _labelled(data: Path, codes: Iterable[str]) -> list[Labelled]:
    labels = read_labels("development")
    found = {item.key: (code, item, own, fresh) for code in codes for item, own, fresh in drawn(data, code)}
    # Candidates that outlive a change are more often valid than new ones, so fitting on them alone would flatter.
    if missing := found.keys() - labels.keys():
        sys.exit(f"{len(missing)} sampled candidates have no label. Run `sample`, and add to labels/development.txt.")
    return [Labelled(code, item.sentence, own, labels[key], fresh) for key, (code, item, own, fresh) in found.items()]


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
