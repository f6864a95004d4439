"""`--output FOLDER`: a run that is stopped in any way goes on, and loses or doubles nothing."""

import json
import os
import shutil
from pathlib import Path

import pytest

from quinductor_core.batch import folder
from support import ROOT

RUN = ("generate", "in.jsonl", "--lang", "en", "--output", "out/")
TRAPPED = (*RUN, "--parser", "trap")
# Kills the command just before the Nth time that it renames a file.
KILL_AT_RENAME = """
import itertools, os
folder.SAVE_SECONDS, renames, rename = 1e9, itertools.count(1), os.replace
os.replace = lambda *paths, **more: os.kill(os.getpid(), 9) if next(renames) == {} else rename(*paths, **more)
"""


def record():
    return json.loads(Path("out/run.json").read_text())


def files():
    return {path.name: path.read_bytes() for path in Path("out").glob("[!.]*")}


@pytest.fixture
def done(bench, cli, monkeypatch):
    """A finished run of twelve documents, in two shards."""
    monkeypatch.setattr(folder, "SHARD_DOCUMENTS", 10)
    bench.corpus(12)
    assert cli(*RUN).status == 0
    return files()


def test_shards_join_into_the_plain_output_and_a_finished_run_does_nothing_more(bench, alone):
    bench.corpus(25)
    first = bench.run(*TRAPPED, "--jobs", 2, "--choices", 3)
    assert (first.status, first.out, bench.joined()) == (0, "", alone("--choices", 3))
    assert list(bench.shards()) == ["part-000000.jsonl", "part-000001.jsonl", "part-000002.jsonl"]
    before, loads = files(), bench.noted("loads")
    assert "Finished: out holds 25 document(s)" in bench.run(*TRAPPED, "--choices", 3).err
    assert (files(), bench.noted("loads")) == (before, loads)


def test_a_killed_run_goes_on_and_a_second_one_is_kept_out_meanwhile(bench, alone):
    bench.corpus(30, {16: "Gatekeeper Dunn"})
    bench.set("gate")
    process = bench.start(*TRAPPED, "--jobs", 2)
    bench.until(lambda: bench.noted("waiting") and record()["documents"] == 15)
    second = bench.run(*TRAPPED)
    assert (second.status, "Another run is writing to out" in second.err) == (1, True)
    process.kill()
    bench.finish(process)
    assert (list(bench.shards()), record()["finished"]) == (["part-000000.jsonl"], False)
    bench.clear("gate")
    bench.clear("parsed")
    assert (bench.run(*TRAPPED).status, bench.joined()) == (0, alone())
    assert len(bench.noted("parsed")) == 2 * 15


@pytest.mark.parametrize("rename", range(1, 6))
def test_a_kill_between_any_two_steps_of_saving_doubles_nothing(bench, alone, rename):
    bench.corpus(14)
    Path("in.jsonl").write_text("{}\n" + Path("in.jsonl").read_text() + "{}\n")
    assert bench.run(*RUN, before=KILL_AT_RENAME.format(rename)).status == -9
    assert (bench.run(*RUN).status, bench.joined()) == (1, alone())
    assert [json.loads(line)["document"] for line in Path("out/failures.log").read_text().splitlines()] == [1, 16]
    assert sorted(files()) == ["failures.log", "part-000000.jsonl", "part-000001.jsonl", "run.json"]


def test_a_run_goes_on_after_a_write_that_found_no_room(bench, alone):
    bench.corpus(15)
    full = bench.run(*RUN, before="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))")
    assert (full.status, "Cannot write to out" in full.err) == (1, True)
    assert 0 < record()["open_bytes"] < os.path.getsize("out/unfinished.part")
    assert (bench.run(*RUN).status, bench.joined()) == (0, alone())


def test_failures_are_recorded_once_even_with_one_worker(bench):
    bench.corpus(5, {1: "Poison Ivy"})
    for _ in range(2):
        result = bench.run(*TRAPPED, "absent.txt")
        assert (result.status, "2 failed: see out/failures.log" in result.err) == (1, True)
    poison, absent = map(json.loads, Path("out/failures.log").read_text().splitlines())
    assert (poison["document"], poison["source"], "kills every worker" in poison["reason"]) == (2, "in.jsonl#1", True)
    assert (absent["source"], "Cannot read absent.txt" in absent["reason"]) == (None, True)
    assert {json.loads(line)["source"][-1] for line in bench.joined().splitlines()} == set("0234")


