"""Registers the exporters."""

from collections.abc import Callable

from quinductor_core.exporters.anki import Anki
from quinductor_core.exporters.exporter import Exporter
from quinductor_core.exporters.gift import Gift
from quinductor_core.exporters.h5p import H5p
from quinductor_core.exporters.json_lines import JsonLines
from quinductor_core.exporters.kahoot import Kahoot
from quinductor_core.exporters.moodle import MoodleXml
from quinductor_core.exporters.parquet import Parquet
from quinductor_core.exporters.plain_text import PlainText
from quinductor_core.exporters.practice import Practice
from quinductor_core.exporters.qti import Qti
from quinductor_core.exporters.quiz_file import QuizFile
from quinductor_core.exporters.quizlet import Quizlet
from quinductor_core.exporters.spreadsheet import Csv
from quinductor_core.exporters.squad import Squad, SquadLines
from quinductor_core.exporters.word import WordSheet
from quinductor_core.exporters.worksheet import Worksheet
from quinductor_core.hookspecs import hookimpl


@hookimpl
def register_exporters(register: Callable[[str, Exporter], None]) -> None:
    """Offer the formats that come with core."""
    register("csv", Csv())
    register("gift", Gift())
    register("moodle", MoodleXml())
    register("qti", Qti())
    register("anki", Anki())
    register("html", Worksheet())
    register("practice", Practice())
    register("docx", WordSheet())
    register("h5p", H5p())
    register("kahoot", Kahoot())
    register("quizlet", Quizlet())
    register("quiz", QuizFile())
    register("text", PlainText())
    register("jsonl", JsonLines())
    register("squad", Squad())
    register("squad-lines", SquadLines())
    register("parquet", Parquet())
