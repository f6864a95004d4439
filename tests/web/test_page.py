"""The teacher's path, in Chromium."""

import csv
import io
import re

import pytest

from quinductor_core.plugins import registry
from web.steps import (
    GREEK,
    MARKUP,
    SWEDISH,
    answers,
    card,
    drop,
    export,
    field,
    generate,
    highlights,
    questions,
    records,
    select,
    titles,
)
from web.tower import ITEMS, QUESTIONS, SENTENCES, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


def test_the_whole_path(page):
    page.click("#example")
    with page.expect_response("**/page/items") as reply:
        page.click("#generate")
    expect(page.locator("#text-language")).to_have_text("English")
    expect(page.locator("#title")).to_have_value("The Glass Orchard")
    made, given = questions(page), reply.value.json()["pairs"]
    assert made == [pair["question"].partition("\n")[0] for pair in given]
    assert len(made) >= 5
    assert len({pair["type"] for pair in given}) > 1
    text = page.text_content("#passage")
    assert all(text[pair["answer_start"] : pair["answer_end"]] in "".join(highlights(page)) for pair in given)

    field(page, "Include question 2").uncheck()
    field(page, "Move question 3 up").click()
    field(page, "Remove question 4").click()
    page.click("#write")
    page.keyboard.type("Own?")
    page.keyboard.press("Tab")
    page.keyboard.type("Right")
    for wrong in ("Wrong", "Worse"):
        page.locator(".add-distractors").last.click()
        page.keyboard.type(wrong)
    order = [made[0], made[2], made[1], *made[4:], "Own?"]
    page.reload()
    expect(page.locator("#tally")).to_have_text(f"{len(order) - 1} of {len(order)} in the quiz")
    assert questions(page) == order

    name, content = export(page, "csv")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert name == "The Glass Orchard.csv"
    assert all(one in row["question"] for one, row in zip(order[:2] + order[3:], rows, strict=True))
    assert {"Right", "Wrong", "Worse"} <= set(rows[-1].values())
    page.uncheck("#multiple")
    assert not any(record["distractors"] for record in records(page))


def test_every_format_is_exported_and_its_notes_are_shown(tower, server):
    formats, noted = server.call("GET", "/api/info").json["formats"], 0
    for one in formats:
        tower.click("#export")
        assert "plugin" not in tower.text_content(f"#formats [value={one['name']}]")
        tower.keyboard.press("Escape")
        name, content = export(tower, one["name"])
        assert name == f"The tower{one['extension']}"
        assert content.startswith(b"PK") or QUESTIONS[0].encode() in content
        noted += tower.is_visible("#problem")
        if one["name"] == "html":
            assert SENTENCES[-1].encode() in content
    assert 0 < noted < len(formats)


def test_a_selected_phrase_gets_a_question_and_offsets_outlast_emoji(tower):
    select(tower, "1971")
    with tower.expect_response("**/page/items") as reply:
        tower.click("#ask-button")
    offered = reply.value.json()["pairs"][0]
    tower.locator("#offers button").first.click()
    assert questions(tower)[-1] == offered["question"]
    assert re.fullmatch("(in )?1971", tower.text_content("#passage mark.current"))
    expect(field(tower, "Include question 9")).to_be_focused()
    assert records(tower)[-1]["answer_start"] == offered["answer_start"]


def test_a_gap_or_ones_own_question_where_no_template_fits(tower):
    tower.fill("#phrase", "a zebra")
    tower.click("#ask-button")
    expect(tower.locator("#problem")).to_contain_text("not in the text")
    tower.fill("#phrase", "SOLD")
    tower.click("#ask-button")
    expect(tower.locator("#offers button").last).to_contain_text("The council _____ the cottage in 1971.")
    tower.fill("#own-question", "Which word means traded?")
    tower.keyboard.press("Enter")
    assert (questions(tower)[-1], answers(tower)[-1]) == ("Which word means traded?", "sold")
    assert "sold" in highlights(tower)


def test_a_straight_apostrophe_finds_a_curly_one(tower):
    tower.fill("#phrase", "the keeper's  daughter")
    tower.click("#ask-button")
    expect(tower.locator("#ask-context mark")).to_have_text("The keeper’s daughter")


def test_a_highlight_leads_to_its_card_and_cards_are_dragged(tower):
    tower.locator("#passage mark", has_text="in 1940").click()
    expect(tower.locator(".card.current .number")).to_have_text("3")
    card(tower, 2).locator(".number").drag_to(card(tower, 1))
    assert questions(tower) == [QUESTIONS[1], QUESTIONS[0], *QUESTIONS[2:]]


@pytest.mark.parametrize("width", [1280, 360])
def test_a_double_click_on_a_highlight_selects_that_word(tower, width):
    tower.set_viewport_size({"width": width, "height": 600})
    if tower.is_visible(".tabs"):
        tower.click(".tabs [value=text]")
    tower.locator("#passage mark", has_text="beacon").dblclick(position={"x": 15, "y": 10})
    # Timers fire in order, so this one follows any that the click has set.
    tower.evaluate("new Promise(done => setTimeout(done, 500))")
    expect(tower.locator("#phrase")).to_have_value("beacon")
    expect(tower.locator("#passage")).to_be_visible()
    assert tower.evaluate("getSelection().toString()").strip() == "beacon"


def test_a_double_click_on_the_bin_removes_one(page):
    open_quiz(page, items=ITEMS[1:3] * 2)
    field(page, "Remove question 1").dblclick()
    assert questions(page) == [QUESTIONS[2], *QUESTIONS[1:3]]


def test_markup_stays_text(page):
    for content in (b"\x00\x01\x02" * 50, b"Bo sold goats."):
        drop(page, {f"{MARKUP}.txt": content})
        expect(page.locator("#problem" if content[0] == 0 else "#news")).to_contain_text(MARKUP)
    marked = {"question": MARKUP, "answer": MARKUP, "sentence": MARKUP, "type": MARKUP}
    open_quiz(page, title=MARKUP, passage=MARKUP, items=[marked])
    expect(page.locator("#passage")).to_have_text(MARKUP)
    assert page.locator("b, img[src=x]").count() == 0
    page.click("#try")
    page.click("#check")
    for place in ("#quiz-text", "#quiz-heading", "legend", ".expected"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert page.locator("b, img[src=x]").count() == 0
    assert titles(page)[0] == MARKUP


def test_what_cannot_be_done_is_explained(page):
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("no text yet")
    page.fill("#draft", GREEK)
    page.select_option("#language", "en")
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("looks like Greek, but was read as English")
    page.click("#new-quiz")
    page.wait_for_selector("#example")
    generate(page, "Goats!")
    expect(page.locator("#none")).to_be_visible()
    expect(page.locator("#try")).to_be_disabled()


def test_a_language_with_no_pack_is_named_with_a_step_that_works(page, monkeypatch):
    page.fill("#draft", GREEK)
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text(re.compile(r"looks like Greek.*docs/new-language\.md"))
    assert not re.search("pip|'el'", page.text_content("#problem"))
    english = [registry().language("en")]
    monkeypatch.setattr(type(registry()), "languages", lambda _: english)
    page.fill("#draft", SWEDISH)
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("looks like Swedish")
    expect(page.locator("#problem code")).to_have_text("quinductor pack install sv")


def test_a_stopped_server_is_explained_and_the_quiz_can_still_be_saved(page, own_server):
    page.goto(own_server.url)
    page.wait_for_selector("#compose")
    open_quiz(page)
    own_server.stop()
    page.click("#more")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    assert len(records(page)) == len(ITEMS)
