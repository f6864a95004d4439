"""Workers on this machine, from loky. Unlike those of `multiprocessing`, they do not run the caller's script again."""

import os
import re
import signal
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from loky import BrokenProcessPool, ProcessPoolExecutor

from quinductor_core.batch.workers.collector import collect_seldom
from quinductor_core.batch.workers.job import perform
from quinductor_core.batch.workers.ordering import Awaited, DiedError, Workers
from quinductor_core.errors import QuinductorError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
# No module is imported from the folder of the user's texts, and a crash prints no traceback.
_VARIABLES = {"PYTHONSAFEPATH": "1", "PYTHONFAULTHANDLER": ""}


def _prepare(lifeline: Connection) -> None:
    """In a worker: leave Ctrl-C and standard output to the parent, and stop at once if that is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=watch, daemon=True).start()


def _result(future: Future[bytes]) -> bytes:
    try:
        return future.result()
    except BrokenProcessPool as error:
        # loky tells how a worker ended only in its message, and not on Windows.
        found = re.search(r"exit codes of the workers are .*?\((-?\d+)\)", str(error))
        if not found:
            raise DiedError("cause unknown") from None
        status = int(found[1])
        raise DiedError(
            f"exit status {status}" if status >= 0 else f"signal {-status}, {signal.strsignal(-status)}"
        ) from None


class Processes(Workers):
    """`count` processes, started when there is work. Several get one thread each. If one dies, all are replaced."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._lifeline, self._own_end = Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._earlier_threads = set(threading.enumerate())

    def count(self) -> int:
        """Say how many there are."""
        return self._count

    def submit(self, job: bytes, items: bytes) -> Awaited:
        """Queue a task for the next free worker."""
        try:
            if self._pool is not None:
                with suppress(BrokenProcessPool):
                    return partial(_result, self._pool.submit(perform, job, items))
                self._pool.shutdown()
            variables = _VARIABLES | (_ONE_THREAD if self._count > 1 else {})
            self._pool = ProcessPoolExecutor(
                self._count, initializer=_prepare, initargs=(self._lifeline,), env=variables
            )
            return partial(_result, self._pool.submit(perform, job, items))
        except OSError as error:
            raise QuinductorError(f"Cannot start a worker: {error.strerror}. Lower --jobs.") from None

    def close(self) -> None:
        """End the processes."""
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
        self._own_end.close()
        self._lifeline.close()
        # loky does not wait for the thread that feeds its queue. If Python exits while that thread frees the queue's
        # semaphores, the user is warned of a leak. The wait has a limit, as the thread may be stuck on a full pipe.
        for thread in set(threading.enumerate()) - self._earlier_threads:
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)
