"""A run's folder. Whenever the run is stopped, `run.json` describes data that is whole and on the disk."""

import json
import logging
import os
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from quinductor_core.batch.carried import Carried, by_document
from quinductor_core.batch.dataset_card import CARD, dataset_card
from quinductor_core.batch.generate_job import Generated
from quinductor_core.batch.jobs import FailedDocument, Input
from quinductor_core.batch.migration import migrated
from quinductor_core.batch.record import FILE, FORMAT, Record, changed_setting, followed_by
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.storage.schemas import read_versioned

SHARD_DOCUMENTS = 1000
SAVE_SECONDS = 1.0
FAILURES, OPEN_SHARD, LOCK = "failures.log", "unfinished.part", ".lock"

log = logging.getLogger(__name__)


def _write(path: Path, offset: int, data: bytes) -> None:
    """Make data the end of a file, in place of whatever follows the offset."""
    with path.open("ab") as file:
        file.truncate(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise QuinductorError(
            f"Cannot write to {path}: {error.strerror}. Mend that and repeat the command, which keeps what is done."
        ) from None


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Make a folder for a run, and keep other runs out of it. The system frees it if this process is killed."""
    with _writing(path):
        if path.exists() and not path.is_dir():
            raise UsageError(f"{path} is a file, not a folder. Choose another --output.")
        path.mkdir(parents=True, exist_ok=True)
        if any(not name.startswith(".") for name in os.listdir(path)) and not (path / FILE).exists():
            raise UsageError(f"{path} is a folder of other files. Give --output a new or empty one, or a file's name.")
        try:
            lock = FileLock(path / LOCK).acquire(timeout=0)
        except Timeout:
            raise QuinductorError(f"Another run is writing to {path}. Wait for it, or stop it first.") from None
    with lock:
        yield


class RunFolder:
    """A claimed folder. It goes on with the run that is there, if that has the settings of the `fresh` one."""

    def __init__(self, path: Path, fresh: Record) -> None:
        self.path, self.record = path, fresh
        self._start_anew = f"choose another --output, or delete {path} to start anew."
        earlier = read_versioned(Record, path / FILE, FORMAT) if (path / FILE).exists() else fresh
        if earlier.documents > earlier.failures:
            self._check(earlier)
            self.record = earlier.model_copy(update={"release": fresh.release, "models": fresh.models})
        else:
            # Nothing is lost, and a mistyped first try does not hold the folder.
            with _writing(path):
                self._store()
                for file in (path / FAILURES, path / OPEN_SHARD, *map(self._shard, range(earlier.shards + 1))):
                    file.unlink(missing_ok=True)
        card = dataset_card(self.record.settings)
        if not (path / CARD).is_file() or (path / CARD).read_bytes() != card:
            with _writing(path):
                _write(path / CARD, 0, card)
        self._input, self._saved = self.record.input, time.monotonic()
        self._counts: Counter[str] = Counter()
        self._lines, self._failures = bytearray(), bytearray()

    def _shard(self, number: int) -> Path:
        return self.path / f"part-{number:06}.jsonl"

    def _check(self, earlier: Record) -> None:
        if change := changed_setting(earlier, self.record):
            raise UsageError(f"{self.path} holds a run with other settings: {change}. Undo that, {self._start_anew}")
        if (
            sum(_size(self._shard(number)) for number in range(earlier.shards)) != earlier.shard_bytes
            or max(_size(self.path / OPEN_SHARD), _size(self._shard(earlier.shards))) < earlier.open_bytes
            or _size(self.path / FAILURES) < earlier.failure_bytes
        ):
            raise QuinductorError(f"Files in {self.path} were changed or removed. Restore them, {self._start_anew}")
        if (earlier.release, earlier.models) != (self.record.release, self.record.models):
            log.warning("Quinductor or a pack has changed since %s was begun. What is done there is kept.", self.path)

    def _carried(self, questions: int) -> Carried:
        def lines() -> Iterator[bytes]:
            for path in filter(Path.exists, [*map(self._shard, range(self.record.shards + 1)), self.path / OPEN_SHARD]):
                with path.open("rb") as file:
                    yield from file

        return Carried(by_document(islice(lines(), questions)))

    def _migrate(self, inputs: Iterator[Input], names: Collection[str]) -> Iterator[Input] | None:
        failures = (self.path / FAILURES).read_bytes()[: self.record.failure_bytes] if self.record.failures else b""
        unreadable, carried = failures.count(b'"source": null'), self._carried(self.record.questions)
        if (found := migrated(self.record, unreadable, carried, inputs, names)) is None:
            return None
        self.record, rest = found
        self._input = self.record.input
        with _writing(self.path):
            self._store()
        return rest

    def _skip(self, inputs: Iterator[Input]) -> Iterator[Input] | None:
        if self.record.carried_questions:
            inputs = self._carried(self.record.carried_questions).first(inputs)
        return inputs if reduce(followed_by, islice(inputs, self.record.documents), "") == self.record.input else None

    def left_to_do(self, inputs: Iterator[Input], names: Collection[str]) -> Iterator[Input]:
        """Read past the documents that are done, and check that they are still the same. `names` are the sources."""
        try:
            rest = self._migrate(inputs, names) if self.record.format == 1 else self._skip(inputs)
        except json.JSONDecodeError:
            raise QuinductorError(f"A shard in {self.path} was changed. Restore it, {self._start_anew}") from None
        if rest is None:
            raise QuinductorError(
                f"The input has changed: the {self.record.documents:,} documents that {self.path} holds had other "
                f"names, another order or other text. Give the same input, {self._start_anew}"
            )
        return rest

    def add(self, item: Input, result: Generated | FailedDocument) -> None:
        """Take the next document's result."""
        self._input = followed_by(self._input, item)
        self._counts.update(documents=1, open_documents=1)
        if isinstance(result, FailedDocument):
            self._counts.update(failures=1)
            entry = {"document": self.record.documents + self._counts["documents"]} | result._asdict()
            self._failures += (json.dumps(entry, ensure_ascii=False) + "\n").encode("utf-8", "replace")
        else:
            self._counts.update(questions=result.questions, short_answer=result.short_answer)
            self._counts.update(without_questions=int(not result.questions))
            self._counts.update(left_out=result.left_out, too_few=int(result.too_few))
            self._lines += result.text.encode("utf-8", "replace")
        full = self.record.open_documents + self._counts["documents"] >= SHARD_DOCUMENTS
        if full or time.monotonic() - self._saved > SAVE_SECONDS:
            self._save(full=full)

    def finish(self) -> None:
        """Give the last shard its name."""
        sizes = _size(self._shard(self.record.shards)), _size(self.path / OPEN_SHARD), _size(self.path / FAILURES)
        if self._counts or not self.record.finished or sizes != (self.record.open_bytes, 0, self.record.failure_bytes):
            self._save(finished=True)

    def _store(self) -> None:
        partial = self.path / f".{FILE}"
        _write(partial, 0, json.dumps(self.record.model_dump(), indent=1).encode() + b"\n")
        partial.replace(self.path / FILE)

    def _save(self, full: bool = False, finished: bool = False) -> None:
        before, opened = self.record, self.path / OPEN_SHARD
        self._counts.update(open_bytes=len(self._lines), failure_bytes=len(self._failures))
        now = {key: getattr(before, key) + more for key, more in self._counts.items()}
        with _writing(self.path):
            # It has its name already if a run was stopped just after giving it, or if the input has grown since.
            if (shard := self._shard(before.shards)).exists():
                shard.replace(opened)
            _write(opened, before.open_bytes, bytes(self._lines))
            if self._failures or (self.path / FAILURES).exists():
                _write(self.path / FAILURES, before.failure_bytes, bytes(self._failures))
            if finished and before.shards and not now["open_bytes"]:
                opened.unlink()
            elif full or finished:
                opened.replace(shard)
            if full:
                now |= {"shards": before.shards + 1, "shard_bytes": before.shard_bytes + now["open_bytes"]}
                now |= {"open_documents": 0, "open_bytes": 0}
            self.record = before.model_copy(update=now | {"input": self._input, "finished": finished})
            self._store()
        self._counts, self._lines, self._failures, self._saved = Counter(), bytearray(), bytearray(), time.monotonic()
