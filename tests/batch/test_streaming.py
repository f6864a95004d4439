"""Nothing grows with the number of documents, and input past a limit is refused before it can fill the memory."""

import gc
import gzip
import logging
import sys
import zipfile
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from quinductor_core import Document
from quinductor_core.batch.jobs import Plan
from quinductor_core.batch.parse_job import ParseJob
from quinductor_core.batch.workers import ordering
from quinductor_core.batch.workers.job import perform

# Room for the models and a file at the limit, but not for what the files below hold. Processor time is capped too.
CAPPED = """
import os, resource
os.environ |= {"OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000, 1_000_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
MEGABYTE = b"The keepers rescued eleven sailors here. " * 25_000


class Idle(ordering.Workers):
    """Two workers that do a task only when it is waited for."""

    def count(self):
        return 2

    def submit(self, job, items):
        return lambda: perform(job, items)

    def close(self):
        pass


@pytest.mark.parametrize(
    ("length", "ahead"),
    [(0, 2 * ordering.PARCELS_AHEAD * ordering.PARCEL_CHARACTERS // ordering.LEAST_CHARACTERS), (1_000_000, 3)],
)
def test_endless_input_is_read_only_a_little_ahead(length, ahead):
    numbers = count()
    documents = (Document(" " * length, str(number)) for number in numbers)
    with closing(ordering.in_order(Idle(), ParseJob(Plan.of("en", parser="conllu")), documents)) as results:
        assert [document.source for document, _ in islice(results, 1)] == ["0"]
    assert next(numbers) == ahead


@pytest.mark.parametrize("output", ["out.jsonl", "out/"])
def test_failures_warnings_and_empty_results_do_not_pile_up(cli, monkeypatch, output):
    """Each record fails, or gets a warning and a remark of its own. Live objects are counted as two of them fail."""
    live = []

    def say(message):
        if ", line 3000 " in message or ", line 6000 " in message:
            gc.collect()
            live.append(sys.getallocatedblocks())

    Path("in.jsonl").write_text('{"text": "Hm."}\n{"no text": 1}\n' * 3100)
    monkeypatch.setattr(ordering, "PARCELS_AHEAD", 1)
    monkeypatch.setattr(logging.getLogger("quinductor_core"), "propagate", False)
    monkeypatch.setattr(sys, "stderr", SimpleNamespace(write=say, flush=lambda: None))
    assert cli("generate", "in.jsonl", "--output", output).status == 1
    assert live[1] - live[0] < 500


def huge_file(name):
    with open(name, "wb") as file:
        file.write(MEGABYTE)
        file.truncate(3_000_000_000)


def gzip_bomb(name, before=b"", after=b""):
    Path(name).write_bytes(gzip.compress(before) + gzip.compress(MEGABYTE) * 1200 + gzip.compress(after))


def word_bomb(name):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        main = '<Relationship Type="x/officeDocument" Target="word/document.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        with archive.open("word/document.xml", "w") as part:
            for _ in range(150):
                part.write(MEGABYTE)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.parametrize(
    ("name", "write", "status", "message"),
    [
        ("a.txt", huge_file, 1, "holds more than 100 MB"),
        ("a.txt.gz", gzip_bomb, 1, "more than 100 MB"),
        ("a.docx", word_bomb, 1, "more than 100 MB"),
        ("a.jsonl.gz", lambda name: gzip_bomb(name, b'{"text": "', b'"}\n'), 1, "more than 20,000,000 characters"),
        ("a.csv.gz", lambda name: gzip_bomb(name, b"id,text\n1,", b"\n"), 1, "line 2 has more than 20,000,000"),
        ("a.txt", lambda name: Path(name).write_bytes(MEGABYTE * 90), 1, "more than 20,000,000 characters"),
        ("a.txt", lambda name: Path(name).write_text("the keepers and " * 300_000), 0, "over 1000 characters long"),
    ],
    ids=["file", "gzip", "word", "record", "row", "document", "sentence"],
)
def test_limits_refuse_under_a_memory_cap_and_the_next_file_is_done(bench, name, write, status, message):
    write(name)
    Path("next.txt").write_text(bench.text(0))
    result = bench.run("generate", name, "next.txt", before=CAPPED)
    Path(name).unlink()
    assert message in result.err
    assert (result.status, "Margaret Dunn" in result.out) == (status, True)
