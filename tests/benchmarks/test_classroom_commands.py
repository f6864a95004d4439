"""The classroom benchmark from texts to published figures, on four small texts."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
from classroom import commands, pages, quizzes

from support import ROOT, Result

TEXTS = {
    "test/school-01.txt": "Margaret Dunn designed the tower in 1862. The keepers rescued eleven sailors in 1903.\n",
    "test/story-01.txt": "Oh dear!\n",
    "tune/news-01.txt": "The council closed the bridge in 2019. Peter Hale bought the bakery in 2004. "
    "The mayor opened a library in 2011. The river flooded the market in 1998.\n",
    "tune/school-01.txt": "Bees collect nectar from flowers.\n",
}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("classroom")


@pytest.fixture
def run(tmp_path, cache, capsys, monkeypatch):
    for name, text in {f"data/classroom/en/{name}": text for name, text in TEXTS.items()}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "labels").mkdir()
    (tmp_path / "labels" / "RUBRIC.md").write_text("Be strict.\n")
    monkeypatch.setenv("QUINDUCTOR_TEST_DATA", str(tmp_path))
    monkeypatch.setitem(commands.PLAN, "languages", ["en"])

    def run(command, *arguments):
        status = commands.main([command, "--cache", str(cache), "--labels", str(tmp_path / "store"), *arguments])
        return Result(status, *capsys.readouterr())

    return run


def answer(sheet, controls="X fact"):
    """Keep what asks about the text's tower or sailors, and so tell the controls as a reader would."""
    items = re.findall(r"^([a-z]\d+) .*\nQ: (.*)\nA: (.*)", sheet.read_text(), re.MULTILINE)
    lines = (f"{name} {'K' if re.search('tower|sailors', q + a) else controls} mc+" for name, q, a in items)
    sheet.with_suffix(".answers.txt").write_text("\n".join(lines))
    return len(items)


@pytest.fixture
def sheet(run, tmp_path):
    assert run("sheets", "sheets").status == 0
    [path] = (tmp_path / "sheets").iterdir()
    return path


@pytest.fixture
def kept(run, sheet):
    count = answer(sheet) - 3
    assert count >= 2
    assert run("ingest", "sheets").out.endswith(f": {count} new labels, 3 of 3 controls discarded\n")
    return count


def test_a_text_without_items_counts_as_nothing_kept(run, kept):
    report = run("report").out
    assert f"| All | 2 | 0 | {kept} | {kept / 2:.1f} (0.0–{kept}.0) | 100% (100–100) | – |" in report
    assert "| story | 1 | 0 | 0 | 0.0 (0.0–0.0) | – |" in report
    assert re.search(r"version:[\d.]+\w*\|parser:\w{12}\|packs:\w{12}\|rubric:\w{12}", report)


def test_what_has_a_label_gets_no_sheet_and_no_second_label(run, kept):
    assert run("sheets", "more").out == "Every item has a label.\n"
    assert ": 0 new labels" in run("ingest", "sheets").out


def test_the_words_of_the_texts_are_neither_stored_nor_printed(run, sheet, tmp_path):
    results = [run("make"), run("report"), run("sheets", "sheets")]
    answer(sheet)
    results += [run("ingest", "sheets"), run("report")]
    stored = (tmp_path / "store" / "test" / "en.csv").read_text()
    assert "en/test/school-01.txt" in stored
    assert not re.search("tower|sailors|Dunn", stored + str(results))


@pytest.mark.parametrize("changed", ["labels/RUBRIC.md", "data/classroom/en/test/school-01.txt"])
def test_the_report_refuses_old_labels_and_its_command_mends_that(run, kept, tmp_path, changed):
    with (tmp_path / changed).open("a") as file:
        file.write("Well then!\n")
    refused = run("report")
    assert (refused.status, refused.out) == (1, "")
    assert f"do not cover {kept} of today's items (en {kept})" in refused.err
    write, ingest = (shlex.split(one) for one in re.findall(r"`python -m benchmarks.classroom (.*?)`", refused.err))
    assert commands.main(write) == 0
    answer(*(tmp_path / "FOLDER").iterdir())
    assert commands.main(ingest) == 0
    assert run("report").status == 0


@pytest.mark.parametrize("label", ["K", "T", "E vague"])
def test_a_sheet_whose_controls_were_let_through_is_refused(run, sheet, tmp_path, label):
    answer(sheet, label)
    refused = run("ingest", "sheets")
    assert refused.status == 1
    assert "Only 0 of 3 controls discarded" in refused.err
    assert not (tmp_path / "store").exists()


def test_a_faulty_sheet_holds_back_no_other(run, sheet, tmp_path):
    shutil.copy(sheet, sheet.with_name("a-stranger.md"))
    assert "has no answers yet" in run("ingest", "sheets").err
    answer(sheet)
    result = run("ingest", "sheets")
    assert (result.status, result.err.split(" in ")[0]) == (1, "a-stranger.md: Its key is not")
    assert run("report").status == 0


def test_options_reach_generate_but_the_users_settings_do_not(run, monkeypatch):
    monkeypatch.setenv("QUINDUCTOR_MIN_SCORE", "1")
    assert run("make", "--options=--max 1").out.startswith("2 quizzes with 1 items")
    assert "status 2" in run("make", "--options=--no-such-flag").err


def test_quizzes_are_made_again_only_if_the_installation_changes(run, monkeypatch):
    first = run("make").out
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 0, b""))
    assert run("make").out == first
    monkeypatch.setattr(quizzes, "installation", lambda _: "other models")
    assert run("make").out.startswith("2 quizzes with 0 items")


def test_another_kind_of_item_is_read_with_its_worth():
    record = {"source": "xx/tune/a-1.txt", "type": "gap", "question": "A \u2028 _____.", "answer": "b"}
    record |= {"answer_start": 2, "answer_end": 3, "score": 0.9, "worth": 0.0}
    [quiz] = quizzes.read_quizzes(json.dumps(record, ensure_ascii=False), [quizzes.Text(record["source"], "")])
    assert [(item.kind, item.merit) for item in quiz.items] == [("gap", 0.0)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sheets", str(ROOT / "sheets")], "outside the repository"),
        (["make", "--cache", str(ROOT / "cache")], "outside the repository"),
        (["sheets", ".", "--cache", "cache"], "where a labeller must not look"),
        (["make", "--lang", "xx"], "There are no texts"),
        (["report", "--data", "nowhere"], "RUBRIC.md"),
        (["report", "--data", ""], "--data or QUINDUCTOR_TEST_DATA"),
        (["ingest", "nowhere"], "There are no sheets"),
    ],
)
def test_a_wrong_place_is_named(run, arguments, message):
    result = run(*arguments)
    assert result.status == 1
    assert message in result.err


def test_publish_rewrites_the_marked_passages_alone(run, kept, tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "ROOT", tmp_path)
    (tmp_path / "docs").mkdir()
    marked = "<!-- begin: classroom {0} -->\nold {0}\n<!-- end: classroom {0} -->\n"
    for page in (pages.MANUAL, pages.README):
        (tmp_path / page).write_text(f"Before\n{marked.format('questions')}{marked.format('other')}After\n")
    assert run("publish").status == 0
    assert pages.passages(tmp_path / pages.MANUAL) == {"questions": run("report").out.strip(), "other": "old other"}
    readme = (tmp_path / pages.README).read_text()
    assert f"| [English](langpacks/en/README.md) | `en` | {kept / 2:.1f} (" in readme
    assert (readme[:6], readme[-6:]) == ("Before", "After\n")
    assert "<!-- begin: classroom candidates -->" in run("publish", "--variant", "candidates").err
