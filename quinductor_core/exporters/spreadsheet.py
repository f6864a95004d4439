"""CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from typing import BinaryIO

from quinductor_core.exporters.entries import entries
from quinductor_core.exporters.exporter import CoreExporter, Quiz, one_line, writable

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_DETAILS = ("sentence", "score", "language", "source", "page", "answer_start", "answer_end", "type")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = writable(value)
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


def _columns(name: str, rows: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """Give numbered headers for lists of any length, and the lists filled up to the longest."""
    width = max(map(len, rows), default=0)
    return [f"{name}_{n + 1}" for n in range(width)], [[*row, *[""] * (width - len(row))] for row in rows]


class Csv(CoreExporter):
    """A row for each pair, and a column for each distractor and each other wording."""

    extensions = (".csv",)
    media_type = "text/csv; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8 with the mark that Excel needs."""
        made = list(zip(quiz.pairs, entries(quiz), strict=True))
        offered = [
            [one for one in dict.fromkeys(map(one_line, pair.distractors)) if one not in ("", item.answer)]
            for pair, item in made
        ]
        wrong_names, wrong = _columns("distractor", offered)
        right_names, right = _columns("accepted", [item.wordings[1:] for _, item in made])
        table = io.StringIO()
        # Quoted throughout, or a spreadsheet that splits at semicolons could find a formula inside a cell.
        writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
        table.write(",".join(["question", "answer", *wrong_names, *_DETAILS, *right_names]) + "\r\n")
        for place, (pair, item) in enumerate(made):
            details = [getattr(pair, name) for name in _DETAILS]
            writer.writerow(map(_cell, [pair.question, item.answer, *wrong[place], *details, *right[place]]))
        stream.write(table.getvalue().encode("utf-8-sig"))
