"""`--jobs`: the same result from several processes, whatever happens to them."""

import json
import os
import signal
import threading
import time
from pathlib import Path

import pytest
from loky.backend.queues import Queue

from support import ROOT

TRAPPED = ("generate", "in.jsonl", "--lang", "en", "--parser", "trap", "--format", "jsonl")


@pytest.mark.parametrize(
    "command",
    [
        ("generate", "--choices", 3, "--seed", 5),
        ("generate", "--format", "jsonl", "--max", 2),
        ("generate", "--format", "gift", "--choices", 3),
        ("parse",),
    ],
    ids=lambda command: " ".join(map(str, command)),
)
def test_workers_give_what_one_process_does_for_mixed_input(bench, cli, command):
    bench.corpus(12)
    with Path("in.jsonl").open("a") as file:
        file.write('not JSON\n{"text": "Hello there!"}\n{"text": ""}\n')
    Path("page.html").write_text(f"<nav>Home</nav><main><p>{bench.text(1, '<b>Nora</b> Hale')}</p></main>")
    sources = ["in.jsonl", ROOT / "examples" / "fyren.txt", "absent.txt", "page.html", ROOT / "examples/lighthouse.txt"]
    expected = cli(*command, *sources)
    assert (expected.status, "Nora" in expected.out, "line 13" in expected.err) == (1, True, True)
    assert bench.run(*command, *sources, "--jobs", 2) == expected


def test_a_documents_questions_do_not_depend_on_its_neighbours(bench):
    texts = ["Baker designed the tower in 1862.", "The town thanked Baker, and the baker thanked Oban.", bench.text(3)]
    for name, order in (("a", texts), ("b", texts[::-1]), ("c", texts[:1])):
        Path(f"{name}.jsonl").write_text("".join(json.dumps({"id": text, "text": text}) + "\n" for text in order))
    out = bench.run("generate", "a.jsonl", "b.jsonl", "c.jsonl", "--format=jsonl", "--choices=3", "--jobs=2").out
    a, b, c = (
        sorted(line.replace(f"{name}.jsonl#", "") for line in out.splitlines() if f'"{name}.jsonl#' in line)
        for name in "abc"
    )
    assert c
    assert a == b
    assert c == [line for line in a if f'"source": "{texts[0]}"' in line]


def test_the_setting_starts_workers_that_load_once_and_cannot_garble_the_output(bench, alone):
    bench.corpus(40)
    expected = alone()
    bench.set("chatter")
    Path("quinductor.toml").write_text("jobs = 2")
    process = bench.start(*TRAPPED)
    assert bench.finish(process)[:2] == (0, expected)
    loads = bench.noted("loads")
    assert len(loads) == len(set(loads) - {process.pid}) == 2


@pytest.mark.parametrize("command", ["generate", "parse"])
def test_the_sentences_of_one_long_document_are_shared(bench, cli, command):
    Path("book.txt").write_text("\n\n".join(map(bench.text, range(100))), encoding="utf-8")
    process = bench.start(command, "book.txt", "--lang", "en", "--parser", "trap", "--jobs", 2)
    assert bench.finish(process) == cli(command, "book.txt", "--lang", "en")
    assert len(set(bench.noted("parsed")) - {process.pid}) == 2
    assert process.pid not in bench.noted("parsed")


def test_a_killed_workers_documents_are_done_again(bench, alone):
    bench.corpus(30, {14: "Gatekeeper Dunn"})
    bench.set("gate")
    process = bench.start(*TRAPPED, "--jobs", 2)
    bench.kill_the_waiting_worker()
    result = bench.finish(process)
    assert result[:2] == (0, alone())
    assert "A worker died (signal 9" in result.err


def test_only_the_document_that_kills_workers_or_meets_a_bug_fails(bench, alone):
    bench.corpus(12, {4: "Poison Ivy", 7: "Buggy Malone"})
    result = bench.run(*TRAPPED, "--jobs", 2)
    others = [line for line in alone().splitlines() if json.loads(line)["source"] not in ("in.jsonl#4", "in.jsonl#7")]
    assert (result.status, result.out.splitlines()) == (1, others)
    assert "in.jsonl#4: It kills every worker that takes it (signal 9" in result.err
    assert "in.jsonl#7: It met a fault in Quinductor or a plugin. KeyError" in result.err


def test_workers_that_cannot_load_end_the_run_and_blame_no_document(bench):
    bench.corpus(6)
    unknown = bench.run("generate", "in.jsonl", "--method", "papr", "--jobs", 2)
    assert (unknown.status, unknown.err.count("Did you mean 'paper'")) == (2, 1)
    bench.set("die-on-load")
    dead = bench.run(*TRAPPED, "--jobs", 2)
    assert (dead.status, "in.jsonl#" in dead.err) == (1, False)
    assert "The workers die before they are given any text (exit status 3)" in dead.err


@pytest.mark.parametrize("way", ["kill", "ctrl-c", "closed pipe"])
def test_no_worker_outlives_the_command(bench, way):
    bench.corpus(300, {200: "Gatekeeper Dunn"})
    bench.set("gate")
    process = bench.start(*TRAPPED, "--jobs", 2)
    if way == "closed pipe":
        process.stdout.close()
    else:
        bench.until(lambda: bench.noted("waiting"))
        process.kill() if way == "kill" else os.killpg(process.pid, signal.SIGINT)
    assert bench.finish(process).status != 0


def test_the_thread_that_feeds_the_workers_ends_before_the_command(bench, cli, monkeypatch):
    """If Python exits while that thread frees its semaphores, loky prints a warning of a leak."""
    feed, feeders = Queue._feed, []

    def linger(*arguments):
        feeders.append(threading.current_thread())
        feed(*arguments)
        time.sleep(0.2)

    monkeypatch.setattr(Queue, "_feed", staticmethod(linger))
    bench.corpus(4)
    assert cli("parse", "in.jsonl", "--lang", "en", "--jobs", 2).status == 0
    assert [thread.is_alive() for thread in feeders] == [False]
