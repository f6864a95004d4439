import csv
import io
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

import pytest

from quinductor_core import QuinductorError, export
from quinductor_core.errors import UsageError
from quinductor_core.exporters.export import exporter_for
from quinductor_core.exporters.exporter import options

EXTENSIONS = {"csv": ".csv", "gift": ".gift", "moodle": ".xml", "qti": ".zip", "anki": ".apkg", "html": ".html"}
EXTENSIONS |= {"docx": ".docx", "h5p": ".h5p", "kahoot": ".xlsx"}
TRIGGERS = re.compile(r"\\[(\[]|\$\$|\[(sound|latex|\$|\[)|\{\{|@@|__|`.")


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def notes(path):
    with ZipFile(path) as archive, closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read("collection.anki2"))
        return dict(database.execute("select guid, flds from notes"))


def unpacked(path):
    if path.suffix == ".apkg":
        return "".join(notes(path).values())
    if is_zipfile(path):
        with ZipFile(path) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    return path.read_text("utf-8")


def test_csv_has_a_mark_and_a_column_for_each_distractor(written, pair):
    path = written([pair("Who?", "Åsa", "Bo", "Cy"), replace(pair("When?", "1903"), page=3)], ".csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfquestion,answer,distractor_1,distractor_2,sentence,")
    cells = [[row[name] for name in ("answer", "distractor_1", "distractor_2", "page")] for row in rows(path)]
    assert cells == [["Åsa", "Bo", "Cy", ""], ["1903", "", "", "3"]]


def test_csv_keeps_the_text(written, pairs):
    assert [row["question"].removeprefix("'") for row in rows(written(pairs, ".csv"))] == [p.question for p in pairs]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\x00=1", "＝1"])
def test_no_csv_cell_is_a_formula(written, pair, text):
    [row] = rows(written([replace(pair(text, text, f"{text}0", sentence=text), source=text)], ".csv"))
    assert {row[name][0] for name in ("question", "answer", "distractor_1", "sentence", "source")} == {"'"}


@pytest.mark.parametrize(
    ("answer", "line"),
    [("2 * 3", r"2 \\* 3"), ("[html]x", "[plain][html]x"), ("a=b\n\nc", r"a\=b c")],
)
def test_a_short_answer_in_gift_is_no_markup(written, pair, answer, line):
    assert f"\t=%100%{line}\n" in written([pair("What?", answer)], ".gift").read_text()


def test_moodle_xml_keeps_the_text(written, pairs, shown):
    category, *questions = ElementTree.parse(written(pairs, ".xml", title="A/B")).getroot()
    assert category.findtext("category/text") == "A//B"
    for pair, question in zip(pairs, questions, strict=True):
        assert question.get("type") == ("multichoice" if pair.distractors else "shortanswer")
        assert shown(question.findtext("questiontext/text")).text == pair.question
        assert shown(question.findtext("generalfeedback/text")).text == pair.sentence
        assert not shown(question.findtext("name/text")).tags
        answers = [(one.findtext("text"), one.get("fraction") == "100") for one in question.iter("answer")]
        if pair.distractors:
            assert [(shown(a).text, b) for a, b in answers] == [(one, one == pair.answer) for one in options(pair)]
        else:
            assert answers == [(pair.answer.replace("*", r"\*"), True), ("other", True)]


def test_qti_scores_the_answer_and_lists_its_files(written, pairs, shown):
    with ZipFile(written(pairs, ".zip")) as archive:
        files = [one.get("href") for one in ElementTree.XML(archive.read("imsmanifest.xml")).iterfind(".//{*}file")]
        assert {*files, "imsmanifest.xml"} == set(archive.namelist())
        items = ElementTree.XML(archive.read(files[0])).findall(".//{*}item")
    for pair, item in zip(pairs, items, strict=True):
        assert shown(item.findtext("{*}presentation/{*}material/{*}mattext")).text == pair.question
        labels = {one.get("ident"): one.findtext(".//{*}mattext") for one in item.iterfind(".//{*}response_label")}
        right = item.findtext(".//{*}varequal")
        assert (shown(labels[right]).text if pair.distractors else right) == pair.answer


def test_no_filter_finds_its_trigger_in_one_run_of_text(written, pairs, awkward, shown):
    plain = [*pairs, *(one for one in awkward if one.type in ("truefalse", "ordering"))]
    for field in "\x1f".join(notes(written(plain, ".apkg")).values()).split("\x1f"):
        assert not any(TRIGGERS.search(run) for run in shown(field).runs)
        assert shown(field).tags <= {"p", "span", "br", "ol", "li"}


