"""The papers' nine criteria, and CSV files of judges' scores on them."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.blinding import hidden_kind

SCALE = (1, 2, 3, 4)
_COLUMNS = ("item", "judge", "criterion", "score")


class Criterion(NamedTuple):
    """A short name for a statement that judges rate, and the score that a good pair gets."""

    label: str
    best: int


CRITERIA = {
    "C1": Criterion("question is grammatical", 4),
    "C2": Criterion("question makes sense", 4),
    "C3": Criterion("question says too little", 1),
    "C4": Criterion("question says too much", 1),
    "C5": Criterion("question is relevant", 4),
    "C6": Criterion("answer is correct", 4),
    "C7": Criterion("answer needs rewording", 1),
    "C8": Criterion("answer says too little", 1),
    "C9": Criterion("answer says too much", 1),
}


class Rated(NamedTuple):
    """Who rated what, on which criterion."""

    kind: str
    item: str
    judge: str
    criterion: str


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Read the rows. A spreadsheet may have changed the delimiter, and joined files repeat the header."""
    text = read_text(path)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text.replace("\ufeff", ""), newline=""), delimiter=delimiter)
        try:
            header = [name.strip().lower() for name in next(reader, [])]
            if set(header) >= set(_COLUMNS):
                for cells in ([cell.strip() for cell in row] for row in reader):
                    if any(cells) and [cell.lower() for cell in cells] != header:
                        yield reader.line_num, dict(zip(header, cells + [""] * len(header), strict=False))
                return
        except csv.Error as error:
            raise QuinductorError(f"{path}, line {reader.line_num} is not valid CSV: {error}. Correct it.") from None
    raise QuinductorError(
        f"{path} has no header with the columns item, kind, judge, criterion and score. "
        "Give a CSV file with those, or one that a questionnaire saved."
    )


def _rating(row: dict[str, str]) -> tuple[Rated, int]:
    kind, criterion = row.get("kind") or hidden_kind(row["item"]), row["criterion"].upper()
    if not row["item"] or not row["judge"]:
        raise ValueError("the item or the judge is blank. Fill it in")
    if not kind:
        raise ValueError(f"the item '{row['item']}' has no kind. Give it gen or gold in a column named kind")
    if criterion not in CRITERIA:
        raise ValueError(f"the criterion is '{row['criterion']}'. Use C1 to C9")
    if row["score"] not in map(str, SCALE):
        raise ValueError(f"the score is '{row['score']}'. Use 1, 2, 3 or 4, or remove the line")
    return Rated(kind, row["item"], row["judge"], criterion), int(row["score"])


def read_ratings(paths: Iterable[Path]) -> dict[Rated, int]:
    """Read and join files. A rating that is repeated counts once, and one that is contradicted is an error."""
    ratings: dict[Rated, int] = {}
    for path in paths:
        rows = list(_rows(path))
        if not rows:
            raise QuinductorError(f"{path} holds no ratings. Leave it out, or save it again after rating.")
        for line, row in rows:
            try:
                rated, score = _rating(row)
            except ValueError as error:
                raise QuinductorError(f"{path}, line {line}: {error}.") from None
            if ratings.setdefault(rated, score) != score:
                raise QuinductorError(
                    f"{path}, line {line}: the judge '{rated.judge}' gives the item {rated.item} {score} on "
                    f"{rated.criterion}, and gave it {ratings[rated]} before. "
                    "Keep each judge's latest file only, and give different judges different names."
                )
    return ratings
