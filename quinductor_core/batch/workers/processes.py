"""Workers on this machine.

They are plain subprocesses. Those of `multiprocessing` run the caller's script again, outlive a parent that is
killed, and do not tell which task one of them died of.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from quinductor_core.batch.workers.job import perform
from quinductor_core.batch.workers.ordering import Awaited, DiedError, Workers
from quinductor_core.errors import QuinductorError

# Ctrl-C is for the parent, which then ends its workers.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import serve; serve()"
)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def serve() -> None:
    """Be a worker: perform the tasks on standard input. When that closes, stop at once, even in a task."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a library prints or reads must not touch the tasks.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: queue.SimpleQueue[tuple[bytes, bytes]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            pickle.dump(perform(*tasks.get()), outgoing)
            outgoing.flush()
    os._exit(0)


def _end(process: subprocess.Popen[bytes], patience: float = 0) -> str:
    """End a worker unless it ends by itself, and say how it went."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(patience)
    process.kill()
    with suppress(OSError), process:
        status = process.wait()
    return f"exit status {status}" if status >= 0 else f"signal {-status}, {signal.strsignal(-status)}"


class Processes(Workers):
    """Up to `count` processes, each started when there is work for it. Several get one thread each."""

    def __init__(self, count: int) -> None:
        self._count, self._threads = count, ThreadPoolExecutor(count)
        self._lock, self._closed = threading.Lock(), False
        self._idle: list[subprocess.Popen[bytes]] = []
        self._living: set[subprocess.Popen[bytes]] = set()

    def count(self) -> int:
        """Say how many there may be."""
        return self._count

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise DiedError("the run has ended")
            if self._idle:
                return self._idle.pop()
            command = [sys.executable, "-P", "-c", _PROGRAM, *map(str, sys.path)]
            variables = os.environ | (_ONE_THREAD if self._count > 1 else {})
            try:
                process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables)
            except OSError as error:
                raise QuinductorError(f"Cannot start a worker: {error.strerror}. Lower --jobs.") from None
            self._living.add(process)
            return process

    def _perform(self, job: bytes, items: bytes) -> bytes:
        process = self._take()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((job, items), process.stdin)
            process.stdin.flush()
            reply: bytes = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with self._lock:
                self._living.remove(process)
            raise DiedError(_end(process, patience=5)) from None
        with self._lock:
            self._idle.append(process)
        return reply

    def submit(self, job: bytes, items: bytes) -> Awaited:
        """Queue a task for the next free worker."""
        return self._threads.submit(self._perform, job, items).result

    def close(self) -> None:
        """End the processes."""
        with self._lock:
            self._closed = True
            for process in self._living:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._living:
            _end(self._living.pop())