def test_anki_ids_outlast_edits_and_tell_equal_questions_apart(written, pair, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    first = notes(written([pair("Who?", "Ann"), pair("Who?", "Bo"), pair("When?", "1903")], ".apkg"))
    second = notes(written([pair("When?", "in 1903", "in 1907"), pair("Who?", "Ann")], ".apkg", title="New", seed=4))
    assert len(first) == 3
    assert set(second) < set(first)
    assert not list((tmp_path / "temporary").iterdir())


def test_an_anki_id_is_the_one_that_the_first_release_gave(written, pair):
    assert list(notes(written([pair("Who lit the lamp?", "The keepers")], ".apkg"))) == ["9ea11fffe038a9b2e1df4121"]


def test_the_worksheet_names_the_right_letter_only_in_its_key(written, pair, shown):
    asked = pair("<i>Who</i>?", "Ann", "Bo", "Cy", "Di")
    page = written([asked, pair("When?", "in 1903")], ".html", title="<img src=x>").read_text()
    questions, key = (shown(part) for part in page.split('<section id="key">'))
    assert not {"i", "img"} & (questions.tags | key.tags)
    assert "in 1903" not in questions.text
    assert f"{'ABCD'[options(asked).index('Ann')]}. Ann" in key.text


@pytest.mark.parametrize("extension", [".gift", ".xml", ".zip", ".apkg", ".html", ".h5p"])
def test_right_to_left_text_is_marked_even_if_most_letters_are_latin(written, pairs, pair, extension):
    text = unpacked(written([pairs[-1], pairs[-1], pair("Microsoft Windows ما هو؟", "نظام")], extension))
    assert set(re.findall(r"dir\W+(?:34;)?(rtl|ltr)", text)) == {"rtl"}


@pytest.mark.parametrize("extension", EXTENSIONS.values())
def test_characters_that_xml_forbids_are_left_out(written, pair, extension):
    text = "la\x00\x08\x1f\ud800\uffffmp"
    content = unpacked(written([pair(text, text, "other" + text, sentence=text)], extension, title=text))
    assert "otherlamp" in content


@pytest.mark.parametrize("extension", [".csv", ".gift", ".xml", ".zip", ".html", ".docx", ".h5p", ".xlsx"])
def test_the_same_seed_gives_the_same_file(written, pairs, extension):
    first, again, other = (written(pairs, extension, seed=seed).read_bytes() for seed in (1, 1, 2))
    assert first == again
    assert (first == other) == (extension == ".csv")


def test_options_put_the_answer_anywhere_and_drop_blanks_and_repeats(pair):
    places = [options(pair(f"Question {number}?", "a", "b", "c", "d")).index("a") for number in range(200)]
    assert all(30 < places.count(place) < 70 for place in range(4))
    assert sorted(options(pair("Which?", "a", " a", "", "b", "b\n"))) == ["a", "b"]


@pytest.mark.parametrize(("name", "extension"), EXTENSIONS.items())
def test_the_format_follows_from_the_extension_unless_it_is_named(name, extension, tmp_path):
    assert exporter_for(None, tmp_path / f"Quiz{extension.upper()}") is exporter_for(name, tmp_path / "quiz.csv")
    assert exporter_for("unknown", tmp_path / f"quiz{extension}") is None


@pytest.mark.parametrize(("name", "more", "message"), [("q.txt", {}, "implies no"), ("q", {"format": "gif"}, "'gift'")])
def test_an_unclear_format_is_refused(pair, name, more, message):
    with pytest.raises(UsageError, match=message):
        export([pair("Who?", "Ann")], name, **more)


@pytest.mark.parametrize("extension", EXTENSIONS.values())
def test_a_failed_export_leaves_the_old_file(written, pair, extension, tmp_path):
    path = written([pair("Who?", "Ann", "Bo")], extension)
    before = path.read_bytes()
    for pairs, message in (([pair("Who?", "Bo"), pair("When?", " \x00")], "2 has no answer"), ([], "no questions")):
        with pytest.raises(QuinductorError, match=message):
            written(pairs, extension)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_missing_folder_is_named(pair):
    with pytest.raises(QuinductorError, match="Cannot write absent"):
        export([pair("Who?", "Ann")], "absent/quiz.csv")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(pair):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        export([pair("Who?", "Ann")], "pipe", format="gift")
        assert b"Ann" in pipe.read()


def test_the_plugin_loads_no_library():
    loaded = "*{'genanki', 'jinja2', 'sqlite3', 'xlsxwriter'} & set(sys.modules)"
    code = f"import sys, quinductor_core.default_plugins.exporters; print({loaded})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
