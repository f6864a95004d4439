"""Jobs on documents, each in its own language."""

import logging
from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from quinductor_core import config
from quinductor_core.batch.workers.job import Job
from quinductor_core.batch.workers.ordering import Workers
from quinductor_core.batch.workers.sentences import share_parsing
from quinductor_core.documents.document import Document
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.lookup import stated_pack
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.detection import contradiction, detect_language
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.plugins import registry

Tool = TypeVar("Tool")
Made = TypeVar("Made")

log = logging.getLogger(__name__)


class FailedDocument(NamedTuple):
    """Why a document gave nothing. One that could not be read has no source, and its reason names the place."""

    source: str | None
    reason: str

    def __str__(self) -> str:
        return self.reason if self.source is None else f"{shown(self.source)}: {self.reason}"


Input = Document | FailedDocument


def shown(source: str | None) -> str:
    """Name a document in a message."""
    return "standard input" if source == "-" else source or "the text"


@dataclass(frozen=True)
class Plan:
    """The language, if one is stated, and the settings that were given for each that a document may be in.

    It is settled where the command runs, so that no worker's own variables or files count.
    """

    language: str | None
    settings: dict[str, dict[str, Any]]
    jobs: int

    @classmethod
    def of(cls, language: str | None, **arguments: object) -> Self:
        """Settle a command's arguments."""
        stated = stated_pack(language, **arguments)
        codes = [pack.code for pack in ([stated] if stated else registry().languages())]
        settings = {code: config.resolve(code, **arguments)[1].model_dump(exclude_unset=True) for code in codes}
        code = stated.code if stated else None
        return cls(code, settings, config.resolve(code, **arguments)[1].jobs)

    def anchored(self) -> Self:
        """Give the plan with paths that hold in any working directory."""
        settings = {
            code: {key: value.absolute() if isinstance(value, Path) else value for key, value in given.items()}
            for code, given in self.settings.items()
        }
        return type(self)(self.language, settings, self.jobs)


@dataclass
class DocumentJob(Job[Input, Made | FailedDocument], Generic[Tool, Made]):
    """Makes a tool, such as a pipeline, once for each language, and uses it on each document by itself."""

    plan: Plan

    @abstractmethod
    def load(self, pack: LanguagePack, settings: config.Settings) -> tuple[Tool, TextParser]:
        """Make a language's tool, and give its text parser too."""

    @abstractmethod
    def make(self, document: Document, tool: Tool, progress: Progress | None) -> Made:
        """Do one document."""

    def start(self) -> None:
        """Check that this process has the plan's packs, and load the stated language."""
        self._tools: dict[str, tuple[Tool, TextParser]] = {}
        installed = {pack.code: pack for pack in registry().languages()}
        self._stated = installed.get(self.plan.language or "")
        if missing := sorted(self.plan.settings.keys() - installed.keys()):
            raise QuinductorError(f"A worker lacks the pack for {', '.join(missing)}. Install it on every worker.")
        if self._stated:
            self._tool(self._stated.code)
        elif extra := sorted(installed.keys() - self.plan.settings.keys()):
            raise QuinductorError(
                f"A worker has a pack for {', '.join(extra)} that is not installed here, and would detect languages "
                "differently. Install the same packs everywhere, or give --lang."
            )

    def _language(self, document: Document) -> str:
        if self._stated is None:
            return detect_language(document)
        if code := contradiction(document, self._stated):
            problem = f"The text of {shown(document.source)} looks like '{code}', but is read as {self._stated.name}"
            log.warning("%s. If that is wrong, change --lang or leave it out.", problem)
        return self._stated.code

    def _tool(self, code: str) -> tuple[Tool, TextParser]:
        if code not in self._tools:
            self._tools[code] = self.load(registry().language(code), config.Settings(**self.plan.settings[code]))
        return self._tools[code]

    def __call__(
        self, item: Input, progress: Progress | None = None, helpers: Workers | None = None
    ) -> Made | FailedDocument:
        """Do a document, with any `helpers` parsing it. A tool that cannot be made is not its fault, and raises."""
        if isinstance(item, FailedDocument):
            return item
        try:
            code = self._language(item)
        except (QuinductorError, MemoryError) as error:
            return _failure(item, error)
        tool, text_parser = self._tool(code)
        if helpers:
            share_parsing(text_parser, helpers)
        try:
            return self.make(item, tool, progress)
        except Exception as error:  # One document must not end a run of millions, whatever it does to a plugin.
            return _failure(item, error)

    def characters(self, item: Input) -> int:
        """Measure a document."""
        return 0 if isinstance(item, FailedDocument) else len(item.text)

    def blank(self) -> Input:
        """Give an empty document."""
        return Document("")

    def lost(self, item: Input, reason: str) -> FailedDocument:
        """Record a document that kills its workers."""
        if isinstance(item, FailedDocument):
            return item
        return FailedDocument(
            item.source, f"It kills every worker that takes it ({reason}). Split it, or free some memory."
        )


def _failure(document: Document, error: Exception) -> FailedDocument:
    reason = str(error)
    if isinstance(error, MemoryError):
        reason = "There is not enough memory for it. Split it into parts."
    elif not isinstance(error, QuinductorError):
        reason = f"It met a fault in Quinductor or a plugin. {type(error).__name__}: {error}. Please report it."
    return FailedDocument(shown(None) if document.source is None else document.source, reason)
