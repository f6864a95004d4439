"""The documents that a command is given, and what becomes of each."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import Exit

from quinductor_core.cli.console import progress_bar, say
from quinductor_core.errors import QuinductorError, UsageError

if TYPE_CHECKING:
    from quinductor_core.batch.jobs import DocumentJob, Input, Made
    from quinductor_core.documents.loading import Outcome


def inputs(
    names: Sequence[str] | None,
    output: Path | None = None,
    is_folder: bool = False,
    *,
    section: str | None = None,
    pages: str | None = None,
) -> Iterator[Input]:
    """Check a command's sources, and give their documents in order, with a failure for each that cannot be read."""
    from quinductor_core.batch.jobs import FailedDocument, shown
    from quinductor_core.documents.loading import path_outcomes, reader_named_by, stream_outcomes
    from quinductor_core.documents.page_ranges import PageRanges
    from quinductor_core.documents.sections import in_section

    chosen = None if pages is None else PageRanges.of(pages)
    if not names and sys.stdin.isatty():
        raise UsageError("No text was given. Name a file, or pipe text in.")
    if output and (is_folder or (output.is_file() and reader_named_by(output.name))):
        for folder in filter(os.path.isdir, names or ()):
            if output.resolve().is_relative_to(Path(folder).resolve()):
                harm = "its shards would be read" if is_folder else "would be lost"
                raise UsageError(f"{output} is also an input, in {folder}, and {harm}. Choose another --output.")

    def each() -> Iterator[Outcome]:
        for name in names or ["-"]:
            empty = True
            for outcome in (
                stream_outcomes(sys.stdin.buffer, name, chosen) if name == "-" else path_outcomes(name, chosen)
            ):
                empty = False
                yield outcome
            if empty:
                say(f"Nothing to read in {shown(name)}: it holds no text.")

    outcomes = each() if section is None else in_section(each(), section)
    return (FailedDocument(None, str(one)) if isinstance(one, QuinductorError) else one for one in outcomes)


def each_document(
    job: DocumentJob[Any, Made],
    found: Iterator[Input],
    handle: Callable[[str | None, Made], None],
    scheduler: str | None = None,
) -> int:
    """Handle each document's source and result, and count those that fail. If all do, the command ends."""
    from quinductor_core.batch.jobs import FailedDocument
    from quinductor_core.batch.running import results

    done = failures = 0
    with closing(results(job, found, progress_bar, scheduler=scheduler)) as ordered:
        for item, result in ordered:
            if isinstance(result, FailedDocument):
                failures += 1
                say(f"Error: {result}")
            else:
                done += 1
                handle(item.source, result)
    if failures and not done:
        raise Exit(1)
    return failures
