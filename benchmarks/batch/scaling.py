"""Prints the tables of docs/batch.md. It needs Linux, two idle cores and the extra `dask`, and takes ten minutes."""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from typing import NamedTuple

sys.path.append(str(Path(__file__).parents[1] / "speed"))

from measuring import count_words, leading, passages, print_table

CORPUS_WORDS, BOOK_WORDS = 100_000, 50_000
KILLED_AT = 600_000
"""The bytes of output after which a run is killed."""
INDUCED = "data/qa/en/tydiqa-train.json.gz"
# The command, which at its end prints the processor time of its own process.
PROGRAM = (
    "import atexit, time; from quinductor_core.cli.app import main; "
    "atexit.register(lambda: print(time.process_time())); main()"
)


class Run(NamedTuple):
    """Seconds on the clock, the processor's seconds in the command's own process, and the largest process's size."""

    wall: float
    own_cpu: float
    megabytes: float
    output: bytes


def _line(*arguments: object, output: str) -> list[str]:
    return [sys.executable, "-c", PROGRAM, *map(str, arguments), "--output", output]


def _run(*arguments: object, output: str) -> Run:
    started, line = time.perf_counter(), _line(*arguments, output=output)
    with (
        Path("errors.txt").open("w") as errors,
        subprocess.Popen(line, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    if status:
        sys.exit(f"This failed: {' '.join(line[3:])}\n{Path('errors.txt').read_text()}")
    files = sorted(path for path in Path(output).glob("[!.]*") if path.name != "run.json") or [Path(output)]
    return Run(wall, float(printed.split()[-1]), usage.ru_maxrss * 1024 / 1e6, b"".join(map(Path.read_bytes, files)))


def _resumed(*arguments: object, output: str) -> Run:
    """Kill a run and its workers once some records are written, and time the same command that finishes it."""
    line, unfinished = _line(*arguments, output=output), Path(output, "unfinished.part")
    with subprocess.Popen(line, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        while not (unfinished.exists() and unfinished.stat().st_size > KILLED_AT):
            if process.poll() is not None:
                sys.exit(f"This ended before it could be killed: {' '.join(line[3:])}")
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGKILL)
    return _run(*arguments, output=output)


def _same(first: Run, other: Run) -> Run:
    if first.output != other.output:
        sys.exit("The output differs from that of one process.")
    return other


def _row(name: str, run: Run, words: int, alone: Run | None = None) -> list[str]:
    speed_up = f"{alone.wall / _same(alone, run).wall:.2f}" if alone else ""
    return [name, f"{run.wall:.1f}", f"{words / run.wall:,.0f}", speed_up, f"{run.own_cpu:.1f}", f"{run.megabytes:.0f}"]


def _on_cluster(run_it: Callable[..., Run], output: str) -> Run:
    """Time a run on a cluster that has just started. The size is its largest worker's."""
    dask = import_module("distributed")
    settings = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
    with dask.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, dask.Client(cluster) as client:
        run = run_it("generate", "corpus.jsonl", "--scheduler", cluster.scheduler_address, output=output)
        return run._replace(megabytes=max(client.run(lambda: getrusage(RUSAGE_SELF).ru_maxrss).values()) * 1024 / 1e6)


def _generating(texts: list[str]) -> Iterator[list[str]]:
    def write(name: str, records: list[str]) -> int:
        Path(name).write_text("".join(json.dumps({"text": text}) + "\n" for text in records), encoding="utf-8")
        return count_words(records)

    corpus = leading(texts[::2], CORPUS_WORDS)
    words, tenth = write("corpus.jsonl", corpus), write("tenth.jsonl", corpus[::10])
    yield _row(f"{len(corpus[::10])} paragraphs", _run("generate", "tenth.jsonl", output="a.jsonl"), tenth)
    yield _row(f"{len(corpus)} paragraphs", alone := _run("generate", "corpus.jsonl", output="b.jsonl"), words)
    yield _row("with `--jobs 2`", _run("generate", "corpus.jsonl", "--jobs", 2, output="shards/"), words, alone)
    yield _row("on two Dask workers", _on_cluster(_run, "cluster/"), words, alone)
    _same(alone, _resumed("generate", "corpus.jsonl", "--jobs", 2, output="killed/"))
    _same(alone, _on_cluster(_resumed, "killed-on-cluster/"))
    book = write("book.jsonl", ["\n\n".join(leading(corpus, BOOK_WORDS))])
    yield _row(f"One document of {BOOK_WORDS:,} words", whole := _run("generate", "book.jsonl", output="c.jsonl"), book)
    yield _row("with `--jobs 2`", _run("generate", "book.jsonl", "--jobs", 2, output="d.jsonl"), book, whole)
    print(f"Output: {len(alone.output) / words:.0f} bytes a word.", file=sys.stderr)


def _inducing(data: Path) -> Iterator[list[str]]:
    def induce(cache: str, jobs: int) -> Run:
        os.environ["QUINDUCTOR_CACHE_DIR"] = cache
        return _run("induce", data, "--lang", "en", "--jobs", jobs, "--overwrite", output="model")

    first = induce("one", 1)
    yield ["The first time", f"{first.wall:.1f}"]
    yield ["The first time, with `--jobs 2`", f"{_same(first, induce('two', 2)).wall:.1f}"]
    yield ["Again", f"{_same(first, induce('two', 1)).wall:.1f}"]


def main() -> None:
    """Run each command once, with one thread a process, and check that all give the same output, even if killed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", metavar="PUBLIC_DATA", type=Path)
    public = parser.parse_args().public.resolve()
    os.environ |= {"OMP_NUM_THREADS": "1", "QUINDUCTOR_LANG": "en"}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        header = ["`generate`", "Seconds", "Words/s", "Speed-up", "CPU seconds in the command's own process", "Peak MB"]
        print_table(header, _generating(passages(public, "en")))
        print_table(["`induce`", "Seconds"], _inducing(public / INDUCED))


if __name__ == "__main__":
    main()
