"""Chooses an exporter, and writes pairs to a file with it."""

import io
import logging
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.exporters.entries import quiz_of as quiz_of
from quinductor_core.exporters.exporter import Exporter, Quiz
from quinductor_core.exporters.order import arranged
from quinductor_core.exporters.passage import passage_of
from quinductor_core.exporters.quiz_file import QuizFile
from quinductor_core.exporters.truth import cued
from quinductor_core.items.pair import TRUE_FALSE, Pair
from quinductor_core.plugins import registry
from quinductor_core.storage.atomic_write import atomic_write

log = logging.getLogger(__name__)


def exporter_for(format: str | None, path: Path | None) -> Exporter | None:
    """Find the exporter that a format names or, with no format, the one whose extension a path has."""
    exporters: dict[str, Exporter] = registry().exporters()
    if format is not None:
        return exporters.get(format)
    ending = path.name.lower() if path else ""
    fitting = [name for name, exporter in exporters.items() if ending.endswith(tuple(exporter.extensions))]
    # "a.practice.html" ends in ".html" too.
    lengths = {name: max(len(one) for one in exporters[name].extensions if ending.endswith(one)) for name in fitting}
    fitting = [name for name in fitting if lengths[name] == max(lengths.values())]
    fitting = [name for name in fitting if not registry().gives_way("exporter", name)] or fitting
    if len(fitting) > 1:
        raise UsageError(f"The name {path} fits several formats. Give the format: {' or '.join(fitting)}.")
    return exporters[fitting[0]] if fitting else None


def file_of(exporter: Exporter, quiz: Quiz) -> bytes:
    """Write a quiz in memory. Afterwards `quiz.notes` says what the format could not hold as it was."""
    if TRUE_FALSE not in getattr(exporter, "item_types", ()):
        quiz = replace(quiz, pairs=[cued(pair) for pair in quiz.pairs])
    content = io.BytesIO()
    exporter.write(quiz, content)
    return content.getvalue()


def export(
    pairs: Iterable[Pair],
    path: str | PathLike[str],
    *,
    format: str | None = None,
    title: str | None = None,
    seed: int = 0,
    passage: str | AnalysedDocument = "",
) -> None:
    """Write pairs as a quiz. If that fails, a file that was there stays as it was.

    `format` is any that `quinductor generate --format` takes, and by default follows from the path's extension.
    `title` is by default the file's name. `seed` settles the order of the options. `passage` is the plain text that
    the pairs were made from, or the analysed document. What the format cannot hold as it is gets a logged warning.
    """
    path, pairs = Path(path), list(pairs)
    exporter = exporter_for(format, path)
    if exporter is None:
        problem = f"Unknown format '{format}'." if format else f"The name {path} implies no format, so pass one."
        raise UsageError(f"{problem} {suggest(format or '', registry().exporters())}")
    if not pairs:
        raise QuinductorError(f"There are no questions to write to {path}. Give at least one pair.")
    if isinstance(passage, AnalysedDocument):
        passage, placed = passage_of(passage, pairs)
        pairs = placed if isinstance(exporter, QuizFile) else pairs
    if not isinstance(passage, str):
        raise UsageError(f"The passage is a {type(passage).__name__}. Give a str, or what Generator.analyse returns.")
    quiz = quiz_of(title or path.stem, arranged(exporter, pairs), seed, passage=passage)
    content = file_of(exporter, quiz)
    try:
        with atomic_write(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise QuinductorError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    for note in quiz.notes:
        log.warning("%s", note)
