"""Sheets, answer files and stored labels, on made-up quizzes."""

import re
from dataclasses import replace

import pytest
from classroom import sheets
from classroom.answers import accept, parse_answers
from classroom.data import BenchmarkError, Text
from classroom.labels import LabelStore, Verdict, subjects
from classroom.quizzes import Item, Quiz

RUBRIC = "Be strict."
KEY = {"a123": sheets.KeyEntry(None, True), "b456": sheets.KeyEntry(None, False)}


def quiz(name, size):
    items = (Item("question", f"{name} {n}?", "yes", ("no", "maybe", "never"), n, n + 1, 0.875) for n in range(size))
    return Quiz(Text(name, f"The words of {name}."), tuple(items))


FIRST = quiz("xx/test/school-01.txt", 3)
A, B, C = FIRST.items
DONORS = [quiz("xx/tune/news-01.txt", 60), quiz("xx/tune/school-01.txt", 60)]


@pytest.fixture
def store(tmp_path):
    LabelStore(tmp_path / "store").add((one, Verdict("K", "", "mc+")) for one in subjects(FIRST, RUBRIC))
    return LabelStore(tmp_path / "store")


def written(quizzes, store, folder):
    lacking = sheets.unlabelled(quizzes, store, RUBRIC)
    sheet = sheets.write_sheet(lacking, lambda _: DONORS, RUBRIC, folder / "sheets", folder / "keys")
    return sheet.read_text(), sheets.read_key(sheet, folder / "keys")


@pytest.mark.parametrize(
    ("items", "asked"),
    [
        ((A, B), []),
        ((replace(A, merit=0.1, start=7, distractors=A.distractors[::-1]), B, C), []),
        ((replace(A, distractors=()), B, C), []),
        ((replace(A, distractors=("other",)), B, C), [True]),
        ((A, replace(B, answer="other"), C), [False, True, True]),
        ((A, replace(B, kind="gap")), [False, True]),
        ((B, A, C), [True, True]),
        ((A, C), [False, True]),
    ],
)
def test_a_label_depends_on_the_earlier_items_and_a_mark_on_the_options(store, items, asked):
    lacking = sheets.unlabelled([replace(FIRST, items=items)], store, RUBRIC)
    assert [entry.asked for page in lacking for entry in page.entries] == asked


def test_new_options_get_a_new_mark_and_the_label_stands(store):
    [subject] = subjects(replace(FIRST, items=(replace(A, distractors=("other",)),)), RUBRIC)
    assert store.add([(subject, Verdict("E", "wh", "mc-"))]) == 1
    assert LabelStore(store.folder).verdict(subject) == Verdict("K", "", "mc-")
    assert LabelStore(store.folder).verdict(subjects(FIRST, RUBRIC)[0]) == Verdict("K", "", "mc+")


def test_a_labelled_earlier_item_is_shown_without_an_id(store, tmp_path):
    text, key = written([replace(FIRST, items=(A, C))], store, tmp_path)
    assert f"no id (question)\nQ: {A.question}" in text
    assert [entry.subject.start for entry in key.values() if entry.subject] == ["2"]


def test_a_sheet_is_blind(store, tmp_path):
    quizzes = [quiz(f"xx/test/school-{n}.txt", 10) for n in range(10, 28)]
    text, key = written(quizzes, store, tmp_path)
    assert written(quizzes, store, tmp_path) == (text, key)
    assert [path.suffix for path in (tmp_path / "sheets").iterdir()] == [".md"]
    assert text.startswith(RUBRIC)
    assert "0.875" not in text
    shown = re.findall(r"^([a-z]\d{3}) \(question\)\nQ: (.*)\nA: yes\nOptions: (.*)$", text, re.MULTILINE)
    assert [name for name, _, _ in shown] == list(key) != sorted(key)
    assert {options.split(" | ").index("yes") for _, _, options in shown} == {0, 1, 2, 3}
    real = [question for name, question, _ in shown if key[name].subject]
    assert real == [item.question for one in quizzes for item in one.items]
    controls = {question for name, question, _ in shown if not key[name].subject}
    assert len(controls) == 15
    assert all(question.startswith("xx/tune/news") for question in controls)
    quiz_lines = [re.findall(r"^Q: (.*)", page, re.MULTILINE) for page in text.split("QUIZ")[1:]]
    assert len({place for own in quiz_lines for place, line in enumerate(own) if line in controls}) > 5


def test_only_a_language_too_big_for_a_sheet_is_split(store):
    sizes = {"aa": 5, "bb": 2, "cc": 2, "dd": 1}
    quizzes = [quiz(f"{code}/test/news-{n}.txt", 10) for code, size in sizes.items() for n in range(size)]
    shared = sheets.share_out(sheets.unlabelled(quizzes, store, RUBRIC), 40)
    assert ["".join(page.text.name[0] for page in sheet) for sheet in shared] == ["aaaa", "bbcc", "ad"]


@pytest.mark.parametrize(
    "text",
    [
        "a123 E wh mc-\nb456 K",
        "# My labels\r\n\r\n```\r\nB456\tk\r\nA123  e  WH  MC−\r\n```\r\nAll 2 are done.",
        "- **a123**: `E` (wh), mc –\n- b456: keep",
        "1. a123 Edit mc- wh\n2) b456 K mc+  # a good answer",
        "| id | label |\n|---|---|\n| a123 | E | wh | mc- |\n| b456 | K | | |",
        "a123,E,wh,mc-\nb456;K\nb456 K",
        "a123 E wh/form mc- (the answer is fine)\nb456 K - keep it",
    ],
)
def test_answers_are_read_as_people_type_them(text):
    assert parse_answers(text, KEY) == {"a123": Verdict("E", "wh", "mc-"), "b456": Verdict("K")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "have no line: a123, b456"),
        ("a123 K mc+\nb465 K", "are not on the sheet: b465. These ids have no line: b456"),
        ("a123 K mc+\nb456 K\nb456 T", "have two lines that differ: b456"),
        ("a123 K\nb456 K", r"need mc\+ or mc-: a123"),
        ("a123 K mc+\nb456 X odd", "need a cause of .*: b456"),
        ("a123 K/T mc+\nb456 good", "need one label of K, T, E, X: a123, b456"),
    ],
)
def test_a_fault_in_the_answers_names_its_ids(text, message):
    with pytest.raises(BenchmarkError, match=message):
        parse_answers(text, KEY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_control_in_ten_may_slip(tmp_path, encoding):
    subject, path = subjects(FIRST, RUBRIC)[0], tmp_path / "answers.txt"
    key = {f"c{n}": sheets.KeyEntry(None, False) for n in range(10)} | {"a1": sheets.KeyEntry(subject, True)}
    lines = "a1 T mc−\nc0 K\n" + "".join(f"c{n} X fact\n" for n in range(1, 10))
    path.write_text(lines, encoding)
    assert accept(path, key) == ([(subject, Verdict("T", "", "mc-"))], "9 of 10 controls discarded")
    path.write_text(lines.replace("c1 X", "c1 E"), encoding)
    with pytest.raises(BenchmarkError, match="Only 8 of 10"):
        accept(path, key)
