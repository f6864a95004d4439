"""The terminal: results to standard output or a file; messages and progress to standard error."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.storage.atomic_write import atomic_write

QUIET_SECONDS = 1.0


def say(message: object) -> None:
    """Print a message that is not a result."""
    print(message, file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Give a callback that shows a bar on a terminal, once the work has proved long."""
    started = time.monotonic()
    updates: list[Callable[[int, int], None]] = []
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            if not updates and done < total and sys.stderr.isatty() and time.monotonic() - started > QUIET_SECONDS:
                from rich.console import Console
                from rich.markup import escape
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
                task = bar.add_task(escape(label))
                updates.append(lambda done, total: bar.update(task, completed=done, total=total))
            for update in updates:
                update(done, total)

        yield report


@contextmanager
def output_stream(path: Path | None, inputs: Sequence[object] = ()) -> Iterator[TextIO]:
    """Open the place for results. A file is replaced only when the run reaches its end."""
    if path is None:
        yield sys.stdout
        return
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give --output a file's name.")
    if path.exists() and any(Path(str(name)).exists() and path.samefile(str(name)) for name in inputs):
        raise UsageError(f"{path} is also an input, and would be lost. Choose another --output.")
    try:
        with atomic_write(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            yield file
    except OSError as error:
        raise QuinductorError(f"Cannot write {path}: {error.strerror}. Choose another --output.") from None
