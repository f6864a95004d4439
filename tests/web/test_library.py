"""The library, its addresses, and its storage."""

import json
from pathlib import Path

import pytest

from web.steps import (
    TEXT,
    field,
    generate,
    highlights,
    questions,
    records,
    shown,
    titles,
    values,
)
from web.tower import ITEMS, QUESTIONS, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


RELEASED = {
    "format": 1, "view": "compose", "draft": "Then Bo sold goats. Al came.", "chosenLanguage": "en", "count": "20",
    "title": "Farm", "text": "Bo sold goats.", "language": "en", "multiple": True, "removed": [],
    "questions": [
        {
            "key": "k", "question": "Who sold goats?", "answer": "Bo", "distractors": ["Al"],
            "sentence": "Bo sold goats.", "language": "en", "span": {"start": 0, "end": 2},
            "anchor": {"before": "", "quote": "Bo", "after": " sold goats."},
            "ticked": True, "touched": True, "stale": False,
        }
    ],
}  # fmt: skip
# Holds the database, as a slow disk would, until `release` is called or the tab goes.
HOLD = """() => new Promise(held => {
    indexedDB.open("quinductor").onsuccess = ({ target }) => {
        const store = target.result.transaction("quizzes", "readwrite").objectStore("quizzes");
        const spin = () => window.released || (store.count().onsuccess = spin);
        store.count().onsuccess = () => held(spin() && null);
    };
})"""


def saved(page):
    expect(page.locator("#kept")).to_have_attribute("data-state", "saved")


def second_tab(page, address):
    saved(page)
    other = page.context.new_page()
    other.goto(address)
    return other


def test_another_quiz_and_a_second_tab_keep_the_first(tower, server):
    first, address = shown(tower), tower.url
    tower.click("#new-quiz")
    tower.wait_for_selector("#example")
    generate(tower, f"Second\n\n{TEXT}")
    second = shown(tower)
    other = second_tab(tower, server.url)
    other.click("#new-quiz")
    generate(other, f"Third\n\n{TEXT}")
    saved(other)
    tower.reload()
    assert shown(tower) == second
    assert titles(tower) == ["Third", "Second", "The tower"]
    other.goto(address)
    expect(other.locator("#title")).to_have_value("The tower")
    assert shown(other) == first


def test_back_and_forward(tower, server):
    tower.click("#try")
    titles(tower)
    for travel, view in (("go_back", "#practice"), ("go_back", "#review"), ("go_forward", "#practice")):
        getattr(tower, travel)()
        expect(tower.locator(view)).to_be_visible()
    tower.goto(f"{server.url}#quiz/unknown")
    expect(tower.locator("h1")).to_have_text("This quiz is not in this browser")


def test_search_rename_duplicate_and_delete_with_undo(tower):
    first = shown(tower)
    open_quiz(tower, title="Goats", passage="Bo sold goats.", items=[{"question": "Who traded?", "answer": "Bo"}])
    assert titles(tower) == ["Goats", "The tower"]
    for query, found in (("KEEPER'S door", ["The tower"]), ("traded", ["Goats"]), ("zebra", [])):
        tower.fill("#search", query)
        expect(tower.locator("#quizzes a")).to_have_text(found)
    tower.fill("#search", "")

    field(tower, "Rename The tower").click()
    tower.keyboard.type("Light\n")
    expect(field(tower, "Rename Light")).to_be_focused()
    field(tower, "Duplicate Light").click()
    field(tower, "Delete Light").click()
    assert titles(tower) == ["Light (copy)", "Goats"]
    for left in (["Light (copy)", "Light", "Goats"], ["Light", "Goats"], ["The tower", "Goats"]):
        tower.keyboard.press("Control+z")
        assert titles(tower) == left
    for _ in range(3):
        tower.click("#redo")
    tower.reload()
    tower.get_by_role("link", name="Light (copy)").click()
    assert shown(tower) == first | {"title": "Light (copy)"}

    titles(tower)
    tower.click("#bin summary")
    tower.click(".restore")
    field(tower, "Delete Goats").click()
    tower.click("#bin summary")
    tower.once("dialog", lambda dialog: dialog.accept())
    tower.click("#erase")
    tower.reload()
    assert sorted(titles(tower)) == ["Light", "Light (copy)"]
    expect(tower.locator("#bin")).to_have_count(0)


