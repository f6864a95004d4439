"""The output formats of `quinductor generate`."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING, TextIO

from quinductor_core.errors import QuinductorError, UsageError, suggest

if TYPE_CHECKING:
    from quinductor_core.pipeline import Pair
    from quinductor_core.quiz.exporter import Exporter

TEXT, JSON_LINES = "text", "jsonl"


def output_format(name: str | None, output: Path | None) -> str | Exporter:
    """Find the format that `--format` names, or else the output's extension: TEXT, JSON_LINES or an exporter."""
    from quinductor_core.plugins import registry
    from quinductor_core.quiz.exporting import exporter_for

    ending = output.suffix.lower() if output else ""
    name = name or {".jsonl": JSON_LINES, ".ndjson": JSON_LINES, ".txt": TEXT}.get(ending)
    if name in (TEXT, JSON_LINES):
        return str(name)
    exporter = exporter_for(name, output)
    if exporter is None and name is not None:
        raise UsageError(f"Unknown format '{name}'. {suggest(name, [TEXT, JSON_LINES, *registry().exporters()])}")
    if exporter and output is None and sys.stdout.isatty() and not _is_text(exporter.media_type):
        example = f"quiz{next(iter(exporter.extensions), '')}"
        raise UsageError(f"The format '{name}' is binary, and would garble the terminal. Add --output {example}.")
    return exporter or TEXT


def _is_text(media_type: str) -> bool:
    return media_type.startswith("text/") or media_type.partition(";")[0].endswith(("xml", "json"))


def json_line(pair: Pair, with_choices: bool = False) -> str:
    """Write a pair as a record. It has `page` only if its source has pages, and `distractors` only if asked for."""
    record = asdict(pair)
    if pair.page is None:
        del record["page"]
    if not with_choices:
        del record["distractors"]
    return json.dumps(record, ensure_ascii=False) + "\n"


def text_block(pair: Pair, number: int, seed: int = 0) -> str:
    """Write a pair for people: the question, any options, and the answer with its letter and page."""
    from quinductor_core.quiz.exporter import options

    lines = [pair.answer]
    if pair.distractors:
        shuffled = options(pair, seed)
        lines = [f"{letter}) {option}" for letter, option in zip(ascii_lowercase, shuffled, strict=False)]
        lines.append(f"Answer: {lines[shuffled.index(pair.answer)]}")
    if pair.page is not None:
        lines[-1] += f" (page {pair.page})"
    indent = " " * (len(str(number)) + 2)
    return "".join([f"{number}. {pair.question}\n", *(f"{indent}{line}\n" for line in lines), "\n"])


def write_quiz(exporter: Exporter, title: str, pairs: Sequence[Pair], seed: int, stream: TextIO) -> None:
    """Write pairs as one quiz: all of it, or nothing."""
    from quinductor_core.quiz.exporting import quiz_of

    content = io.BytesIO()
    try:
        exporter.write(quiz_of(title, pairs, seed), content)
    except QuinductorError:
        raise
    except Exception as error:
        raise QuinductorError(f"The exporter failed. {type(error).__name__}: {error}. Try another --format.") from error
    stream.flush()
    stream.buffer.write(content.getvalue())
