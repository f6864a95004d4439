"""Checks the model's labelling against the human judges of the two papers.

python benchmarks/validity/calibration.py sample DATA SHEETS_FOLDER
python benchmarks/validity/calibration.py report DATA
"""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from sheets import Item, read_labels, write_sheets

RATED = {"en": ("en",), "sv": ("sv-dev", "sv-test")}
CRITERIA = ("C1", "C2", "C6")


def rated(data: Path, language: str) -> Iterator[tuple[Item, bool]]:
    """Give each rated pair, and whether the judges' median is 3 or more for grammar, sense and the answer."""
    folder = data / "reference" / "ratings"
    for name in RATED[language]:
        scores = defaultdict(list)
        for row in csv.DictReader((folder / f"ratings-{name}.csv").read_text(encoding="utf-8").splitlines()):
            scores[int(row["item"]), row["criterion"]].append(int(row["score"]))
        for one in map(json.loads, (folder / f"items-{name}.jsonl").read_text(encoding="utf-8").splitlines()):
            valid = all(median(scores[one["item"], criterion]) >= 3 for criterion in CRITERIA)
            yield Item("", one["sentence"], one["question"], one["answer"]), valid


def report(data: Path) -> None:
    """Print the agreement."""
    labels = read_labels("calibration")
    print(
        "| Language | Pairs | Valid by the judges | Valid by the model | Agreement | Cohen's kappa |\n"
        + "|---" * 6
        + "|"
    )
    for language in RATED:
        pairs = [(human, labels[item.key]) for item, human in rated(data, language)]
        human, model = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        agreement = sum(a == b for a, b in pairs) / len(pairs)
        chance = human * model + (1 - human) * (1 - model)
        kappa = (agreement - chance) / (1 - chance)
        print(f"| {language} | {len(pairs)} | {human:.0%} | {model:.0%} | {agreement:.0%} | {kappa:.2f} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sample", data, folder]:
            write_sheets(
                (item for code in RATED for item, _ in rated(Path(data), code)), Path(folder), "calibration", 250
            )
        case ["report", data]:
            report(Path(data))
        case _:
            sys.exit(__doc__)
