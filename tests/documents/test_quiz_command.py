"""From documents to a quiz, on the command line."""

import io
import json
import re
import sys
import zipfile

import pytest

from quinductor_core.plugins import registry
from support import ROOT

EXAMPLE = ROOT / "examples" / "lighthouse.txt"


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_choices_in_json_lines_and_in_text(cli):
    asking = ["generate", EXAMPLE, "--choices", 3]
    found, text = records(cli(*asking, "--format", "jsonl")), cli(*asking).out
    assert {len(record["distractors"]) for record in found} - {0} == {2}
    assert not any("page" in record for record in found)
    for record, block in zip(found, text.strip().split("\n\n"), strict=True):
        shown = dict(re.findall(r"^ +([a-c])\) (.+)", block, re.MULTILINE))
        if record["distractors"]:
            assert sorted(shown.values()) == sorted([record["answer"], *record["distractors"]])
            assert shown[re.search(r"Answer: (.)\)", block)[1]] == record["answer"]
        else:
            assert block.endswith(f"  {record['answer']}")
    assert text == cli(*asking, "--seed", 0).out != cli(*asking, "--seed", 1).out


@pytest.mark.parametrize("name", ["csv", "gift", "moodle", "qti", "anki", "html"])
def test_the_extension_gives_the_format_and_the_documents_make_one_quiz(cli, tmp_path, name):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.md").write_text("Margaret Dunn designed the **tower** in 1862.")
    (tmp_path / "in" / "b.csv").write_text("id,text\n1,The keepers rescued eleven sailors in 1903.")
    quiz = tmp_path / f"quiz{registry().exporters()[name].extensions[0]}"
    assert cli("generate", "in", "--output", quiz).status == 0
    content = quiz.read_bytes()
    if zipfile.is_zipfile(quiz):
        with zipfile.ZipFile(quiz) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert b"the tower" in content
    assert b"eleven sailors" in content


def test_a_text_format_goes_to_standard_output_and_a_binary_one_not_to_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "{=" in "".join(cli("generate", EXAMPLE, "--format", "gift").out.split())
    refused = cli("generate", EXAMPLE, "--format", "anki")
    assert (refused.status, refused.out) == (2, "")
    assert "--output quiz.apkg" in refused.err


def test_a_failed_or_empty_run_leaves_the_quiz_as_it_was(cli, tmp_path, monkeypatch):
    (tmp_path / "quiz.html").write_text("earlier")
    (tmp_path / "empty.txt").write_text("")
    monkeypatch.setattr(registry().exporters()["html"], "write", lambda quiz, stream: stream.write(b"half") / 0)
    for sources, status in [([EXAMPLE], 1), (["absent.txt"], 1), (["empty.txt"], 0), (["."], 2)]:
        assert cli("generate", *sources, "--output", "quiz.html").status == status
        assert (tmp_path / "quiz.html").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.txt", "quiz.html"]


def test_records_on_standard_input_keep_their_ids_and_a_bad_one_sets_the_status(cli, monkeypatch):
    line = json.dumps({"id": "a7", "text": "Margaret Dunn designed the tower in 1862."})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{line}\noops\n{line}\n".encode())))
    result = cli("generate", "--format", "jsonl", "--max", 1)
    assert (result.status, [record["source"] for record in records(result)]) == (1, ["-#a7", "-#a7"])
    assert "line 2 is not valid JSON" in result.err


@pytest.mark.parametrize(
    ("flags", "message"), [(["--format", "modle"], "mean 'moodle'"), (["--choices", 1], "choices")]
)
def test_a_wrong_flag(cli, flags, message):
    result = cli("generate", EXAMPLE, *flags)
    assert (result.status, message in result.err) == (2, True)


def test_parse_prints_the_prose_with_offsets_into_the_markup(cli, tmp_path):
    (tmp_path / "a.html").write_text("<p>Owls <b>hunt</b> mice.")
    out = cli("parse", "a.html").out
    assert "# text = Owls hunt mice.\n" in out
    assert re.findall(r"TokenRange=(\S+)", out) == ["3:7", "11:15", "20:24", "24:25"]
