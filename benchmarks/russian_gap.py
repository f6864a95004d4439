"""Takes Russian's BLEU-4 on TyDi QA apart, and prints the table of docs/results.md's section on it.

python benchmarks/russian_gap.py PUBLIC_DATA
"""

import json
import logging
import re
import shutil
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from statistics import quantiles

from paper_tables import PUBLISHED, table
from stored_trees import stored_pipeline

from quinductor_core import induce
from quinductor_core.authoring.importing import import_model
from quinductor_core.evaluation.overlap import Segment, bleu, padded
from quinductor_core.evaluation.runs import ask
from quinductor_core.evaluation.tokens import scoring_text
from quinductor_core.methods.paper.scoring import ngrams, question_words
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.pipeline import Pipeline

PRINTED = PUBLISHED["multilingual"]["ru"]
DRAWS = 300
WHEN, LIFE = re.compile(r"когда|в каком году"), re.compile(r".*\b(родил|умер|скончал)")

Questions = dict[str, Segment]
"""A system's question and the gold ones, as written, by their sentence's `_key`."""


def _folded(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFD", text) if not unicodedata.combining(one))


def _key(sentence: str) -> str:
    """Give what is the same in the authors' copy of a sentence and in ours."""
    return re.sub(r"\W", "", _folded(sentence.lower()))


def _rated(public: Path) -> Questions:
    """Give the authors' own questions that their judges rated, each with the gold question shown beside it."""
    lines = (public / "reference" / "ratings" / "items-ru.jsonl").read_text(encoding="utf-8").splitlines()
    items = {(one["kind"], _key(one["sentence"])): one["question"] for one in map(json.loads, lines)}
    return {key: Segment(text, (items["gold", key],)) for (kind, key), text in items.items() if kind == "gen"}


def _pipelines(public: Path, work: Path) -> Iterator[tuple[str, Pipeline]]:
    # The importer warns that the Russian model was released without ranking tables.
    logging.getLogger(import_model.__module__).setLevel(logging.ERROR)
    import_model(public / "reference" / "models" / "ru" / "tydiqa", "ru", work / "theirs")
    yield "Their templates", stored_pipeline("ru", model=work / "theirs")
    paper = stored_pipeline("ru", method="paper")
    ranked = shutil.copytree(work / "theirs", work / "ranked")
    for name in (ngrams.FILE, question_words.FILE):
        shutil.copy(paper.model.folder / name, ranked)
    yield "… with our ranking tables", stored_pipeline("ru", model=ranked)
    yield "`clause`", stored_pipeline("ru", method="clause")
    yield "`paper`", paper
    training = public / "data" / "qa" / "ru" / "tydiqa-trainsample.json.gz"
    induce(training, "ru", work / "small", method="paper", exclude=_test_set(public))
    yield "… without XQuAD", stored_pipeline("ru", model=work / "small")


def _test_set(public: Path) -> list[Path]:
    return [public / "data" / "qa" / "ru" / "tydiqa-dev.json.gz"]


def _bleu(segments: list[Segment]) -> float:
    return 100 * bleu(padded(segments))[3]


def _cell(segments: list[Segment]) -> str:
    return f"{_bleu(segments):.1f} ({len(segments)})" if segments else "–"


def _spread(segments: list[Segment]) -> str:
    """Give the middle 95% of the scores of bootstrap samples of the paper's size."""
    chance = Random(0)
    low, *_, high = quantiles((_bleu(chance.choices(segments, k=PRINTED["generated"])) for _ in range(DRAWS)), n=40)
    return f"{low:.1f}–{high:.1f}"


def _column(own: Questions, subsets: dict[str, set[str]], text_parser: TextParser) -> dict[str, str]:
    @cache
    def words(text: str) -> str:
        return " ".join(word for token in text_parser.segmenter.tokens(text.lower()) for word in token.words)

    @cache
    def usual(text: str) -> str:
        return scoring_text(text, text_parser)

    def with_marks(text: str) -> str:
        return "".join(one for one in words(text) if unicodedata.category(one)[0] != "P")

    def scored(tokens: Callable[[str], str]) -> list[Segment]:
        return [Segment(tokens(ours), tuple(dict.fromkeys(map(tokens, gold)))) for ours, gold in own.values()]

    def where(pattern: re.Pattern[str], wanted: bool) -> str:
        return _cell([one for one in segments if any(map(pattern.match, one.references)) == wanted])

    segments = scored(usual)
    return {
        "BLEU-4": _cell(segments),
        f"95% of samples of {PRINTED['generated']}": _spread(segments),
        "Stress marks kept": f"{_bleu(scored(with_marks)):.1f}",
        "й and ё as и and е": f"{_bleu(scored(lambda text: _folded(usual(text)))):.1f}",
        "… and punctuation kept": f"{_bleu(scored(lambda text: _folded(words(text)))):.1f}",
        "The gold question asks when": where(WHEN, True),
        "It asks something else": where(WHEN, False),
        "Without births and deaths": where(LIFE, False),
        "Without exact matches": _cell([one for one in segments if one.hypothesis not in one.references]),
        **{
            name: _cell([one for key, one in zip(own, segments, strict=True) if key in keys])
            for name, keys in subsets.items()
        },
    }


def main(public: Path) -> None:
    """Print the table."""
    systems, templates = {"Their rated questions": (rated := _rated(public))}, [PRINTED["templates"]]
    with tempfile.TemporaryDirectory() as work:
        for name, pipeline in _pipelines(public, Path(work)):
            run = ask(pipeline, _test_set(public))
            templates.append(len(pipeline.model.rules.templates))
            systems[name] = {
                _key(one.text): Segment(one.pair.question, tuple(gold.question for gold in one.gold))
                for one in run.sentences
                if one.pair
            }
    subsets = {
        "Sentences that their templates ask about": set(systems["Their templates"]),
        "Rated sentences that our test set has": rated.keys() & {_key(one.text) for one in run.sentences},
    }
    columns = [_column(own, subsets, pipeline.text_parser) for own in systems.values()]
    rows = [["Templates", *templates], *([name, *(column[name] for column in columns)] for name in columns[0])]
    print(table("Russian", ["", *systems], rows))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
