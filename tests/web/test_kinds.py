"""Every kind of item is asked for, edited, switched and swapped."""

import pytest

from web.steps import (
    card,
    field,
    finished,
    generate,
    questions,
    records,
)
from web.tower import ITEMS, PAIRS, PASSAGE, QUESTIONS, SENTENCES, STEPS, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


LESSON = """Margaret Dunn designed the tower in 1862. The keepers rescued eleven sailors in 1903.
Engineers installed an electric lamp in 1958. The council sold the cottage in 1971.

Beacon: a light that warns ships of danger.

Keeper: a person who looks after a lighthouse.

Reef: a ridge of rock just under the sea.

Lens: a curved piece of glass that bends light.

To light the lamp, follow these steps.

1. Climb the stairs to the top room.
2. Clean the glass with a soft cloth.
3. Fill the tank with fresh oil.
4. Light the wick with a long match.
"""


def test_each_kind_can_be_asked_for(page, server):
    kinds = server.call("GET", "/api/info").json["types"]
    assert kinds == ["question", "gap", "truefalse", "term", "matching", "ordering"]
    for kind in kinds:
        page.click("#new-quiz")
        page.wait_for_selector("#example")
        expect(page.locator("#kinds :checked")).to_have_value("mixed")
        page.check(f"#kinds [value={kind}]")
        generate(page, LESSON)
        assert {record["type"] for record in records(page)} == {kind}


def test_each_kind_is_edited(tower):
    field(tower, "Question 2").fill("No gap here.")
    expect(card(tower, 2)).to_contain_text("until it has one gap")
    field(tower, "Question 2").fill("They saved ___.")
    card(tower, 3).locator("summary").click()
    card(tower, 3).locator(".add-accepted").click()
    tower.keyboard.type("in the war")
    card(tower, 5).get_by_label("True", exact=True).check()
    card(tower, 7).locator(".drop").first.click()
    card(tower, 7).locator(".add-parts").click()
    tower.keyboard.type("The council")
    tower.keyboard.press("Tab")
    tower.keyboard.type("sold a cottage")
    card(tower, 8).locator(".raise").last.click()
    _, gap, question, _, truth, _, matching, ordering = records(tower)
    assert (gap["question"], truth["answer"]) == ("They saved _____.", "True")
    assert question["accepted"] == ["in 1940", "1940", "in the war"]
    pairs = [*PAIRS[1:], ("The council", "sold a cottage")]
    assert [(part["text"], part["match"]) for part in matching["parts"]] == pairs
    assert matching["answer"] == "; ".join(" – ".join(pair) for pair in pairs)
    lettered = dict(line.split(") ") for line in ordering["question"].splitlines()[1:])
    assert [lettered[letter] for letter in ordering["answer"].split(", ")] == [STEPS[0], STEPS[2], STEPS[1]]


def test_an_item_is_switched_to_each_other_kind_about_the_same_sentence(tower):
    for kind in ("gap", "truefalse", "question", "term"):
        field(tower, "Kind of question 1").select_option(kind)
        finished(tower)
        if not questions(tower)[0]:
            expect(card(tower, 1)).to_contain_text("until it has a question")
            field(tower, "Question 1").fill("Which?")
        record = records(tower)[0]
        assert (record["type"], record["sentence"].lstrip("🗼 ")) == (kind, SENTENCES[0])
        assert ("_____" in record["question"]) == (kind == "gap")
    assert questions(tower)[1:] == QUESTIONS[1:]
    assert card(tower, 7).locator("select").count() == 0


def test_a_switch_keeps_the_teachers_answer_and_options(tower):
    field(tower, "A wrong answer to question 1").first.fill("long ago")
    field(tower, "Kind of question 1").select_option("gap")
    finished(tower)
    record = records(tower)[0]
    assert (record["question"], record["distractors"][0]) == ("Margaret Dunn designed the tower _____.", "long ago")


def test_another_like_this_goes_through_the_reserve_without_repeats(page):
    open_quiz(page, items=ITEMS[:2])
    seen = [QUESTIONS[1]]
    for _ in range(3):
        field(page, "Swap question 2 for another like this").click()
        finished(page)
        first, second = records(page)
        assert (first["question"], second["type"]) == (QUESTIONS[0], "gap")
        assert second["question"] not in seen
        assert second["sentence"] != first["sentence"]
        seen.append(second["question"])
    page.select_option("#new-kind", "gap")
    page.click("#more")
    finished(page)
    assert len(questions(page)) > 2
    assert not set(questions(page)[2:]) & set(seen)


def test_an_empty_reserve_changes_nothing(page):
    open_quiz(page, passage="Goats!", items=[{"question": "What?", "answer": "Goats", "sentence": "Goats!"}])
    page.click(".another")
    expect(page.locator("#news")).to_contain_text("Nothing more")
    assert questions(page) == ["What?"]


def test_a_doubtful_item_says_so_until_it_is_approved(tower):
    expect(tower.locator(".flag")).to_have_count(1)
    expect(card(tower, 4)).to_contain_text("Doubtful")
    tower.get_by_role("button", name="Looks right").click()
    expect(tower.locator(".flag")).to_have_count(0)


def test_a_changed_answer_takes_its_highlight_along_and_flags_its_options(tower):
    answer, current = field(tower, "Answer to question 1"), tower.locator("#passage mark.current")
    answer.fill("the tower")
    expect(current).to_have_text("the tower")
    expect(card(tower, 1)).to_contain_text("made for the earlier answer")
    answer.fill("a zebra")
    expect(current).to_have_count(0)
    expect(card(tower, 1)).to_contain_text("not in the text")
    answer.fill("in 1971")
    tower.get_by_role("button", name="New wrong answers").click()
    expect(card(tower, 1).locator(".flag")).to_have_count(0)
    record = records(tower)[0]
    assert (record["sentence"], record["accepted"]) == (SENTENCES[-1], ["in 1971"])
    assert PASSAGE[record["answer_start"] : record["answer_end"]] == "in 1971"
    assert len(record["distractors"]) == 3
    assert record["distractors"] != ITEMS[0]["distractors"]
