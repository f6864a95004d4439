"""Runs that 0.2.0 began on files that are read otherwise today, or that it could not read."""

import json
import shutil
from pathlib import Path

import pytest

from compatibility.earlier import RELEASED, records

FOLDERS = {"course": "questions", "notes": "notes-questions"}
LATER = "Ada Moss opened the school in 1930."


@pytest.fixture(autouse=True)
def _files(tmp_path):
    shutil.copytree(RELEASED / "mixed-run", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def resume(cli):
    return lambda source: cli("generate", source, "--lang", "en", "-o", f"{FOLDERS[source]}/")


def written(source):
    return Path(FOLDERS[source], "part-000000.jsonl").read_text("utf-8")


def added(source, before):
    assert written(source).startswith(before)
    return list(dict.fromkeys(Path(one["source"]).name for one in records(written(source).removeprefix(before))))


def test_a_mended_reader_does_not_stop_the_run(resume):
    before = written("course")
    assert "106 cells" in before
    Path("course/6-school.txt").write_text(LATER)
    assert "read otherwise" in resume("course").err
    assert added("course", before) == ["6-school.txt"]
    record = json.loads(Path("questions/run.json").read_text())
    assert (record["format"], record["documents"], record["failures"], record["without_questions"]) == (2, 6, 1, 1)
    assert len(Path("questions/failures.log").read_text().splitlines()) == 1


def test_a_newly_readable_file_is_done_after_the_rest_and_only_once(resume):
    before = written("notes")
    first = resume("notes")
    assert (first.status, "Warning: Some files" in first.err, added("notes", before)) == (0, False, ["2-film.srt"])
    before = written("notes")
    Path("notes/6-school.txt").write_text(LATER)
    assert (resume("notes").status, added("notes", before)) == (0, ["6-school.txt"])
    assert json.loads(Path("notes-questions/run.json").read_text())["documents"] == 5


@pytest.mark.parametrize("migrated", [False, True])
@pytest.mark.parametrize(
    ("source", "name", "text"),
    [
        ("course", "1-tower.txt", "Ivan Petrov painted the old lamp in 1902."),
        ("course", "5-wall.md", None),
        ("notes", "3-greeting.txt", LATER),
        ("notes", "0-preface.txt", LATER),
    ],
)
def test_input_that_the_user_changed_is_still_refused(resume, source, name, text, migrated):
    if migrated:
        resume(source)
    before = written(source), Path(FOLDERS[source], "run.json").read_text()
    Path(source, name).write_text(text) if text else Path(source, name).unlink()
    result = resume(source)
    assert (result.status, "The input has changed" in result.err) == (1, True)
    assert (written(source), Path(FOLDERS[source], "run.json").read_text()) == before


@pytest.mark.parametrize("part", [("--section", "Wall"), ("--pages", "1")])
def test_a_run_on_whole_files_does_not_go_on_with_a_part_of_each(cli, part):
    before = written("course")
    result = cli("generate", "course", "--lang", "en", "-o", "questions/", *part)
    assert (result.status, f"{part[0][2:]} was not set" in result.err, written("course")) == (2, True, before)
