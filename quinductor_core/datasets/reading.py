"""Reads SQuAD JSON, SweQUAD-MC, JSON Lines and CSV, gzipped or not."""

import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator

from quinductor_core.documents.decoding import read_text
from quinductor_core.documents.tables import table_rows
from quinductor_core.errors import QuinductorError
from quinductor_core.storage.schemas import validate

CONTEXT_NAMES = ("context", "passage", "paragraph", "text", "sentence")
_FORMATS = "Give SQuAD JSON, SweQUAD-MC, or JSON Lines or CSV with context, question and answer."


class Example(NamedTuple):
    """One question. `answers` has every accepted wording, and `answer_start` locates the first if the file says."""

    context: str
    question: str
    answers: tuple[str, ...]
    answer_start: int | None = None
    title: str = ""


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    context: str = Field(validation_alias=AliasChoices(*CONTEXT_NAMES))
    question: str
    answer: list[str]
    answer_start: int | None = None
    title: str | None = None

    @field_validator("answer", mode="before")
    @classmethod
    def _listed(cls, answer: object) -> object:
        return answer if isinstance(answer, list) else [] if answer is None else [answer]

    @field_validator("answer_start", mode="before")
    @classmethod
    def _only_a_hint(cls, start: object) -> object:
        """Drop what is no whole number. The answer is then looked for, as it is when the number is wrong."""
        found = re.fullmatch(r"\[?\s*(\d{1,9})(?:[.,]0+)?\s*\]?", str(start).strip())
        return found and int(found[1])


def _flattened(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """Bring the formats' ways of giving answers to `answer` and `answer_start`."""
    answers = record.get("answers")
    if "choices" in record and "answer" not in record:
        right = [choice for choice in record["choices"] if choice["type"] == "Correct answer"]
        answers = [{"text": choice["text"], "answer_start": choice.get("start")} for choice in right]
    if isinstance(answers, dict):
        return {**record, "answer": answers["text"], "answer_start": next(iter(answers.get("answer_start", [])), None)}
    if answers and isinstance(answers[0], dict):
        return {**record, "answer": [one["text"] for one in answers], "answer_start": answers[0].get("answer_start")}
    return record if answers is None else {**record, "answer": answers}


def _json_records(items: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict) or "paragraphs" not in item:
            yield f"record {number}", item
            continue
        for paragraph in item["paragraphs"]:
            for asked in paragraph["qas"]:
                yield f"article {number}", {**asked, "context": paragraph["context"], "title": item.get("title")}


def _json_or_lines(text: str, path: Path) -> Iterator[tuple[str, Any]]:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" and ".jsonl" not in path.suffixes:
            raise QuinductorError(f"{path} is not valid JSON: {error}. Correct it, or get a fresh copy.") from None
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip():
                    yield f"line {number}", json.loads(line)
            except json.JSONDecodeError as inner:
                raise QuinductorError(f"{path}, line {number} is not valid JSON: {inner.msg}. Correct it.") from None
        return
    yield from _json_records(whole.get("data", [whole]) if isinstance(whole, dict) else whole)


def _is_header(names: Collection[str]) -> bool:
    return {"question", "answer"} <= set(names) and any(name in names for name in CONTEXT_NAMES)


def _csv_records(text: str, path: Path) -> Iterator[tuple[str, Any]]:
    columns = f"the columns context, question and answer. {_FORMATS}"
    for row in table_rows(io.StringIO(text, newline=""), str(path), _is_header, columns):
        if isinstance(row, QuinductorError):
            raise row
        yield f"line {row.line}", row.cells


def read_examples(path: Path) -> list[Example]:
    """Read a data file; its content tells its format."""
    text = read_text(path)
    records = _json_or_lines if text.lstrip()[:1] in ("{", "[") else _csv_records
    examples = []
    place = "its start"
    try:
        for place, raw in records(text, path) if text.strip() else ():
            record = validate(_Record, _flattened(raw), f"{path}, {place}", ValueError)
            answers = tuple(answer for answer in record.answer if answer.strip())
            examples.append(Example(record.context, record.question, answers, record.answer_start, record.title or ""))
    except ValueError as error:
        raise QuinductorError(f"{error} {_FORMATS}") from None
    except (KeyError, TypeError, AttributeError) as error:
        problem = f"the field {error} is missing" if isinstance(error, KeyError) else "the structure is not a known one"
        raise QuinductorError(f"{path}, near {place}: {problem}. {_FORMATS}") from None
    if not examples:
        raise QuinductorError(f"{path} holds no examples. {_FORMATS}")
    return examples
