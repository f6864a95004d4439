"""The keyboard alone, a screen reader, a phone's width, and right-to-left text."""

from pathlib import Path

import pytest

from quinductor_core.packs.words import words_of
from quinductor_core.plugins import registry
from web.steps import TEXT, answers, drop, export, field, generate, questions, titles
from web.tower import QUESTIONS, open_file, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


CODES = [pack.code for pack in registry().languages()]
BOOK = "".join(f"# Chapter {number}\n\n{'Bo sold goats. ' * 600}\n\n" for number in (1, 2)).encode()
needs_arabic = pytest.mark.skipif("ar" not in CODES, reason="needs the Arabic pack")


def tab_to(page, target, key="Enter"):
    target = target.element_handle()
    for _ in range(200):
        if target.evaluate("element => element === document.activeElement"):
            return key and page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def overflows(page):
    return page.evaluate(
        """() => [...document.querySelectorAll("html, header, main, .question-pane, dialog, dialog .content")]
            .some(box => box.scrollWidth > box.clientWidth)"""
    )


def covered_controls(page):
    """List the controls that have a notice over them, even when they are scrolled to."""
    return page.evaluate(
        """() => [...(document.querySelector("dialog") ?? document)
            .querySelectorAll("a, button, input, select, textarea")]
            .filter(control => control.checkVisibility() && !control.closest(".notices"))
            .filter(control => {
                control.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = control.getBoundingClientRect();
                return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".notices");
            })
            .map(control => control.outerHTML)"""
    )


def every_view(page):
    """Go through the views and the dialogs, and yield at each."""
    yield "text"
    open_quiz(page)
    page.locator(".answer textarea").first.fill("long" * 30)
    page.locator(".ticked").nth(1).uncheck()
    page.locator(".card summary").nth(2).click()
    drop(page, {"torn.docx": b"PK\x03\x04 torn"})
    yield "questions"
    page.click("#export")
    yield "export"
    page.keyboard.press("Escape")
    if page.is_visible(".tabs"):
        page.click(".tabs [value=text]")
        yield "passage"
    page.fill("#phrase", "1971")
    page.click("#ask-button")
    page.wait_for_selector("#ask-dialog")
    yield "asking"
    open_file(page, "book.md", BOOK)
    page.wait_for_selector("#parts-dialog")
    yield "chapters"
    page.keyboard.press("Escape")
    page.click("#try")
    yield "practice"
    page.fill("[name=q1]", "wrong")
    page.click("#check")
    yield "marks"
    titles(page)
    page.click(".duplicate")
    page.locator(".delete").first.click()
    page.click("#bin summary")
    yield "library"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious(page, scheme, width):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python").Axe()
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate(axe.axe_script)
    found = [
        (view, one["id"], [node["html"] for node in one["nodes"]])
        for view in every_view(page)
        for one in page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
        if one["impact"] in ("serious", "critical")
    ]
    assert found == []


@pytest.mark.parametrize("code", [code for code in ("de", "ar") if code in CODES])
def test_a_phones_width_holds_every_view(page, code):
    page.set_viewport_size({"width": 320, "height": 640})
    page.select_option("#speech", code)
    expect(page.locator("html")).to_have_attribute("lang", code)
    for view in every_view(page):
        assert (view, overflows(page), covered_controls(page)) == (view, False, [])


def test_notices_neither_pile_up_nor_cover_a_control(tower):
    for number in (3, 2, 1):
        drop(tower, {f"torn{number}.docx": b"PK\x03\x04 torn"})
        field(tower, f"Remove question {number}").click()
    expect(tower.locator("#news")).to_have_text("Removed question 1.")
    assert "torn2" not in tower.text_content("#problem")
    main, foot = (tower.locator(part).bounding_box() for part in ("main", ".notices"))
    assert main["y"] + main["height"] <= foot["y"]
    assert covered_controls(tower) == []
    field(tower, "Close").click()
    for _ in range(3):
        tower.click("#undo")
    assert questions(tower) == QUESTIONS


def test_the_keyboard_alone(page):
    expect(page.locator("#draft")).to_be_focused()
    page.keyboard.insert_text(f"{TEXT} The council sold the cottage in 1971.")
    tab_to(page, page.locator("#generate"))
    expect(page.locator("#question-heading")).to_be_focused()
    made = questions(page)
    tab_to(page, field(page, "Include question 1"), "Space")
    tab_to(page, field(page, "Move question 1 down"))
    page.keyboard.press("Enter")
    assert questions(page)[:3] == [made[1], made[2], made[0]]
    tab_to(page, field(page, "Remove question 3"))
    expect(page.locator(".ticked:focus")).to_have_count(1)
    tab_to(page, page.locator("#phrase"), None)
    page.keyboard.type("eleven sailors\n")
    expect(page.locator("#offers button").first).to_be_focused()
    page.keyboard.press("Enter")
    assert "eleven sailors" in answers(page)
    tab_to(page, page.locator("#export"))
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert "eleven sailors" in started.value.path().read_text(encoding="utf-8")
    expect(page.locator("#export")).to_be_focused()
    tab_to(page, page.locator("#try"))
    tab_to(page, page.locator("#check"))
    expect(page.locator("#result")).to_be_focused()
    tab_to(page, page.locator("#library-link"))
    tab_to(page, page.locator("#quizzes a"))
    expect(page.locator("#question-heading")).to_be_focused()


@needs_arabic
def test_right_to_left(page):
    words = words_of("ar", "page")
    page.fill("#draft", words["example_text"])
    expect(page.locator("#draft")).to_have_css("direction", "rtl")
    generate(page, words["example_text"])
    first = field(page, "Question 1")
    first.fill("NASA _____ متى؟")
    for part in (page.locator("#passage"), first):
        expect(part).to_have_css("direction", "rtl")
        expect(part).to_have_attribute("lang", "ar")
    expect(page.locator("header")).to_have_css("direction", "ltr")

    page.select_option("#speech", label=words["language_name"])
    expect(page.locator("#export")).to_have_text(words["export"])
    page.reload()
    expect(page.locator("header")).to_have_css("direction", "rtl")
    Path("quiz.html").write_bytes(export(page, "practice")[1])
    page.goto(Path("quiz.html").resolve().as_uri())
    expect(page.locator("#check")).to_have_text(words["check"])
    expect(page.locator("#quiz fieldset").first).to_have_css("direction", "rtl")


@needs_arabic
def test_the_page_speaks_the_browsers_language(browser, server):
    tab = browser.new_page(locale="ar-EG")
    tab.goto(server.url)
    expect(tab.locator("h1")).to_have_text(words_of("ar", "page")["compose_heading"])
    tab.close()
