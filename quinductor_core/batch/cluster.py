"""The workers of a Dask cluster."""

import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

from quinductor_core import __version__
from quinductor_core.batch.workers.job import perform
from quinductor_core.batch.workers.ordering import Awaited, DiedError, Workers
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.installing import install_command

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 5

log = logging.getLogger(__name__)


def _perform_as(version: str, job: bytes, items: bytes) -> bytes:
    if version != __version__:
        raise ImportError(f"it has release {__version__}")
    return perform(job, items)


class _Call:
    """Is performed by being unpickled.

    Dask is so given only bytes and `pickle.loads`. The scheduler needs no Quinductor, and a worker that has none
    fails the task with an ImportError.
    """

    def __init__(self, job: bytes, items: bytes) -> None:
        self._arguments = __version__, job, items

    def __reduce__(self) -> tuple[object, tuple[str, bytes, bytes]]:
        return _perform_as, self._arguments


class Cluster(Workers):
    """Whichever workers a scheduler has. They may come and go."""

    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError as error:
            raise QuinductorError(f"--scheduler needs Dask ({error}). Run: {install_command(extra='dask')}") from None
        # Its client logs tracebacks for failures that are worded here.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._count, self._counted = address, 0, -float("inf")
        try:
            if not address.strip():
                raise ValueError("it is empty")
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise UsageError(f"'{address}' is not a scheduler's address: {error}. Give tcp://HOST:PORT.") from None
        except Exception as error:  # What answers may be any other server.
            raise QuinductorError(
                f"Cannot reach a Dask scheduler at {address}: {error}. Start one with `dask scheduler`, and give "
                "the address that it prints."
            ) from None

    @contextmanager
    def _connection(self) -> Iterator[None]:
        try:
            yield
        except (OSError, CancelledError, RuntimeError) as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise QuinductorError(
                f"The cluster at {self._address} was lost. {type(error).__name__}: {cause}. "
                "Start it again, and repeat the command."
            ) from None

    def count(self) -> int:
        """Ask the scheduler now and then."""
        if time.monotonic() - self._counted > RECOUNT_SECONDS:
            with self._connection():
                threads = self._client.nthreads()
            self._count, self._counted = len(threads), time.monotonic()
            if not threads:
                log.warning("The cluster has no workers. The run waits for some: dask worker %s", self._address)
            elif max(threads.values()) > 1:
                log.warning("A worker does one document at a time. Start one for each core, with --nthreads 1.")
        return max(1, self._count)

    def _wait(self, future: Any) -> bytes:
        while True:
            try:
                with self._connection(), suppress(TimeoutError):
                    return bytes(future.result(RECOUNT_SECONDS))
            except self._dask.KilledWorker:
                raise DiedError("see the cluster's log") from None
            except ImportError as error:
                raise QuinductorError(
                    f"A worker cannot run Quinductor {__version__}: {error}. "
                    "Install that release and its packs on every worker."
                ) from None
            self.count()

    def submit(self, job: bytes, items: bytes) -> Awaited:
        """Give the scheduler a task. It forgets the result once nothing here waits for it."""
        with self._connection():
            future = self._client.submit(pickle.loads, pickle.dumps(_Call(job, items)), pure=False)
        return partial(self._wait, future)

    def close(self) -> None:
        """Leave the cluster running, less this run's tasks."""
        with suppress(OSError):
            self._client.close()
