"""Chooses an exporter, and writes pairs to a file with it."""

import io
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.exporters.entries import direction_of
from quinductor_core.exporters.exporter import Exporter, Quiz
from quinductor_core.items.pair import Pair
from quinductor_core.plugins import registry
from quinductor_core.storage.atomic_write import atomic_write


def exporter_for(format: str | None, path: Path | None) -> Exporter | None:
    """Find the exporter that a format names or, with no format, the one whose extension a path has."""
    exporters: dict[str, Exporter] = registry().exporters()
    if format is not None:
        return exporters.get(format)
    ending = path.name.lower() if path else ""
    fitting = [name for name, exporter in exporters.items() if ending.endswith(tuple(exporter.extensions))]
    fitting = [name for name in fitting if not registry().gives_way("exporter", name)] or fitting
    if len(fitting) > 1:
        raise UsageError(f"The name {path} fits several formats. Give the format: {' or '.join(fitting)}.")
    return exporters[fitting[0]] if fitting else None


def quiz_of(title: str, pairs: Iterable[Pair], seed: int = 0) -> Quiz:
    """Make a quiz that runs in the direction of its questions' languages."""
    listed = list(pairs)
    known = {pack.code: pack.manifest.direction for pack in registry().languages()}
    leftward = sum((known.get(pair.language) or direction_of(pair.question)) == "rtl" for pair in listed)
    return Quiz(title, listed, "rtl" if 2 * leftward > len(listed) else "ltr", seed)


def export(
    pairs: Iterable[Pair],
    path: str | PathLike[str],
    *,
    format: str | None = None,
    title: str | None = None,
    seed: int = 0,
) -> None:
    """Write pairs as a quiz. If that fails, a file that was there stays as it was.

    `format` is any that `quinductor generate --format` takes, and by default follows from the path's extension.
    `title` is by default the file's name. `seed` settles the order of the options.
    """
    path = Path(path)
    exporter = exporter_for(format, path)
    if exporter is None:
        problem = f"Unknown format '{format}'." if format else f"The name {path} implies no format, so pass one."
        raise UsageError(f"{problem} {suggest(format or '', registry().exporters())}")
    quiz = quiz_of(title or path.stem, pairs, seed)
    if not quiz.pairs:
        raise QuinductorError(f"There are no questions to write to {path}. Give at least one pair.")
    content = io.BytesIO()
    exporter.write(quiz, content)
    try:
        with atomic_write(path) as partial:
            partial.write_bytes(content.getvalue())
    except OSError as error:
        raise QuinductorError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
