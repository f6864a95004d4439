"""Sets measured figures beside the papers' own, as Markdown."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean, median, pstdev
from typing import Any

from paper_runs import Measured, Model, Outcome

from quinductor_core.evaluation.agreement import Agreement
from quinductor_core.evaluation.ratings import CRITERIA
from quinductor_core.evaluation.scoring import METRICS, QUESTION_METRICS, Scores

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
SOURCES = {"Induced": False, "Imported": True}
NAMES = {"squad": "SQuAD", "tydiqa": "TyDi QA"}
STAGES = (
    "Questions in the set", "Sentences with a candidate", "… after the filters", "… after mean filtering",
    "… as a share of the questions", "Candidates after the filters", "… a sentence, mean ± SD", "… median (range)",
)  # fmt: skip

Outcomes = Mapping[Model, Outcome]


def table(heading: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """Give a Markdown table under its heading."""
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join([f"### {heading}", "", *lines])


def cells(scores: Mapping[str, float | None], keys: Iterable[str], scale: int = 1) -> list[str]:
    """Give some scores as a row's cells."""
    return ["–" if (value := scores.get(key)) is None else f"{value * scale:.2f}" for key in keys]


def _spread(values: Sequence[int], digits: int) -> list[str]:
    mean = f"{fmean(values):.{digits}f} ± {pstdev(values):.{digits}f}"
    return [mean, f"{median(values):g} ({min(values)}–{max(values)})"]


def _stages(measured: Measured) -> list[object]:
    counts, each = measured.result["counts"], measured.per_sentence
    funnel = [counts["questions"], counts["with_candidates"], counts["after_filters"], counts["asked"]]
    return [*funnel, f"{counts['asked'] / counts['questions']:.1%}", sum(each), *_spread(each, 1)]


def swedish(outcomes: Outcomes, released: Mapping[str, Scores]) -> Iterator[str]:
    """Give the Swedish paper's tables. `released` has the scores of the authors' own outputs."""
    paper = PUBLISHED["swedish"]
    ours = {source: outcomes[Model("sv", "swequad", imported)] for source, imported in SOURCES.items()}
    rows: list[list[object]] = [["Paper", paper["templates"], *paper["support"]]]
    rows += [[source, len(one.support), *_spread(one.support, 2)] for source, one in ours.items()]
    yield table("Swedish paper, Table 1: templates", ["", "Templates", "Support, mean ± SD", "Median (range)"], rows)

    columns: dict[str, Sequence[object]] = {"": STAGES}
    rows = []
    for split in ("dev", "test"):
        columns[f"{split}: paper"] = paper[split]["stages"]
        scores = {"Paper": paper[split]["scores"], "Their outputs, scored here": released[split]}
        for source, one in ours.items():
            columns[f"{split}: {source.lower()}"] = _stages(one.tests[split])
            scores[source] = one.tests[split].result["scores"]["papers"]
        rows += [[split, source, *cells(values, QUESTION_METRICS)] for source, values in scores.items()]
    yield table("Swedish paper, Table 2: what is generated", list(columns), zip(*columns.values(), strict=True))
    yield table("Swedish paper, Table 4: scores", ["Set", "", *QUESTION_METRICS.values()], rows)


