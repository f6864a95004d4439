"""`quinductor generate --output FOLDER`."""

import time
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from quinductor_core.batch.folder import FAILURES, RunFolder, claimed
from quinductor_core.batch.generate_job import GenerateJob
from quinductor_core.batch.jobs import FailedDocument, Input
from quinductor_core.batch.record import Record
from quinductor_core.batch.running import results
from quinductor_core.cli.console import progress_bar, say

REPORT_SECONDS = 30


def _counts(record: Record) -> str:
    return f"{record.documents:,} document(s) and {record.questions:,} question(s)"


def _go_on(folder: RunFolder, job: GenerateJob, found: Iterator[Input], scheduler: str | None) -> None:
    reported = time.monotonic()
    with closing(results(job, found, progress_bar, scheduler=scheduler, sheltered=True)) as ordered:
        for item, result in ordered:
            if isinstance(result, FailedDocument):
                say(f"Error: {result}")
            folder.add(item, result)
            if time.monotonic() - reported > REPORT_SECONDS:
                say(f"So far: {_counts(folder.record)}.")
                reported = time.monotonic()


def write_shards(
    job: GenerateJob, asked: Record, found: Iterator[Input], names: Collection[str], path: Path, scheduler: str | None
) -> Record:
    """Do the documents that a folder lacks, and say what it then holds. `asked` describes the run."""
    with claimed(path):
        folder = RunFolder(path, asked)
        if folder.record.documents:
            say(f"{path} already holds {_counts(folder.record)}. Checking that the input is the same.")
        found = folder.left_to_do(found, names)
        if first := list(islice(found, 1)):
            _go_on(folder, job, chain(first, found), scheduler)
        folder.finish()
    record = folder.record
    none = f" {record.without_questions:,} gave no question." if record.without_questions else ""
    failed = f" {record.failures:,} failed: see {path / FAILURES}." if record.failures else ""
    say(f"Finished: {path} holds {_counts(record)}.{none}{failed}")
    return record
