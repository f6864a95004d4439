"""A teacher's work is not lost."""

import json

import pytest

from web.steps import TEXT, answers, field, generate, highlights, questions

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect

FORMAT_1 = {
    "format": 1, "view": "review", "draft": "Bo sold goats.", "chosenLanguage": "", "count": "10",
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


def stored(page):
    return page.evaluate("() => localStorage.quinductor")


def reload_with(page, content):
    page.evaluate("content => localStorage.quinductor = content", content)
    page.reload()


def test_generating_again_keeps_edits_and_follows_the_text(page):
    generate(page)
    made, rights = questions(page), answers(page)
    field(page, "Question 1").fill("Edited?")
    field(page, "Include question 2").uncheck()
    field(page, "Remove question 3").click()
    generate(page, f"Storms destroyed the wall in 1864.\n\n{TEXT}")
    expect(page.locator("#news")).to_contain_text("the 2 that you changed")
    now = questions(page)
    assert now[:2] == ["Edited?", made[1]]
    assert not {made[0], made[2]} & set(now)
    assert any("1864" in question + answer for question, answer in zip(now, answers(page), strict=True))
    expect(field(page, "Include question 2")).not_to_be_checked()
    field(page, "Question 1").focus()
    assert page.locator("#passage mark.current").text_content() == rights[0]


def test_an_edited_question_outlasts_its_sentence_with_a_flag(page):
    generate(page)
    field(page, "Question 1").fill("Edited?")
    before = questions(page)
    generate(page, "Storms destroyed the first wall in 1864, and the workers rebuilt it during the following summer.")
    assert set(questions(page)) & set(before) == {"Edited?"}
    expect(page.locator(".card").first).to_contain_text("no longer in the text")
    assert highlights(page) == answers(page)[1:]
    page.get_by_role("button", name="Undo").click()
    assert (questions(page), page.text_content("#passage")) == (before, TEXT)


def test_removing_and_clearing_can_be_undone(page):
    generate(page)
    made = questions(page)
    page.on("dialog", lambda dialog: dialog.accept())
    for button, left in ((field(page, "Remove question 1"), made[1:]), (page.locator("#new-quiz"), [])):
        button.click()
        assert questions(page) == left
        page.get_by_role("button", name="Undo").click()
        assert questions(page) == made


def test_a_draft_survives_a_reload_and_reaches_another_tab(page):
    page.fill("#draft", TEXT)
    page.reload()
    expect(page.locator("#draft")).to_have_value(TEXT)
    other = page.context.new_page()
    other.goto(page.url)
    generate(other)
    field(other, "Question 1").fill("From the other tab?")
    expect(field(page, "Question 1")).to_have_value("From the other tab?")


def test_format_1_opens(page):
    reload_with(page, json.dumps(FORMAT_1))
    expect(field(page, "A wrong answer to question 1")).to_have_value("Al")
    assert highlights(page) == ["Bo"]
    page.fill("#title", "Goats")
    assert json.loads(stored(page)) == FORMAT_1 | {"title": "Goats"}


@pytest.mark.parametrize(
    "content", [json.dumps(FORMAT_1 | {"format": 2}), json.dumps(FORMAT_1 | {"questions": [None]}), "{torn"]
)
def test_what_it_cannot_read_is_not_written_over(page, content):
    reload_with(page, content)
    page.fill("#draft", TEXT)
    assert stored(page) == content
    page.get_by_role("button", name="Discard it").click()
    assert json.loads(stored(page))["draft"] == TEXT


def test_full_storage_is_told(page):
    page.evaluate(
        """() => {
            for (let size = 1 << 23, key = 0; size; key++) {
                try { localStorage[key] = "x".repeat(size); } catch { size >>= 1; }
            }
        }"""
    )
    page.fill("#draft", TEXT)
    expect(page.locator("#problem")).to_contain_text("a reload would lose your work")
    page.click("#generate")
    expect(field(page, "Question 1")).to_be_visible()
