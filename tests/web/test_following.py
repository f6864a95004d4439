"""A quiz follows its text, and generating again loses nothing."""

import pytest

from web.steps import (
    TEXT,
    card,
    field,
    generate,
    highlights,
    questions,
    records,
    retype,
    shown,
    titles,
)
from web.tower import ITEMS, PASSAGE, QUESTIONS, SENTENCES, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


ADDED = "Storms destroyed the first pier in 1864."


def test_an_edit_of_the_text_is_applied_and_the_key_follows(tower):
    edited = PASSAGE.replace("designed the tower", "drew the tall tower").replace("1940", "1941")
    retype(tower, f"{ADDED} {edited.replace(SENTENCES[5], '')}")
    tower.click("#back")
    expect(tower.locator("#passage")).to_contain_text(ADDED)
    text, made = tower.text_content("#passage"), records(tower)
    assert made[0]["sentence"] == "🗼 Margaret Dunn drew the tall tower in 1862."
    assert (made[2]["answer"], made[2]["accepted"]) == ("in 1941", ["in 1941"])
    assert [text[one["answer_start"] : one["answer_end"]] for one in made[:4]] == [one["answer"] for one in made[:4]]
    for number in (1, 3):
        expect(card(tower, number)).to_contain_text("sentence has changed")
    expect(card(tower, 2).locator(".flag")).to_have_count(0)
    expect(card(tower, 6)).to_contain_text("no longer in the text")

    retype(tower, f"{SENTENCES[5]} {text}")
    tower.go_back()
    expect(card(tower, 6).locator(".flag")).to_have_count(0)
    assert highlights(tower)[0] == "beacon"


def test_a_like_sentence_does_not_stand_in_for_a_deleted_one(page):
    twin = "Margaret Dunn designed the bridge in 1862."
    open_quiz(page, passage=f"{PASSAGE} {twin}", items=ITEMS[:1])
    retype(page, f"{PASSAGE.replace(SENTENCES[0], '')} {twin}")
    page.click("#back")
    expect(card(page, 1)).to_contain_text("no longer in the text")


def test_the_keys_sentence_can_be_edited(tower):
    card(tower, 1).locator("summary").click()
    field(tower, "The key’s sentence for question 1").fill("See the first line.")
    assert records(tower)[0]["sentence"] == "See the first line."


@pytest.mark.parametrize("leave_out", ["Remove question 1", "Include question 1"])
def test_what_was_left_out_stays_away_after_its_sentence_is_edited(page, leave_out):
    page.select_option("#count", "")
    page.check("#kinds [value=question]")
    generate(page)
    first = records(page)[0]
    field(page, leave_out).click()
    edited = f"{first['sentence'][:-1]} without any help."
    generate(page, f"{ADDED} {TEXT.replace(first['sentence'], edited)}")
    now = records(page)
    assert any(record["sentence"] == ADDED for record in now)
    assert first["answer"] not in [record["answer"] for record in now if record["sentence"] == edited]
    assert first["sentence"] not in [record["sentence"] for record in now]
    if leave_out.startswith("Include"):
        expect(field(page, leave_out)).not_to_be_checked()
        assert field(page, "The key’s sentence for question 1").input_value() == edited


def test_generating_again_keeps_what_was_accepted_and_fills_the_quiz_up(page):
    open_quiz(page, items=ITEMS[:6])
    before = shown(page)["cards"]
    generate(page, f"{ADDED} {PASSAGE}")
    assert shown(page)["cards"][:6] == before
    assert 6 < len(questions(page)) <= 10
    assert {record["sentence"] for record in records(page)[6:]}.isdisjoint(SENTENCES[:6])

    before = shown(page)
    page.click("#edit-text")
    page.select_option("#count", "5")
    page.click("#generate")
    expect(page.locator("#news")).to_contain_text("The quiz is full")
    assert shown(page) == before


def test_an_empty_result_takes_nothing_away(tower):
    before = shown(tower)
    tower.click("#edit-text")
    tower.check("#kinds [value=term]")
    tower.click("#generate")
    expect(tower.locator("#news")).to_contain_text("Nothing more")
    assert shown(tower) == before


def test_another_text_in_the_box_becomes_another_quiz(tower):
    before, address = shown(tower), tower.url
    generate(tower, f"The pier\n\n{ADDED} The workers rebuilt it during the following summer.")
    assert not set(questions(tower)) & set(QUESTIONS)
    assert titles(tower) == ["The pier", "The tower"]
    tower.goto(address)
    assert shown(tower) == before