def english(outcomes: Outcomes, examples: Sequence[tuple[bool, bool]]) -> Iterator[str]:
    """Give the multilingual paper's tables. `examples` describes the TyDi QA training set."""
    paper = PUBLISHED["english"]
    shares = [fmean(s for s, _ in examples), fmean(c for _, c in examples), fmean(s and not c for s, c in examples)]
    induced = outcomes[Model("en", "tydiqa", False)]
    counts = induced.tests["tydiqa"].result["counts"]
    labels = [
        "Training questions with a sentence", "(1) The question shares a word with it", "(2) The answer cuts a word",
        "(1) but not (2)", "Templates", "Questions in the dev set", "Questions generated",
    ]  # fmt: skip
    theirs = [*paper["training"], paper["templates"]["tydiqa"], paper["dev_questions"], paper["generated"]]
    ours = [
        len(examples),
        *(f"{one:.0%}" for one in shares),
        len(induced.support),
        counts["questions"],
        counts["asked"],
    ]
    heading = "Multilingual paper, Table 4: English TyDi QA"
    yield table(heading, ["", "Paper", "Induced"], zip(labels, theirs, ours, strict=True))

    rows: list[list[object]] = []
    for training, tests in paper["scores"].items():
        for test, printed in tests.items():
            setup = f"{NAMES[training]} → {NAMES[test]}"
            rows.append([setup, "Paper", paper["templates"][training], *cells(printed, QUESTION_METRICS)])
            for source, imported in SOURCES.items():
                one = outcomes[Model("en", training, imported)]
                scores = one.tests[test].result["scores"]["papers"]
                rows.append(["", source, len(one.support), *cells(scores, QUESTION_METRICS, 100)])
    header = ["Training → test", "", "Templates", *QUESTION_METRICS.values()]
    yield table("Multilingual paper, Tables 3 and 11: English scores (× 100)", header, rows)

    keys = ("bleu_1", "bleu_4", "meteor", "rouge_l")
    rows = [[name, *cells(printed, keys)] for name, printed in paper["others"].items()]
    rows.append(["Quinductor, paper", *cells(paper["scores"]["squad"]["squad"], keys)])
    for source, imported in SOURCES.items():
        result = outcomes[Model("en", "squad", imported)].tests["squad"].result
        rows.append([source, *cells(result["scores"]["papers"], keys, 100)])
        rows.append([f"{source}, all sentences", *cells(result["scores"]["all"], keys, 100)])
    heading = "Multilingual paper, Table 10: other systems on SQuAD, as it prints them (× 100)"
    yield table(heading, ["", *(METRICS[key] for key in keys)], rows)


def beyond_protocol(outcomes: Outcomes) -> str:
    """Give coverage, the scores without padding and over all sentences, and the answers' scores."""
    rows = []
    for model, outcome in outcomes.items():
        for test, (result, _) in outcome.tests.items():
            setup = f"{NAMES[model.training]} → {NAMES[test]}" if model.language == "en" else f"Swedish {test}"
            asked = cells(result["scores"]["asked"], ("bleu_4", "cider", "answer_exact_match", "answer_f1"), 100)
            overall = cells(result["scores"]["all"], ("bleu_4", "rouge_l"), 100)
            source = "Imported" if model.imported else "Induced"
            rows.append(
                [setup, source, str(result["counts"]["sentences"]), f"{result['coverage']:.0%}", *asked, *overall]
            )
    header = ["", "", "Sentences", "Coverage", "BLEU-4", "CIDEr", "Answer, exact", "Answer, F1"]
    heading = "What the protocol leaves out: no padding, and the answers (× 100)"
    return table(heading, [*header, "BLEU-4, all", "ROUGE-L, all"], sorted(rows))


def _matching(studies: Mapping[str, Agreement], statistic: str) -> str:
    same = []
    for study, agreement in studies.items():
        for kind, summary in agreement["kinds"].items():
            criteria: Iterable[Mapping[str, Any]] = summary["criteria"].values()
            for one, printed in zip(criteria, PUBLISHED["ratings"][study][kind].get(statistic, ()), strict=False):
                same.append(printed == ("NA" if one[statistic] is None else round(one[statistic], 2)))
    return f"{sum(same)} of {len(same)}" if same else "–"


def ratings(studies: Mapping[str, Agreement]) -> Iterator[str]:
    """Give what `quinductor agreement` makes of the authors' judges' ratings."""
    papers = {
        "Multilingual, Tables 5 and 6": {name: one for name, one in studies.items() if not name.startswith("sv")},
        "Swedish, Tables 3 and 5": {name: one for name, one in studies.items() if name.startswith("sv")},
    }
    statistics = {"kappa": "Kappa", "gamma": "Gamma", "both_1": "Median and mode 1", "both_4": "Median and mode 4"}
    rows = [[paper, *(_matching(own, key) for key in statistics)] for paper, own in papers.items()]
    yield table("The authors' ratings: printed cells that we reproduce", ["Paper", *statistics.values()], rows)
    rows = []
    for study, agreement in studies.items():
        for kind, summary in agreement["kinds"].items():
            gammas = {key: one["gamma"] for key, one in summary["criteria"].items()}
            rows.append([study, kind, f"{summary['valid']} of {summary['items']}", *cells(gammas, CRITERIA)])
    yield table("The authors' ratings: valid pairs, and gamma by its definition", ["", "", "Valid", *CRITERIA], rows)
