"""The spreadsheet that Kahoot imports."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import BinaryIO, NamedTuple

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.entries import Entry, Form, entries, note, places, title_of, words_for
from quinductor_core.exporters.exporter import CoreExporter, Quiz, one_line

MOST_OPTIONS = 4
# Kahoot's template has had these limits, and higher ones.
LONGEST_QUESTION, LONGEST_OPTION = 95, 60
SECONDS = 30
HEADER_ROW = 7
_HEADERS = (
    f"Question - max {LONGEST_QUESTION} characters",
    *(f"Answer {number + 1} - max {LONGEST_OPTION} characters" for number in range(MOST_OPTIONS)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
)


class _Row(NamedTuple):
    place: int
    question: str
    options: list[str]
    answer: str

    @property
    def is_long(self) -> bool:
        return len(self.question) > LONGEST_QUESTION or max(map(len, self.options)) > LONGEST_OPTION


def _row(item: Entry, question: str, offered: Sequence[str], answer: str) -> _Row:
    kept = [answer, *(one for one in offered if one != answer)][:MOST_OPTIONS]
    return _Row(item.place, one_line(question), [one for one in dict.fromkeys(offered) if one in kept], answer)


def _rows(item: Entry) -> Iterator[_Row]:
    if item.form == Form.MATCHING:
        yield from (_row(item, f"{part.text} – ?", item.options, part.match) for part in item.parts)
    elif item.form == Form.ORDERING:
        yield _row(item, words_for(item.language)["first"], item.options, item.parts[0].text)
    elif item.options:
        yield _row(item, item.question, item.options, item.answer)


def _cell(text: str) -> str:
    """Keep a text from ending as rich text does, which XlsxWriter would not escape."""
    return f"{text} " if text.endswith("</r>") else text


def _take_notes(quiz: Quiz, items: list[Entry], rows: list[_Row]) -> None:
    only = "Kahoot's spreadsheet takes only multiple choice, so {items} "
    note(quiz, (one.place for one in items if not one.options), f"{only}stayed out. --choices 4 gives options.")
    note(quiz, places(items, Form.MATCHING), f"{only}became a question for each pair.")
    note(quiz, places(items, Form.ORDERING), f"{only}became a question about what comes first.")
    note(
        quiz,
        (one.place for one in items if len(one.options) > MOST_OPTIONS),
        f"Kahoot takes {MOST_OPTIONS} options, so {{items}} lost some wrong ones.",
    )
    note(
        quiz,
        (row.place for row in rows if row.is_long),
        f"Kahoot may refuse a question of over {LONGEST_QUESTION} characters or an option of over {LONGEST_OPTION}. "
        "Shorten the yellow rows, from {items}.",
    )


class Kahoot(CoreExporter):
    """A row for each multiple-choice question, laid out as in Kahoot's template."""

    extensions = (".xlsx",)
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write every text as a string, so that none is a formula or a link."""
        from xlsxwriter import Workbook

        items = entries(quiz)
        rows = [row for item in items for row in _rows(item)]
        if not rows:
            raise QuinductorError("Kahoot takes only multiple choice, and no item has options. Use --choices 4.")
        _take_notes(quiz, items, rows)
        with Workbook(stream, {"in_memory": True}) as book:
            # A fixed date gives the same bytes for the same quiz.
            book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
            sheet, bold = book.add_worksheet(), book.add_format({"bold": True, "text_wrap": True})
            usual, marked = (book.add_format({"text_wrap": True} | more) for more in ({}, {"bg_color": "#FFF2A8"}))
            sheet.set_column(1, 1, 50)
            sheet.set_column(2, len(_HEADERS), 24)
            sheet.write_string(1, 1, _cell(title_of(quiz)), bold)
            sheet.write_row(HEADER_ROW, 1, _HEADERS, bold)
            for number, row in enumerate(rows, 1):
                line = HEADER_ROW + number
                sheet.write_number(line, 0, number)
                for column, text in enumerate([row.question, *row.options], 1):
                    sheet.write_string(line, column, _cell(text), marked if row.is_long else usual)
                sheet.write_row(line, MOST_OPTIONS + 2, [SECONDS, row.options.index(row.answer) + 1])
