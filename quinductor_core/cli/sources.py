"""The documents that a command is given, each with its language."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from typer import Exit

from quinductor_core.cli.console import say
from quinductor_core.errors import QuinductorError, UsageError

if TYPE_CHECKING:
    from quinductor_core.documents.document import Document
    from quinductor_core.reading import Outcome

Tool = TypeVar("Tool")

log = logging.getLogger(__name__)


def shown(document: Document) -> str:
    """Name a document in a message."""
    return "standard input" if document.source == "-" else document.source or "the text"


def outcomes(names: Sequence[str] | None, output: Path | None = None) -> Iterator[Outcome]:
    """Check a command's sources, and give their documents in order, with an error for each that cannot be read."""
    from quinductor_core.reading import path_outcomes, reader_named_by, stream_outcomes

    if not names and sys.stdin.isatty():
        raise UsageError("No text was given. Name a file, or pipe text in.")
    if output and output.is_file() and reader_named_by(output.name):
        for folder in filter(os.path.isdir, names or ()):
            if output.resolve().is_relative_to(Path(folder).resolve()):
                raise UsageError(f"{output} is also an input, in {folder}, and would be lost. Choose another --output.")

    def each() -> Iterator[Outcome]:
        for name in names or ["-"]:
            empty = True
            for outcome in stream_outcomes(sys.stdin.buffer, name) if name == "-" else path_outcomes(name):
                empty = False
                yield outcome
            if empty:
                say(f"Nothing to read in {'standard input' if name == '-' else name}: it holds no text.")

    return each()


class ByLanguage(Generic[Tool]):
    """Makes a command's tool, such as a generator, once for each language that its documents are in."""

    def __init__(self, make: Callable[[str | None], Tool], language: str | None, model: Path | None = None) -> None:
        from quinductor_core.choosing import stated_pack

        self._make = make
        self._tools: dict[str, Tool] = {}
        self._stated = stated_pack(language, model=model)
        if self._stated:
            self.tool(self._stated.code)

    def language(self, document: Document) -> str:
        """Give the language that a flag, a setting or the model states, or else the one that is detected."""
        from quinductor_core.detecting import contradiction, detect_language

        if self._stated is None:
            return detect_language(document)
        if code := contradiction(document, self._stated):
            problem = f"The text of {shown(document)} looks like '{code}', but is read as {self._stated.name}"
            log.warning("%s. If that is wrong, change --lang or leave it out.", problem)
        return self._stated.code

    def tool(self, language: str) -> Tool:
        """Give a language's tool."""
        if language not in self._tools:
            self._tools[language] = self._make(language)
        return self._tools[language]


def each_document(found: Iterator[Outcome], tools: ByLanguage[Tool], handle: Callable[[Document, Tool], None]) -> int:
    """Handle each document, and count those that fail. The others go on, and if there are none the command ends."""
    done = failures = 0
    for outcome in found:
        problem = str(outcome) if isinstance(outcome, QuinductorError) else _handled(outcome, tools, handle)
        if problem is None:
            done += 1
        else:
            failures += 1
            say(f"Error: {problem}")
    if failures and not done:
        raise Exit(1)
    return failures


def _handled(document: Document, tools: ByLanguage[Tool], handle: Callable[[Document, Tool], None]) -> str | None:
    """Give a document's failure, if any. A tool that cannot be made is no fault of the document's, and ends the run."""
    try:
        language = tools.language(document)
    except QuinductorError as error:
        return f"{shown(document)}: {error}"
    tool = tools.tool(language)
    try:
        handle(document, tool)
    except QuinductorError as error:
        return f"{shown(document)}: {error}"
    return None
