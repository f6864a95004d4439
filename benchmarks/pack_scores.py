"""Scores the installed packs' own models by the papers' protocol, and prints the tables of docs/results.md.

    python benchmarks/pack_scores.py PUBLIC_DATA CODE... [--no-training]

The codes are any of en, sv, fi, id, ru, ja, ar, ko, te, bn and sw. METEOR needs the `eval` extra and Java.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from unicodedata import category

from paper_tables import PUBLISHED, cells, table
from stored_trees import stored_pipeline

from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import read_examples
from quinductor_core.evaluation.meteor import running_meteor
from quinductor_core.evaluation.runs import AskedData, ask
from quinductor_core.evaluation.scoring import QUESTION_METRICS, ScoreReport, score_run
from quinductor_core.pipeline import Pipeline
from quinductor_core.plugins import registry

TESTS = {"en": ("squad-dutest", "tydiqa-dev"), "sv": ("swequadmc-test",)}
# TyDi QA's Japanese training set is not in the Gold Passage task.
TRAINING = {"ko": "tydiqa-train", "ja": "jsquad-dev"}
METHODS = ("paper", "clause")


def _in_word(text: str) -> bool:
    return all(one.isalnum() or category(one) in ("Mn", "Mc", "Cf") for one in text)


def _cuts_a_word(pipeline: Pipeline, sentence: str, at: int) -> bool:
    if not pipeline.writer.style.word_separator:
        return any(token.start < at < token.end for token in pipeline.text_parser.segmenter.tokens(sentence))
    return 0 < at < len(sentence) and _in_word(sentence[at - 1 : at + 1])


def training_shares(pipeline: Pipeline, path: Path) -> list[str]:
    """Give the shares of examples whose question has a word of its sentence, whose answer cuts a word, and the rest."""
    text_parser, rows = pipeline.text_parser, []
    for example, sentence, (start, end) in locate(read_examples(path), text_parser.sentence_spans, Counter()):
        said, asked = (
            {word.lower() for token in text_parser.segmenter.tokens(text) for word in token.words if _in_word(word)}
            for text in (text_parser.prepare(sentence).text, text_parser.prepare(example.question).text)
        )
        cuts = any(_cuts_a_word(pipeline, sentence, at) for at in (start, end))
        rows.append((bool(said & asked), cuts))
    shares = fmean(s for s, _ in rows), fmean(c for _, c in rows), fmean(s and not c for s, c in rows)
    return [f"{share:.0%}" for share in shares]


def against_heilman_and_smith(result: ScoreReport) -> str:
    """Give SQuAD's BLEU-4 on the sentences asked about and on all, since a system gains on the first by asking less."""
    own = [cell for protocol in ("papers", "all") for cell in cells(result["scores"][protocol], ["bleu_4"], 100)]
    rows = [
        ["`clause`", f"{result['coverage']:.0%}", *own],
        ["Heilman and Smith, as printed", "–", "–", *cells(PUBLISHED["english"]["others"]["H&S"], ["bleu_4"])],
    ]
    return table("BLEU-4 on SQuAD (× 100)", ["", "Sentences asked about", "On those", "On all sentences"], rows)


def runs(pipeline: Pipeline, path: Path) -> Iterator[tuple[str, AskedData]]:
    """Give a row's name and questions. The pipeline has no floor, so the clause method's two rows take one run."""
    run, info = ask(pipeline, [path]), pipeline.model.info
    usual = [replace(one, pair=None) if one.pair and one.pair.score < info.min_score else one for one in run.sentences]
    yield f"`{info.method}`", replace(run, sentences=usual)
    if info.method == "clause":
        yield "`clause`, `--min-score 0`", run


def main(public: Path, languages: list[str], with_training: bool) -> None:
    """Print the tables."""
    scores: list[list[object]] = []
    training: list[list[object]] = []
    squad = None
    for code in languages:
        folder, printed = public / "data" / "qa" / code, PUBLISHED["multilingual"].get(code)
        methods = [method for method in METHODS if method in registry().language(code).models]
        pipelines = [stored_pipeline(code, method=method, min_score=0.0) for method in methods]
        if printed:
            figures = cells(printed["scores"], QUESTION_METRICS)
            scores.append([f"{code} tydiqa-dev", "As printed", printed["templates"], printed["generated"], *figures])
        if printed and with_training:
            shares = training_shares(pipelines[0], folder / f"{TRAINING.get(code, 'tydiqa-trainsample')}.json.gz")
            ours = "JSQuAD, in its place" if code == "ja" else "Our sample"
            training += [[code, "As printed", *printed["training"]], ["", ours, *shares]]
        with running_meteor(code, "sv" if code == "sv" else None) as meteor:
            for test in TESTS.get(code, ("tydiqa-dev",)):
                path = folder / f"{test}.json.gz"
                for pipeline, name, run in ((one, *row) for one in pipelines for row in runs(one, path)):
                    result = score_run(pipeline, run, meteor)
                    asked = f"{result['counts']['asked']} of {result['counts']['sentences']}"
                    figures = cells(result["scores"]["papers"], QUESTION_METRICS, 100)
                    scores.append([f"{code} {test}", name, len(pipeline.model.rules.templates), asked, *figures])
                    if (test, name) == ("squad-dutest", "`clause`"):
                        squad = result
    header = ["Test set", "", "Templates", "Sentences asked about", *QUESTION_METRICS.values()]
    print(table("Scores by both methods (× 100)", header, scores), end="\n\n")
    if squad:
        print(against_heilman_and_smith(squad), end="\n\n")
    header = [
        "",
        "",
        "(1) The question shares a word with its sentence",
        "(2) The answer cuts a word",
        "(1) but not (2)",
    ]
    if training:
        print(table("TyDi QA's training data", header, training))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("public", type=Path, metavar="PUBLIC_DATA")
    arguments.add_argument("codes", nargs="+", metavar="CODE")
    arguments.add_argument("--no-training", action="store_true", help="skip the last table, which no parser changes")
    given = arguments.parse_args()
    main(given.public, given.codes, not given.no_training)
