"""What workers are given, and what each does with it."""

import logging
import pickle
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from quinductor_core.errors import QuinductorError, UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ONE_AT_A_TIME = threading.Lock()


class Job(ABC, Generic[Item, Result]):
    """Work on many items. It is pickled before it starts, and each worker keeps its own started copy."""

    @abstractmethod
    def start(self) -> None:
        """Load what the items need."""

    @abstractmethod
    def __call__(self, item: Item) -> Result:
        """Do one item. A QuinductorError ends the whole job."""

    @abstractmethod
    def characters(self, item: Item) -> int:
        """Measure an item."""

    @abstractmethod
    def blank(self) -> Item:
        """Give an item that cannot be at fault if a worker dies of it."""

    @abstractmethod
    def lost(self, item: Item, reason: str) -> Result:
        """Give the result of an item that kills every worker that takes it."""


@dataclass
class Reply:
    """Each item's warnings and result, as far as an `error` let the worker get."""

    results: list[tuple[list[str], Any]] = field(default_factory=list)
    error: QuinductorError | None = None


class _Notes(logging.Handler):
    """Keeps a worker's warnings, for the process that the user watches."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._kept: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._kept.append(record.getMessage())

    def taken(self) -> list[str]:
        kept, self._kept = self._kept, []
        return kept


@lru_cache(maxsize=2)
def _started(packed: bytes) -> Job[Any, Any]:
    job: Job[Any, Any] = pickle.loads(packed)[0]
    job.start()
    return job


def perform(job: bytes, items: bytes) -> bytes:
    """In a worker, do a pickled job on pickled items, and give the pickled Reply."""
    notes, reply = _Notes(), Reply()
    loggers = [logging.getLogger(package) for package in ("quinductor_core", "quinductor_adapters")]
    with _ONE_AT_A_TIME:
        for logger in loggers:
            logger.addHandler(notes)
        try:
            started = _started(job)
            for item in pickle.loads(items):
                result = started(item)
                reply.results.append((notes.taken(), result))
        except QuinductorError as error:
            # A plugin's own kind of error might not survive the way back.
            reply.error = (UsageError if isinstance(error, UsageError) else QuinductorError)(str(error))
        except MemoryError:
            reply.error = QuinductorError("A worker ran out of memory. Use fewer workers, or give each more memory.")
        finally:
            for logger in loggers:
                logger.removeHandler(notes)
    return pickle.dumps(reply)
