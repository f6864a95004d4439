"""Prints the validity tables of docs/validity.md and docs/results.md, from the stored keys and labels.

python benchmarks/validity/report.py
"""

import json
import sys
from collections.abc import Iterable, Mapping
from math import sqrt

from held_out import BELOW, BEST, DEEP_SIZES, DEFAULT, IN_DEPTH, KINDS, SIZES
from sheets import LABELS, LANGUAGES, read_labels

BANDS = ((0, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.01))
KEYS = {code: json.loads((LABELS / f"held-out-{code}.json").read_text(encoding="utf-8")) for code in LANGUAGES}
VALID = read_labels("held-out")


def share(valid: list[bool], interval: bool = False) -> str:
    """Word a share, with Wilson's 95% interval if asked."""
    if not valid:
        return "–"
    n, p, z = len(valid), sum(valid) / len(valid), 1.96
    middle, half = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    low, high = (max(0, middle + sign * half) / (1 + z * z / n) for sign in (-1, 1))
    return f"{sum(valid)} of {n}, {p:.0%}" + f" ({100 * low:.0f}–{100 * high:.0f})" * interval


def valid(language: str, groups: tuple[str, ...], kind: str = "", band: tuple[float, float] = (0, 2)) -> list[bool]:
    """Give the labels of some of a language's items."""
    own = (one for one in KEYS[language]["items"] if one["group"] in groups and kind in ("", one.get("kind")))
    return [VALID[one["key"]] for one in own if band[0] <= one.get("score", 0) < band[1]]


def _table(title: str, columns: Iterable[str], rows: Mapping[str, Iterable[str]]) -> None:
    header = [title, *columns]
    print(f"| {' | '.join(header)} |\n" + "|---" * len(header) + "|")
    print("".join(f"| {name} | {' | '.join(cells)} |\n" for name, cells in rows.items()))


def main() -> None:
    """Print the tables."""
    if lacking := [code for code, key in KEYS.items() if any(one["key"] not in VALID for one in key["items"])]:
        sys.exit(f"Labels are missing for {', '.join(lacking)}. Add their sheets' labels to {LABELS / 'held-out.txt'}.")
    codes, others = IN_DEPTH, [code for code in LANGUAGES if code not in IN_DEPTH]
    groups, kinds = (*DEEP_SIZES, "gold", "spoilt"), (*reversed(KINDS), "definition", "passive with an agent")
    _table("Valid pairs", codes, {one: [share(valid(code, (one,)), True) for code in codes] for one in groups})
    _table("Best five, by kind", codes, {one: [share(valid(code, (BEST,), one)) for code in codes] for one in kinds})
    bands = {f"{a}–{min(b, 1)}": [share(valid(code, (DEFAULT, BELOW), "", (a, b))) for code in codes] for a, b in BANDS}
    _table("Score", codes, bands)
    _table(
        "At default settings", codes, {one: [KEYS[code]["yield"][one] for code in codes] for one in KEYS["en"]["yield"]}
    )
    groups = (*SIZES, "gold", "spoilt")
    _table(
        "Valid pairs",
        groups,
        {code: [share(valid(code, (one,)), one == DEFAULT) for one in groups] for code in others},
    )
    _table("At default settings", KEYS[others[0]]["yield"], {code: KEYS[code]["yield"].values() for code in others})


if __name__ == "__main__":
    main()
