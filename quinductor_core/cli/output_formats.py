"""The output formats of `quinductor generate` and `quinductor export`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from quinductor_core.cli.console import say
from quinductor_core.errors import QuinductorError, UsageError, suggest

if TYPE_CHECKING:
    from quinductor_core.exporters.exporter import Exporter, Quiz


# Plain text in a file of such a name would be a wrong result.
_BINARY_ENDINGS = frozenset(
    [
        ".7z",
        ".apkg",
        ".arrow",
        ".avro",
        ".bin",
        ".bz2",
        ".colpkg",
        ".db",
        ".doc",
        ".docm",
        ".duckdb",
        ".epub",
        ".feather",
        ".gif",
        ".gz",
        ".h5",
        ".hdf5",
        ".imscc",
        ".jpeg",
        ".jpg",
        ".key",
        ".lz4",
        ".mbz",
        ".mobi",
        ".mp3",
        ".mp4",
        ".msgpack",
        ".npy",
        ".npz",
        ".numbers",
        ".odp",
        ".ods",
        ".odt",
        ".orc",
        ".pages",
        ".pb",
        ".pdf",
        ".pickle",
        ".pkl",
        ".png",
        ".ppt",
        ".pptx",
        ".pq",
        ".pt",
        ".rar",
        ".rtf",
        ".safetensors",
        ".sav",
        ".sqlite",
        ".sqlite3",
        ".tar",
        ".tfrecord",
        ".tgz",
        ".tif",
        ".tiff",
        ".wav",
        ".webp",
        ".xls",
        ".xlsb",
        ".xlsm",
        ".xz",
        ".zst",
    ]
)


def output_format(name: str | None, output: Path | None) -> str | Exporter:
    """Find the format that `--format` names, or else the output's extension. One that is streamed comes as its name."""
    from quinductor_core.batch.generate_job import JSON_LINES, SQUAD_LINES, TEXT
    from quinductor_core.exporters.export import exporter_for
    from quinductor_core.exporters.exporter import BulkExporter
    from quinductor_core.plugins import registry

    ending, exporters = output.suffix.lower() if output else "", registry().exporters()
    if not (output and output.name.lower().endswith((".gift.txt", ".quizlet.txt"))):
        name = name or {".jsonl": JSON_LINES, ".ndjson": JSON_LINES, ".txt": TEXT}.get(ending)
    if name in (TEXT, JSON_LINES) or (name == SQUAD_LINES and registry().gives_way("exporter", name)):
        return str(name)
    exporter = exporter_for(name, output)
    if exporter is None and name is not None:
        raise UsageError(f"Unknown format '{name}'. {suggest(name, exporters)}")
    if exporter is None and ending in _BINARY_ENDINGS:
        listed = ", ".join(f"{key} ({one.extensions[0]})" if one.extensions else key for key, one in exporters.items())
        raise UsageError(f"No format writes {ending} files. Choose another ending or --format. The formats: {listed}.")
    if isinstance(exporter, BulkExporter):
        exporter.check()
    if exporter and output is None and sys.stdout.isatty() and not _is_text(exporter.media_type):
        example = f"quiz{next(iter(exporter.extensions), '')}"
        raise UsageError(f"The format '{name}' is binary, and would garble the terminal. Add --output {example}.")
    return exporter or TEXT


def _is_text(media_type: str) -> bool:
    return media_type.startswith("text/") or media_type.partition(";")[0].endswith(("xml", "json"))


def write_quiz(exporter: Exporter, quiz: Quiz, stream: TextIO) -> None:
    """Write a quiz, all of it or nothing, and say what the format could not hold as it was."""
    from quinductor_core.exporters.export import file_of

    try:
        content = file_of(exporter, quiz)
    except QuinductorError:
        raise
    except Exception as error:
        raise QuinductorError(f"The exporter failed. {type(error).__name__}: {error}. Try another --format.") from error
    stream.flush()
    stream.buffer.write(content)
    for note in quiz.notes:
        say(f"Note: {note}")
