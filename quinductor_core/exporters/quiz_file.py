"""The `.quiz` file: a whole quiz as JSON. docs/exports.md describes it."""

import json
from typing import Any, BinaryIO, NamedTuple

from pydantic import BaseModel, ConfigDict

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.entries import quiz_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.json_lines import line_record
from quinductor_core.exporters.records import json_values, pairs_of
from quinductor_core.storage.schemas import validate

FORMAT = 1


class SavedQuiz(NamedTuple):
    """A file's quiz, whose `notes` say what was mended in it, and the web page's own state if it has that."""

    quiz: Quiz
    page: dict[str, Any] | None = None


class _Stored(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    format: int = FORMAT
    title: str | None = None
    language: str | None = None
    passage: str | None = None
    seed: int = 0
    items: list[Any]
    page: dict[str, Any] | None = None


def quiz_table(quiz: Quiz) -> dict[str, Any]:
    """Give what a file holds, but for `page`. The pairs' offsets must point into the passage."""
    items = [line_record(pair, with_choices=True) for pair in quiz.pairs]
    about = {"title": quiz.title, "language": quiz.language, "passage": quiz.passage, "seed": quiz.seed}
    return {"format": FORMAT, **about, "items": items}


def read_quiz(text: str, name: str, title: str = "") -> SavedQuiz:
    """Read a `.quiz` file, or JSON Lines records. `name` is for messages, and `title` for a quiz that has none."""
    values = list(json_values(text, name))
    notes: list[str] = []
    whole = values[0][1] if len(values) == 1 else None
    records = [(f"{name}, line {line}", value) for line, value in values]
    stored = _Stored(items=[])
    if isinstance(whole, list):
        whole = {"items": whole}
    if isinstance(whole, dict) and "question" not in whole:
        if isinstance(version := whole.get("format"), int) and version > FORMAT:
            raise QuinductorError(
                f"{name} has format {version}, and this release reads up to {FORMAT}. Upgrade Quinductor."
            )
        if "items" not in whole:
            raise QuinductorError(f"{name} has no 'items'. Give a .quiz file, or records from --format jsonl.")
        stored = validate(_Stored, whole, name)
        records = [(f"{name}, item {number}", item) for number, item in enumerate(stored.items, 1)]
    passage, language = stored.passage or "", stored.language or ""
    pairs = pairs_of(records, passage, language, notes)
    quiz = quiz_of(stored.title or title, pairs, stored.seed, passage=passage, language=language)
    quiz.notes.extend(notes)
    return SavedQuiz(quiz, stored.page)


class QuizFile(CoreExporter):
    """What `quinductor export` and the web page open."""

    extensions = (".quiz",)
    media_type = "application/json"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8, indented for those who edit it."""
        stream.write(json.dumps(quiz_table(quiz), ensure_ascii=False, indent=2).encode(errors="replace") + b"\n")