@pytest.mark.parametrize(("count", "names"), [(12, {3: "Someone Else"}), (11, {})])
def test_changed_input_is_refused(bench, cli, done, count, names):
    bench.corpus(count, names)
    result = cli(*RUN)
    assert (result.status, "The input has changed" in result.err, files()) == (1, True, done)


def test_input_that_has_grown_gives_what_a_new_run_would(bench, cli, alone, done):
    bench.corpus(21)
    assert (cli(*RUN).status, bench.joined(), len(bench.shards())) == (0, alone(), 3)


def test_changed_settings_are_refused_wherever_they_come_from(cli, done, monkeypatch):
    assert "choices was not set, and is now 4" in cli(*RUN, "--choices", 4).err
    assert "lang was en, and is now detected" in cli("generate", "in.jsonl", "--output", "out").err
    assert cli(*RUN, "--jobs", 2, "--device", "cpu").status == 0
    monkeypatch.setenv("QUINDUCTOR_MAX", "1")
    result = cli(*RUN)
    assert (result.status, "max (en) was not set, and is now 1" in result.err, files()) == (2, True, done)


def test_a_model_is_known_by_its_content(bench, cli):
    bench.corpus(2)
    shutil.copytree(ROOT / "langpacks/en/quinductor_en/model/clause", "mine")
    assert cli(*RUN, "--model", "mine").status == 0
    os.rename("mine", "moved")
    assert cli(*RUN, "--model", "moved").status == 0
    with Path("moved/guards.txt").open("a") as file:
        file.write("\n")
    assert "other settings: model (en) was files" in cli(*RUN, "--model", "moved").err


@pytest.mark.parametrize("name", ["part-000000.jsonl", "part-000001.jsonl"])
def test_a_missing_shard_is_noticed(cli, done, name):
    os.remove(f"out/{name}")
    result = cli(*RUN)
    assert (result.status, "were changed or removed" in result.err) == (1, True)


def test_a_run_of_format_1_goes_on_and_a_later_format_is_refused(bench, cli):
    bench.corpus(2)
    os.mkdir("out")
    Path("out/unfinished.part").write_text('{"kept": 1}\n{"torn')
    stored = {
        "format": 1, "finished": False, "release": "0.1.0", "models": "0", "settings": {"lang": "en", "max (en)": "1"},
        "input": "cdade25b4f56adc3df4c63ade90461f5", "documents": 1, "questions": 1, "short_answer": 0,
        "without_questions": 0, "failures": 0, "failure_bytes": 0, "shards": 0, "shard_bytes": 0,
        "open_documents": 1, "open_bytes": 12,
    }  # fmt: skip
    Path("out/run.json").write_text(json.dumps(stored | {"format": 99}))
    assert "Upgrade Quinductor" in cli(*RUN, "--max", 1).err
    Path("out/run.json").write_text(json.dumps(stored))
    assert "Quinductor or a pack has changed" in cli(*RUN, "--max", 1).err
    kept, added = map(json.loads, bench.joined().splitlines())
    assert (kept, added["source"]) == ({"kept": 1}, "in.jsonl#1")


def test_a_mistyped_first_try_does_not_hold_the_folder(bench, cli):
    bench.corpus(2)
    assert cli("generate", "inn.jsonl", "--output", "out/").status == 1
    assert cli(*RUN, "--method", "papr").status == 2
    assert (cli(*RUN).status, sorted(files())) == (0, ["part-000000.jsonl", "run.json"])


def test_a_new_name_with_no_slash_is_a_file(bench, cli):
    bench.corpus(1)
    assert cli("generate", "in.jsonl", "--output", "out").status == 0
    assert Path("out").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.jsonl", "--output", "."], "a folder of other files"),
        (["in.jsonl", "--output", "in.jsonl/"], "is a file, not a folder"),
        ([".", "--output", "out/"], "its shards would be read"),
        (["in.jsonl", "--output", "out/", "--format", "gift"], "gets JSON Lines"),
    ],
)
def test_a_wrong_folder_is_left_alone(bench, cli, arguments, message):
    bench.corpus(1)
    before = sorted(os.listdir())
    result = cli("generate", *arguments)
    assert (result.status, message in result.err, sorted(os.listdir())) == (2, True, before)
