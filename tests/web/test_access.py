"""The keyboard alone, a phone's width, and right-to-left text."""

import pytest

from quinductor_core.plugins import registry
from web.steps import TEXT, answers, export, field, generate, highlights, questions

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect

ARABIC = "بنى المهندس الجسر في عام 1962. زار الطلاب المتحف في الصباح. كتب الشاعر قصيدة جميلة في القاهرة."


def tab_to(page, target, key="Enter"):
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return key and page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def overflows(page):
    return page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
            .some(box => box.scrollWidth > box.clientWidth)"""
    )


def test_the_keyboard_alone(page):
    tab_to(page, page.locator("#draft"), None)
    page.keyboard.insert_text(TEXT)
    tab_to(page, page.locator("#generate"))
    expect(page.locator("#question-heading")).to_be_focused()
    made = questions(page)
    tab_to(page, field(page, "Include question 1"), "Space")
    tab_to(page, field(page, "Move question 1 down"))
    page.keyboard.press("Enter")
    assert questions(page)[:3] == [made[1], made[2], made[0]]
    tab_to(page, page.locator("#phrase"), None)
    page.keyboard.type("eleven sailors\n")
    expect(page.locator("#offers button").first).to_be_focused()
    page.keyboard.press("Enter")
    assert "eleven sailors" in answers(page)
    tab_to(page, page.locator("#export"))
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    content = started.value.path().read_text(encoding="utf-8")
    assert made[1] in content
    expect(page.locator("#export")).to_be_focused()


def test_a_phones_width(page):
    page.set_viewport_size({"width": 320, "height": 640})
    assert not overflows(page)
    generate(page, f"{TEXT}\n\n{'long' * 40}")
    page.check("#multiple")
    field(page, "Question 1").fill("long" * 40)
    expect(page.locator(".card .context mark").first).to_be_visible()
    assert not overflows(page)
    for button in ("#try", "#export"):
        page.click(button)
        assert not overflows(page)
        page.keyboard.press("Escape")
    page.click(".tabs [data-tab=text]")
    expect(page.locator("#cards")).to_be_hidden()
    assert not overflows(page)
    page.locator("#passage mark").last.click()
    expect(page.locator(".card.current")).to_be_in_viewport()


def test_the_text_box_follows_its_content(page):
    page.fill("#draft", ARABIC)
    expect(page.locator("#draft")).to_have_css("direction", "rtl")


@pytest.mark.skipif("ar" not in [pack.code for pack in registry().languages()], reason="needs the Arabic pack")
def test_right_to_left(page):
    generate(page, ARABIC)
    assert highlights(page) == answers(page) != []
    field(page, "Question 1").fill("NASA متى؟")
    for part in (page.locator("#passage"), field(page, "Question 1")):
        expect(part).to_have_css("direction", "rtl")
        expect(part).to_have_attribute("lang", "ar")
    assert page.locator(".number").first.bounding_box()["x"] > field(page, "Question 1").bounding_box()["x"]
    assert b'dir="rtl"' in export(page, "html")[1]
    page.click("#try")
    expect(page.locator("#quiz fieldset").first).to_have_css("direction", "rtl")
