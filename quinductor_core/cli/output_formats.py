"""The output formats of `quinductor generate`."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from quinductor_core.errors import QuinductorError, UsageError, suggest

if TYPE_CHECKING:
    from quinductor_core.exporters.exporter import Exporter
    from quinductor_core.items.pair import Pair


def output_format(name: str | None, output: Path | None) -> str | Exporter:
    """Find the format that `--format` names, or else the output's extension: TEXT, JSON_LINES or an exporter."""
    from quinductor_core.batch.generate_job import JSON_LINES, TEXT
    from quinductor_core.exporters.export import exporter_for
    from quinductor_core.plugins import registry

    ending = output.suffix.lower() if output else ""
    name = name or {".jsonl": JSON_LINES, ".ndjson": JSON_LINES, ".txt": TEXT}.get(ending)
    if name in (TEXT, JSON_LINES):
        return str(name)
    exporter = exporter_for(name, output)
    if exporter is None and name is not None:
        raise UsageError(f"Unknown format '{name}'. {suggest(name, registry().exporters())}")
    if exporter and output is None and sys.stdout.isatty() and not _is_text(exporter.media_type):
        example = f"quiz{next(iter(exporter.extensions), '')}"
        raise UsageError(f"The format '{name}' is binary, and would garble the terminal. Add --output {example}.")
    return exporter or TEXT


def _is_text(media_type: str) -> bool:
    return media_type.startswith("text/") or media_type.partition(";")[0].endswith(("xml", "json"))


def write_quiz(exporter: Exporter, title: str, pairs: Sequence[Pair], seed: int, stream: TextIO) -> None:
    """Write pairs as one quiz: all of it, or nothing."""
    from quinductor_core.exporters.export import quiz_of

    content = io.BytesIO()
    try:
        exporter.write(quiz_of(title, pairs, seed), content)
    except QuinductorError:
        raise
    except Exception as error:
        raise QuinductorError(f"The exporter failed. {type(error).__name__}: {error}. Try another --format.") from error
    stream.flush()
    stream.buffer.write(content.getvalue())
