"""Results as text for a terminal."""

from collections.abc import Sequence

from quinductor_core.evaluation.agreement import Agreement
from quinductor_core.evaluation.ratings import CRITERIA
from quinductor_core.evaluation.scoring import METRICS, ScoreReport


def _cell(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


def _table(rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in rows)


def scores_text(result: ScoreReport) -> str:
    """Lay out the result of `quinductor evaluate`."""
    parts = []
    columns = result["scores"]
    if counts := result.get("counts"):
        stages = [
            ("Questions in the data", counts["questions"]),
            *((f"  left out: {reason}", count) for reason, count in counts["lost"].items()),
            ("Sentences that hold an answer", counts["sentences"]),
            ("  with a candidate", counts["with_candidates"]),
            ("  with one that passed the filters", counts["after_filters"]),
            ("  asked about", counts["asked"]),
        ]
        parts.append(
            _table([*((label, str(count)) for label, count in stages), ("Coverage", f"{result['coverage']:.1%}")])
        )
    rows = [
        [label, *(_cell(scores.get(key), ".4f") for scores in columns.values())]
        for key, label in METRICS.items()
        if any(key in scores for scores in columns.values())
    ]
    parts.append(_table([["", *columns], *rows]))
    if counts:
        parts.append(
            "papers: the sentences asked about, with references padded as in the papers\n"
            "asked:  the same sentences, without padding\n"
            "all:    every sentence; one without a question counts as an empty question"
        )
    parts.append("Signature: " + "|".join(f"{key}:{value}" for key, value in result["signature"].items()))
    return "\n\n".join(parts)


def agreement_text(agreement: Agreement) -> str:
    """Lay out the result of `quinductor agreement`."""
    parts = [f"Judges: {agreement['judges']}"]
    for kind, summary in agreement["kinds"].items():
        rows = [["", "best", "kappa", "gamma", "median", "worst mode", "both 1", "both 4"]]
        for key, one in summary["criteria"].items():
            cells = [
                _cell(one["kappa"], ".2f"),
                _cell(one["gamma"], ".2f"),
                f"{one['median']:g}",
                str(one["worst_mode"]),
            ]
            shares = [f"{one['both_1']:.0%}", f"{one['both_4']:.0%}"]
            rows.append([f"{key} {CRITERIA[key].label}", str(one["best"]), *cells, *shares])
        valid = f"{summary['valid']} valid ({summary['valid_share']:.0%})"
        parts.append(f"{kind}: {summary['items']} items, {valid}\n{_table(rows)}")
    parts.append(
        "valid: the median is 3 or more on C1, C2 and C6\n"
        "both 1, both 4: the share of items whose median and worst mode are both that score"
    )
    return "\n\n".join(parts)
