"""SQuAD 1.1: as one nested JSON object, and flat, with a record for each question."""

import json
import posixpath
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Any, BinaryIO

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.entries import note
from quinductor_core.exporters.exporter import BulkExporter, Quiz, one_line
from quinductor_core.items.pair import MATCHING, ORDERING, TRUE_FALSE, Pair
from quinductor_core.storage.digests import digest

LEFT_OUT = "SQuAD takes only an answer that stands in its text, so {items} stayed out. --format jsonl takes all."


def _located(pair: Pair) -> tuple[str, int] | None:
    """Give a pair's context and its answer's place there. A pair that was edited or made by hand is searched."""
    if not pair.answer or pair.type in (TRUE_FALSE, MATCHING, ORDERING):
        return None
    if pair.context.startswith(pair.answer, pair.context_offset):
        return pair.context, pair.context_offset
    for context in (pair.context, pair.sentence):
        start = context.find(pair.answer, max(0, context.find(pair.sentence)))
        if start >= 0 or (start := context.find(pair.answer)) >= 0:
            return context, start
    return None


def is_span(pair: Pair) -> bool:
    """Tell whether a pair's answer is a span of its context, and so can be written."""
    return _located(pair) is not None


def _spans(quiz: Quiz) -> list[Pair]:
    """Give the pairs that can be written, and note the others."""
    pairs = list(filter(is_span, quiz.pairs))
    if quiz.pairs and not pairs:
        raise QuinductorError(
            f"The answer to '{one_line(quiz.pairs[0].question)}' is not in its sentence, as SQuAD needs, and nor is "
            "any other. Quote them from there, or use --format jsonl."
        )
    note(quiz, (place for place, pair in enumerate(quiz.pairs, 1) if not is_span(pair)), LEFT_OUT)
    return pairs


def flat_record(pair: Pair, with_choices: bool) -> dict[str, Any]:
    """Give a question with its context. Its id lasts as long as its source's name, its paragraph and its wording."""
    (context, start), source = _located(pair) or ("", 0), pair.source or ""
    path = posixpath.normpath(source.replace("\\", "/"))
    record = {
        "id": digest(path, context, pair.question, str(start), pair.answer)[:24],
        "title": pair.title or PurePosixPath(path).name,
        "heading": pair.heading,
        "context": context,
        "question": pair.question,
        "answers": {"text": [pair.answer], "answer_start": [start]},
        "language": pair.language,
        "source": source,
        "score": pair.score,
        "type": pair.type,
        "accepted": list(pair.accepted or [pair.answer]),
    }
    return record | {"distractors": list(pair.distractors)} if with_choices else record


def flat_records(quiz: Quiz) -> list[dict[str, Any]]:
    """Give a quiz's records, each with `distractors` if any pair has some."""
    with_choices = any(pair.distractors for pair in quiz.pairs)
    return [flat_record(pair, with_choices) for pair in _spans(quiz)]


def squad_line(pair: Pair, with_choices: bool) -> str:
    """Write a pair as a flat record."""
    return json.dumps(flat_record(pair, with_choices), ensure_ascii=False) + "\n"


class SquadLines(BulkExporter):
    """The flat form, as Hugging Face's `squad` has it."""

    media_type = "application/x-ndjson"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write a record a line."""
        lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in flat_records(quiz))
        stream.writelines(line.encode(errors="replace") for line in lines)


class Squad(BulkExporter):
    """An article for each document, with its paragraphs in the text's order."""

    extensions = (".json",)
    media_type = "application/json"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write one object."""
        articles: dict[tuple[str, str], list[tuple[int, dict[str, Any]]]] = defaultdict(list)
        for pair, record in zip(filter(is_span, quiz.pairs), flat_records(quiz), strict=True):
            articles[record.pop("title"), record.pop("source")].append((pair.answer_start, record))
        data = [
            {"title": title, "source": source, "paragraphs": _paragraphs(placed)}
            for (title, source), placed in articles.items()
        ]
        stream.write(json.dumps({"version": "1.1", "data": data}, ensure_ascii=False).encode(errors="replace") + b"\n")


def _paragraphs(placed: list[tuple[int, dict[str, Any]]]) -> list[dict[str, Any]]:
    questions = defaultdict(list)
    for _, record in sorted(placed, key=lambda one: one[0]):
        answers = [{name: values[0] for name, values in record["answers"].items()}]
        questions[record.pop("heading"), record.pop("context")].append(record | {"answers": answers})
    return [{"heading": heading, "context": context, "qas": qas} for (heading, context), qas in questions.items()]
