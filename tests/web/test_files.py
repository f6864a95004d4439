"""Files, long documents and long work."""

import json
from threading import Event

import pytest

from quinductor_core.parsing.text_parser import BATCH_SENTENCES, TextParser
from quinductor_core.web import limits
from web.steps import (
    TEXT,
    answers,
    drop,
    generate,
    questions,
    shown,
    titles,
    word_file,
)
from web.tower import QUIZ, open_file

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


def chapter(number):
    return f"Chapter {number}", f"The 🐐 of farm {number} ate the hay. " * 2000


BOOK = "".join("# {}\n\n{}\n\n".format(*chapter(number)) for number in range(1, 6))


def printed(page, html):
    tab = page.context.new_page()
    tab.set_content(html)
    return tab.pdf()


def test_a_file_fills_an_empty_quiz_and_else_starts_another(page):
    drop(page, {"tower.docx": word_file(*TEXT.split("\n\n"))})
    expect(page.locator("#draft")).to_have_value(TEXT)
    open_file(page, "b.md", b"Bo sold **goats**.\r\n")
    expect(page.locator("#draft")).to_have_value("Bo sold goats.")
    page.go_back()
    expect(page.locator("#draft")).to_have_value(TEXT)


def test_of_three_files_two_are_read_and_the_bad_one_is_named(page):
    drop(page, {"a.txt": b"Bo sold goats.", "torn.docx": b"PK\x03\x04 torn", "c.md": b"Al *came*."})
    expect(page.locator("#draft")).to_have_value("Bo sold goats.\n\nAl came.")
    expect(page.locator("#news")).to_have_text("Read a.txt, c.md.")
    expect(page.locator("#problem")).to_contain_text("torn.docx was not read")


def test_a_file_that_cannot_be_used_changes_nothing(tower):
    before = shown(tower)
    for name, content, message in (
        ("scan.pdf", printed(tower, '<div style="height: 9cm; border: 1cm solid"></div>'), "OCR"),
        ("huge.txt", b"word " * (limits.FILE_CHARACTERS // 4), "2,000,000 characters"),
        ("torn.quiz", json.dumps(QUIZ).encode()[:200], "damaged"),
        ("later.quiz", json.dumps(QUIZ | {"format": 2}).encode(), "Upgrade"),
    ):
        open_file(tower, name, content)
        expect(tower.locator("#problem")).to_contain_text(f"{name} was not read")
        expect(tower.locator("#problem")).to_contain_text(message)
    open_file(tower, "book.md", BOOK.encode())
    expect(tower.locator("#parts-dialog")).to_contain_text("a quiz takes at most 200,000")
    expect(tower.locator("#use")).to_be_disabled()
    tower.keyboard.press("Escape")
    assert (shown(tower), titles(tower)) == (before, ["The tower"])


def test_chapters_are_chosen(page):
    open_file(page, "book.md", BOOK.encode())
    for number in (2, 4):
        page.get_by_label(f"Chapter {number}").check()
    page.click("#use")
    assert page.input_value("#draft").split() == " ".join([*chapter(2), *chapter(4)]).split()


def test_a_pasted_text_past_the_limit_is_offered_in_parts(page):
    text = "".join(f"Farmer {number} sold the goats. " for number in range(8000))
    page.fill("#draft", text)
    page.click("#generate")
    page.locator("#sections input").nth(1).check()
    page.click("#use")
    part = page.input_value("#draft")
    assert (part in text, part[:7], part[-6:], 10_000 < len(part) < 30_000) == (True, "Farmer ", "goats.", True)
    page.click("#undo")
    assert page.input_value("#draft") == text


def test_pages_are_chosen_and_their_lines_are_joined(page):
    animals = ["goats", "sheep", "horses", "cows", "geese", "hens", "pigs", "ducks"]
    pages = [" ".join(f"The {name} ate {count} apples in the yard." for count in range(70)) for name in animals]
    open_file(page, "farm.pdf", printed(page, "".join(f'<p style="break-after: page">{one}</p>' for one in pages)))
    page.fill("#from_page", "3")
    page.fill("#to_page", "4")
    page.click("#use")
    assert page.input_value("#draft").replace("\n\n", " ") == " ".join(pages[2:4])


def test_long_work_shows_its_progress_and_is_cancelled(page, monkeypatch):
    cancelled, batches, parse = Event(), [], TextParser._parse

    def held(text_parser, sentences):
        batches.append(len(sentences))
        assert len(batches) == 1 or cancelled.wait(60)
        return parse(text_parser, sentences)

    monkeypatch.setattr(TextParser, "_parse", held)
    text = "The farmer sold goats. " * 4 * BATCH_SENTENCES
    page.fill("#draft", text)
    page.click("#generate")
    expect(page.locator("progress")).to_have_js_property("value", 0.25)
    with page.expect_event("requestfailed"):
        page.click("#cancel")
    expect(page.locator("#news")).to_be_empty()
    expect(page.locator("#draft")).to_have_value(text)
    cancelled.set()
    generate(page, "The baker sold a shop in 1921.")
    assert not any("goats" in text for text in questions(page) + answers(page))