def test_a_saved_file_opens_whole_and_the_command_line_reads_it(tower, cli):
    field(tower, "Include question 2").uncheck()
    field(tower, "Answer to question 1").fill("the tower")
    field(tower, "Question 3").fill("")
    tower.uncheck("#multiple")
    before = shown(tower)
    titles(tower)
    with tower.expect_download() as started:
        field(tower, "Save The tower as a file").click()
    started.value.save_as("saved.quiz")
    open_quiz(tower, Path("saved.quiz").read_bytes())
    assert shown(tower) == before

    status, out, err = cli("export", "saved.quiz", "--format", "jsonl")
    assert (status, err) == (0, "")
    asked = [json.loads(line)["question"].partition("\n")[0] for line in out.splitlines()]
    assert asked == [QUESTIONS[0], *QUESTIONS[3:]]

    edited = json.loads(Path("saved.quiz").read_bytes())
    edited["items"][0]["question"] = "Edited elsewhere?"
    open_quiz(tower, json.dumps(edited).encode())
    assert questions(tower)[0] == "Edited elsewhere?"


def test_it_opens_what_the_command_line_saved(page, cli):
    Path("a.md").write_text(f"# 🗼 Tower\n\n{TEXT.replace('tower', '**tower**')}", encoding="utf-8")
    assert cli("generate", "a.md", "--types", "question,gap", "--format", "quiz", "-o", "a.quiz").status == 0
    open_quiz(page, Path("a.quiz").read_bytes())
    wanted = json.loads(Path("a.quiz").read_bytes())["items"]
    assert [{key: one[key] for key in ("question", "answer", "answer_start")} for one in records(page)] == [
        {key: one[key] for key in ("question", "answer", "answer_start")} for one in wanted
    ]


def test_two_tabs_follow_each_other_and_keep_both_sides_of_a_clash(tower):
    other = second_tab(tower, tower.url)
    field(other, "Question 1").fill("From the other tab?")
    expect(field(tower, "Question 1")).to_have_value("From the other tab?")

    tower.evaluate(HOLD)
    field(tower, "Question 2").fill("Here _____")
    field(other, "Question 2").fill("There _____")
    tower.evaluate("window.released = true")
    expect(other.locator("#problem")).to_contain_text("Both versions are kept")
    assert (questions(tower)[1], questions(other)[1]) == ("Here _____", "There _____")
    saved(other)
    tower.reload()
    assert titles(tower) == ["The tower (copy)", "The tower"]


def test_a_reload_before_the_database_has_answered_loses_nothing(tower):
    saved(tower)
    tower.evaluate(HOLD)
    field(tower, "Question 1").fill("Just typed?")
    field(tower, "Remove question 2").click()
    expect(tower.locator("#kept")).to_have_attribute("data-state", "saving")
    tower.reload()
    expect(field(tower, "Question 1")).to_have_value("Just typed?")
    tower.click("#undo")
    assert questions(tower) == ["Just typed?", *QUESTIONS[1:]]
    assert (titles(tower), tower.evaluate("localStorage.length")) == (["The tower"], 0)


def reload_with(page, server, content):
    page.evaluate("content => localStorage.quinductor = content", content)
    page.goto(server.url)


def test_a_released_quiz_keeps_the_text_that_was_being_edited(page, server):
    reload_with(page, server, json.dumps(RELEASED))
    expect(page.locator("#draft")).to_have_value(RELEASED["draft"])
    assert values(page, "#language, #count") == ["en", "20"]
    page.click("#back")
    expect(field(page, "A wrong answer to question 1")).to_have_value("Al")
    assert highlights(page) == ["Bo"]
    page.reload()
    assert titles(page) == ["Farm"]


@pytest.mark.parametrize(
    "content", [json.dumps(RELEASED | {"format": 2}), json.dumps(RELEASED | {"questions": [None]}), "{torn"]
)
def test_what_it_cannot_read_is_left_alone(page, server, content):
    reload_with(page, server, content)
    page.fill("#draft", TEXT)
    saved(page)
    assert page.evaluate("localStorage.quinductor") == content
    page.get_by_role("button", name="Delete for good").click()
    assert page.evaluate("localStorage.quinductor") is None


def test_storage_that_fails_is_told_and_the_work_goes_on(page):
    page.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (entry) {
            window.room ? put.call(this, entry) : this.transaction.abort();
        };
    }""")
    open_quiz(page)
    expect(page.locator("#problem")).to_contain_text("a reload would lose your work")
    expect(page.locator("#kept")).to_have_text("Not saved")
    assert len(records(page)) == len(ITEMS)
    page.evaluate("window.room = true")
    page.fill("#title", "With room")
    saved(page)
    page.reload()
    assert shown(page)["title"] == "With room"
