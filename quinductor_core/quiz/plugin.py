"""Registers the exporters."""

from collections.abc import Callable

from quinductor_core.hookspecs import hookimpl
from quinductor_core.quiz.exporter import Exporter
from quinductor_core.quiz.formats.anki import Anki
from quinductor_core.quiz.formats.moodle import Gift, MoodleXml
from quinductor_core.quiz.formats.qti import Qti
from quinductor_core.quiz.formats.spreadsheet import Csv
from quinductor_core.quiz.formats.worksheet import Worksheet


@hookimpl
def register_exporters(register: Callable[[str, Exporter], None]) -> None:
    """Offer the formats that come with core."""
    register("csv", Csv())
    register("gift", Gift())
    register("moodle", MoodleXml())
    register("qti", Qti())
    register("anki", Anki())
    register("html", Worksheet())
