"""`--scheduler`, on clusters that these tests start on the loopback interface."""

import os
import socket
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from support import ROOT

TRAPPED = ("generate", "in.jsonl", "--lang", "en", "--parser", "trap")


@pytest.fixture
def distributed():
    return pytest.importorskip("distributed", reason="needs the extra dask")


@pytest.fixture
def cluster(bench, distributed, monkeypatch, tmp_path):
    """Start some workers. They have another working directory than the command, and other settings."""

    @contextmanager
    def start(workers):
        monkeypatch.syspath_prepend(bench.site)
        (elsewhere := tmp_path / "elsewhere").mkdir()
        monkeypatch.chdir(elsewhere)
        settings = {"processes": True, "host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        variables = bench.variables | {"QUINDUCTOR_MAX": "1"}
        # A nanny sets some variables in this process too.
        with patch.dict(os.environ), distributed.LocalCluster(n_workers=workers, env=variables, **settings) as made:
            monkeypatch.chdir(tmp_path)
            yield made

    return start


def test_a_cluster_gives_the_local_output_though_a_worker_is_killed(bench, cluster, alone):
    bench.corpus(600, {300: "Gatekeeper Dunn"})
    bench.set("gate")
    with cluster(2) as started:
        process = bench.start(*TRAPPED, "--scheduler", started.scheduler_address, "--output", "out/")
        bench.until(lambda: bench.noted("waiting") and len(bench.shards()) == 30)
        bench.until(lambda: len(bench.noted("parsed")) > 2 * 400)
        # There are 200 parcels, of which 100 are done.
        assert len(started.scheduler.tasks) <= 70
        bench.kill_the_waiting_worker()
        assert bench.finish(process).status == 0
        bench.until(lambda: not started.scheduler.tasks)
    assert bench.joined() == alone()
    loads = bench.noted("loads")
    assert 2 <= len(loads) == len(set(loads)) <= 3


def test_what_workers_need(bench, cluster, cli, distributed):
    bench.corpus(3)
    Path("mine").symlink_to(ROOT / "langpacks/en/quinductor_en/model/paper")
    with cluster(1) as started, distributed.Client(started) as client:

        def on_cluster(*arguments):
            return cli("generate", "in.jsonl", *arguments, "--scheduler", started.scheduler_address)

        def on_worker(code):
            client.run(exec, code, {})

        for arguments in (["--model", "mine"], [ROOT / "examples/fyren.txt", "--choices", 3]):
            assert on_cluster(*arguments)[:2] == cli("generate", "in.jsonl", *arguments)[:2]
        on_worker("from quinductor_core.plugins import registry; del registry()._offers['language']['en']")
        for arguments in ([], ["--lang", "en"]):
            assert on_cluster(*arguments) == (
                1,
                "",
                "Error: A worker lacks the pack for en. Install it on every worker.\n",
            )
        on_worker("from quinductor_core.batch import cluster; cluster.__version__ = '9.9'")
        assert "it has release 9.9" in on_cluster().err
        on_worker("import sys; sys.modules['quinductor_core.batch.cluster'] = None")
        assert "A worker cannot run Quinductor" in on_cluster().err


def test_a_run_waits_for_workers_and_reports_a_scheduler_that_goes(bench, cluster):
    bench.corpus(3)
    with cluster(0) as started:
        process = bench.start(*TRAPPED, "--scheduler", started.scheduler_address)
        assert "The cluster has no workers" in process.stderr.readline()
    result = bench.finish(process)
    assert (result.status, "was lost" in result.err) == (1, True)


def test_an_unreachable_scheduler(bench, distributed):
    bench.corpus(1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        result = bench.run(*TRAPPED, "--scheduler", address, before="cluster.CONNECT_SECONDS = 1")
    assert (result.status, f"Cannot reach a Dask scheduler at {address}" in result.err) == (1, True)


@pytest.mark.parametrize("address", ["", "nonsense://"])
def test_what_is_no_address(bench, cli, distributed, address):
    bench.corpus(1)
    result = cli("generate", "in.jsonl", "--scheduler", address)
    assert (result.status, "is not a scheduler's address" in result.err) == (2, True)


def test_a_missing_extra_and_a_clash_of_flags(bench, cli, monkeypatch):
    bench.corpus(1)
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("generate", "in.jsonl", "--scheduler", "")
    assert (result.status, "[dask]" in result.err) == (1, True)
    assert cli("generate", "in.jsonl", "--scheduler", "", "--jobs", 2).status == 2
