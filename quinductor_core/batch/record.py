"""`run.json`: what a run into a folder was asked for, and how far it has come."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt

from quinductor_core import __version__
from quinductor_core.batch.generate_job import JSON_LINES, GenerateJob
from quinductor_core.batch.jobs import FailedDocument, Input
from quinductor_core.plugins import registry
from quinductor_core.storage.digests import digest, files_digest
from quinductor_core.storage.schemas import Strict

FILE = "run.json"
FORMAT = 2
# These say where and how fast the work is done, not what comes of it.
_FREE_TO_CHANGE = {"jobs", "device", "cache_dir"}


class Record(Strict):
    """All that is safely on disk. A file may be longer than it says, and is then cut back.

    `input` is the fingerprint of the first `documents`. `shards` are full and hold `shard_bytes` together, and the
    next one holds `open_documents` in `open_bytes`. The first `carried_questions` were written under format 1, and
    their documents count as the first of the input.
    """

    format: Literal[1, 2] = 2
    finished: bool = False
    release: str
    models: str
    settings: dict[str, str]
    input: str = ""
    documents: NonNegativeInt = 0
    questions: NonNegativeInt = 0
    carried_questions: NonNegativeInt = 0
    short_answer: NonNegativeInt = 0
    left_out: NonNegativeInt = 0
    too_few: NonNegativeInt = 0
    without_questions: NonNegativeInt = 0
    failures: NonNegativeInt = 0
    failure_bytes: NonNegativeInt = 0
    shards: NonNegativeInt = 0
    shard_bytes: NonNegativeInt = 0
    open_documents: NonNegativeInt = 0
    open_bytes: NonNegativeInt = 0


def followed_by(fingerprint: str, item: Input) -> str:
    """Extend the fingerprint of the input. A failure's wording does not count, since releases change it."""
    if isinstance(item, FailedDocument):
        return digest(fingerprint)
    return digest(fingerprint, item.source or "", item.text, *map(str, item.part or ()))


def new_record(job: GenerateJob, section: str | None = None, pages: str | None = None) -> Record:
    """Describe a run that has not begun. Settings that are not set are left out, so that a release may add more."""
    plan, content = job.plan, cache(files_digest)
    given: dict[str, Any] = {
        "lang": plan.language or f"detected among {' '.join(plan.settings)}",
        "format": None if job.form == JSON_LINES else job.form,
        "section": section,
        "pages": pages,
        "answer": job.answer,
        "choices": job.choices,
        "seed": job.seed if job.choices else None,
    }
    for code, own in plan.settings.items():
        for key in sorted(own.keys() - _FREE_TO_CHANGE):
            given[f"{key} ({code})"] = f"files {content(own[key])}" if isinstance(own[key], Path) else own[key]
    settings = {
        key: value if isinstance(value, str) else json.dumps(value) for key, value in given.items() if value is not None
    }
    models = digest(*(files_digest(registry().language(code).folder) for code in plan.settings))
    return Record(release=__version__, models=models, settings=settings)


def changed_setting(earlier: Record, now: Record) -> str | None:
    """Word the first difference between two runs' settings."""
    for key in earlier.settings | now.settings:
        before, after = (record.settings.get(key, "not set") for record in (earlier, now))
        if before != after:
            return f"{key} was {before}, and is now {after}"
    return None
