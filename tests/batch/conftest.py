"""Runs the command in real processes, with small parcels and shards, and with the plugin in traps.py."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import Result

PROGRAM = """
from quinductor_core.batch import cluster, folder, running
from quinductor_core.cli.app import main
from quinductor_core.batch.workers import ordering
folder.SHARD_DOCUMENTS, folder.SAVE_SECONDS, ordering.PARCEL_CHARACTERS, running.LONG_CHARACTERS = 10, 0, 300, 5000
cluster.CONNECT_SECONDS, cluster.RECOUNT_SECONDS = 5, 0.5
{}
main()
"""
NAMES = ["Margaret Dunn", "Oskar Berg", "Nora Hale", "Zoë Brontë", "Ivan Petrov"]


class Bench:
    """A test's folder, and the processes that it has started."""

    def __init__(self, folder):
        self.traps, self.site, self.started = folder / "traps", folder / "site", []
        self.traps.mkdir()
        (about := self.site / "traps-1.dist-info").mkdir(parents=True)
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: traps\nVersion: 1\n")
        (about / "entry_points.txt").write_text("[quinductor]\ntraps = traps\n")
        shutil.copy(Path(__file__).with_name("traps.py"), self.site)
        self.variables = {"PYTHONPATH": str(self.site), "TRAP_FOLDER": str(self.traps)}

    @staticmethod
    def text(number, name=None):
        name = name or NAMES[number % len(NAMES)]
        return f"{name} designed the tower in {1800 + number}. The keepers rescued {number + 2} sailors near the reef."

    def corpus(self, count, names=(), file="in.jsonl"):
        """Write documents that are numbered from 0. `names` gives some of them a trap's word."""
        records = ({"id": number, "text": self.text(number, dict(names).get(number))} for number in range(count))
        Path(file).write_text("".join(json.dumps(record) + "\n" for record in records))

    def start(self, *arguments, before=""):
        command = [sys.executable, "-c", PROGRAM.format(before), *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        self.started.append(subprocess.Popen(command, env=os.environ | self.variables, start_new_session=True, **pipes))
        return self.started[-1]

    @staticmethod
    def finish(process):
        """Wait for a command. Its workers share its standard error, so this also waits for each of them to end."""
        out, err = process.communicate(timeout=180)
        assert "Traceback" not in err, err
        return Result(process.returncode, out, err)

    def run(self, *arguments, before=""):
        return self.finish(self.start(*arguments, before=before))

    def set(self, trap):
        (self.traps / trap).touch()

    def clear(self, trap):
        (self.traps / trap).unlink(missing_ok=True)

    def noted(self, name):
        """Give the process id of each time that the plugin noted something."""
        path = self.traps / name
        return [int(pid) for pid in path.read_text().split()] if path.exists() else []

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return found

    def kill_the_waiting_worker(self):
        os.kill(self.until(lambda: self.noted("waiting"))[0], signal.SIGKILL)
        self.clear("gate")

    @staticmethod
    def shards(folder="out"):
        return {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.jsonl"))}

    def joined(self, folder="out"):
        return "".join(self.shards(folder).values())


@pytest.fixture
def bench(tmp_path):
    if os.name != "posix":
        pytest.skip("needs POSIX signals and limits")
    made = Bench(tmp_path)
    yield made
    for process in made.started:
        with process:
            process.kill()


@pytest.fixture
def alone(cli):
    """Give the records that one process makes of in.jsonl."""

    def run(*arguments):
        out = cli("generate", "in.jsonl", "--lang", "en", "--format", "jsonl", *arguments).out
        assert out
        return out

    return run
