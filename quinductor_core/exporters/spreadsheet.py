"""CSV, for a spreadsheet."""

import csv
import io
from typing import BinaryIO

from quinductor_core.exporters.entries import entries
from quinductor_core.exporters.exporter import CoreExporter, Quiz, one_line, writable

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_DETAILS = ("sentence", "score", "language", "source", "page", "answer_start", "answer_end")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = writable(value)
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


class Csv(CoreExporter):
    """A row for each pair, and a column for each distractor."""

    extensions = (".csv",)
    media_type = "text/csv; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8 with the mark that Excel needs."""
        made = entries(quiz)
        width = max((len(item.options) - 1 for item in made), default=0)
        table = io.StringIO()
        # Quoted throughout, or a spreadsheet that splits at semicolons could find a formula inside a cell.
        writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
        table.write(
            ",".join(["question", "answer", *(f"distractor_{n + 1}" for n in range(width)), *_DETAILS]) + "\r\n"
        )
        for pair, item in zip(quiz.pairs, made, strict=True):
            wrong = [one for one in dict.fromkeys(map(one_line, pair.distractors)) if one not in ("", item.answer)]
            details = [getattr(pair, name) for name in _DETAILS]
            writer.writerow(map(_cell, [item.question, item.answer, *wrong, *[""] * (width - len(wrong)), *details]))
        stream.write(table.getvalue().encode("utf-8-sig"))
