"""The teacher's path, in Chromium."""

import csv
import io
import re

import pytest

from quinductor_core.plugins import registry
from web.steps import (
    GREEK,
    MARKUP,
    TEXT,
    answers,
    drop,
    export,
    field,
    generate,
    highlights,
    questions,
    select,
    values,
    word_file,
)

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


def test_the_whole_path(page):
    page.click("#example")
    page.click("#generate")
    expect(page.locator("#text-language")).to_have_text("English")
    expect(page.locator("#title")).to_have_value("The Glass Orchard")
    made, rights = questions(page), answers(page)
    assert len(made) >= 5
    assert highlights(page) == rights

    page.check("#multiple")
    field(page, "Question 1").fill("Edited?")
    field(page, "Answer to question 1").fill("Right")
    first = page.locator(".card").first
    while first.locator(".wrongs button").count():
        first.locator(".wrongs button").first.click()
    for wrong in ("Wrong", "Worse"):
        first.locator(".add").click()
        page.keyboard.type(wrong)
    field(page, "Include question 2").uncheck()
    field(page, "Move question 3 up").click()
    field(page, "Remove question 4").click()
    order = ["Edited?", made[2], made[1], *made[4:]]
    assert questions(page) == order

    page.reload()
    expect(page.locator("#tally")).to_have_text(f"{len(order) - 1} of {len(order)} in the quiz")
    assert questions(page) == order

    page.click("#try")
    assert sorted(values(page, "[name=q0]")) == ["Right", "Worse", "Wrong"]
    page.check("[name=q0][value=Right]")
    page.click("#check")
    expect(page.locator("#result")).to_have_text(f"1 of {len(order) - 1} right")
    page.keyboard.press("Escape")

    name, content = export(page, "csv")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert name == "The Glass Orchard.csv"
    assert [row["question"] for row in rows] == ["Edited?", made[2], *made[4:]]
    assert {"Right", "Wrong", "Worse"} <= set(rows[0].values())


def test_every_format_is_exported(page):
    generate(page)
    for name in ("csv", "gift", "moodle", "qti", "anki", "html"):
        exporter = registry().exporters()[name]
        file, content = export(page, name)
        assert file == f"Quiz{exporter.extensions[0]}"
        assert content.startswith(b"PK") or questions(page)[0].encode() in content


def test_open_answers_are_marked_without_regard_to_case_and_stops(page):
    generate(page)
    rights = answers(page)
    page.click("#try")
    page.keyboard.type(f"{rights[0].upper()}.\nno idea")
    page.click("#check")
    verdicts = page.locator(".verdict").all_text_contents()
    assert verdicts[:3] == ["✓ Right", f"✗ Expected: {rights[1]}", f"Not answered. Expected: {rights[2]}"]
    page.click("#again")
    assert set(values(page, "#quiz input")) == {""}


def test_a_selected_phrase_gets_a_question_and_offsets_outlast_emoji(page):
    generate(page, f"🐑🐑🐑 𝔸\n\n{TEXT} Storms destroyed the wall in 1862.")
    assert highlights(page) == answers(page)
    select(page, "1862")
    page.click("#ask-button")
    page.locator("#offers button").first.click()
    added = questions(page).index("When did storms destroy the wall?")
    assert re.fullmatch("(in )?1862", page.locator("#passage mark.current").text_content())
    expect(field(page, f"Include question {added + 1}")).to_be_focused()


def test_ones_own_question_where_no_template_fits(page):
    generate(page)
    page.fill("#phrase", "a zebra")
    page.click("#ask-button")
    expect(page.locator("#problem")).to_contain_text("not in the text")
    page.fill("#phrase", "RESCUED")
    page.click("#ask-button")
    expect(page.locator("#ask-note")).to_contain_text("Write your own")
    expect(page.locator("#ask-context")).to_have_text("The keepers rescued eleven sailors in 1903.")
    page.keyboard.type("Which word means saved?\n")
    assert (questions(page)[-1], answers(page)[-1]) == ("Which word means saved?", "rescued")
    assert "rescued" in highlights(page)


def test_a_highlight_leads_to_its_card_and_cards_are_dragged(page):
    generate(page)
    made = questions(page)
    page.locator("#passage mark").nth(1).click()
    expect(page.locator(".card.current .number")).to_have_text("2")
    page.locator(".number").last.drag_to(page.locator(".card").first)
    assert questions(page) == [made[-1], *made[:-1]]


def test_a_file_is_dropped_or_opened(page):
    drop(page, "tower.docx", word_file(*TEXT.split("\n\n")))
    expect(page.locator("#draft")).to_have_value(TEXT)
    page.set_input_files("#file", {"name": "b.md", "mimeType": "text/plain", "buffer": b"Bo sold **goats**.\r\n"})
    expect(page.locator("#draft")).to_have_value("Bo sold goats.")
    page.get_by_role("button", name="Undo").click()
    drop(page, "torn.docx", b"PK\x03\x04 torn")
    expect(page.locator("#problem")).to_contain_text("torn.docx")
    expect(page.locator("#draft")).to_have_value(TEXT)


def test_a_pdf_arrives_with_its_lines_joined(page):
    printed = page.context.new_page()
    printed.set_content("".join(f'<p style="width: 17em">{paragraph}</p>' for paragraph in TEXT.split("\n\n")))
    drop(page, "tower.pdf", printed.pdf())
    expect(page.locator("#draft")).to_have_value(TEXT)


def test_markup_stays_text(page):
    for content in (b"\x00\x01\x02" * 50, b"Bo sold goats."):
        drop(page, f"{MARKUP}.txt", content)
        expect(page.locator("#problem" if content[0] == 0 else "#news")).to_contain_text(MARKUP)
    generate(page, f"{TEXT}\n\n{MARKUP}")
    page.fill("#title", MARKUP)
    field(page, "Question 1").fill(MARKUP)
    page.fill("#phrase", MARKUP)
    page.click("#ask-button")
    page.fill("#own-question", MARKUP)
    page.keyboard.press("Enter")
    page.reload()
    page.click("#try")
    page.click("#check")
    for place in ("#passage", "#quiz-heading", "#quiz-items", ".card:last-child .context"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert page.locator("b, img[src=x]").count() == 0


def test_what_cannot_be_done_is_explained(page):
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("no text yet")
    page.fill("#draft", GREEK)
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("looks like 'el'")
    page.select_option("#language", "en")
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("was read as English")
    page.get_by_role("button", name="Close").click()
    generate(page, "Goats!")
    expect(page.locator("#none")).to_be_visible()
    expect(page.locator("#export")).to_be_disabled()


def test_long_work_can_be_cancelled(page):
    page.route("**/api/generate", lambda _: None)
    page.click("#example")
    page.click("#generate")
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".notices")).to_have_text("")
    expect(page.locator("#compose")).to_be_visible()


def test_a_stopped_server_is_explained_and_nothing_is_lost(page, own_server):
    page.goto(own_server.url)
    page.fill("#draft", TEXT)
    own_server.stop()
    page.click("#generate")
    expect(page.locator("#problem")).to_contain_text("does not answer")
    expect(page.locator("#draft")).to_have_value(TEXT)
