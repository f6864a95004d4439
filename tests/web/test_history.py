"""Undo and redo."""

from random import Random

import pytest

from web.steps import (
    TEXT,
    card,
    field,
    finished,
    generate,
    questions,
    retype,
    shown,
)
from web.tower import ITEMS, QUESTIONS

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


def test_the_keys_undo_the_last_change_and_no_other(tower):
    states = [shown(tower)]
    field(tower, "Remove question 2").click()
    states.append(shown(tower))
    for number in (1, 3):
        field(tower, f"Question {number}").click()
        tower.keyboard.insert_text(" Really")
        states.append(shown(tower))
    field(tower, "Question 4").click()
    for state in reversed(states[:-1]):
        tower.keyboard.press("Control+z")
        assert shown(tower) == state
    for state, keys in zip(states[1:], ["Control+Shift+z", "Control+y", "Control+Shift+z"], strict=True):
        tower.keyboard.press(keys)
        assert shown(tower) == state
    expect(tower.locator("#redo")).to_be_disabled()

    tower.locator("#phrase").press_sequentially("x")
    for _ in range(4):
        tower.keyboard.press("Control+z")
    assert (tower.input_value("#phrase"), shown(tower)) == ("", states[-1])


def test_a_run_of_typing_is_one_step_and_the_history_is_deep(tower):
    tower.evaluate("() => { Date.now = () => 0; }")
    field(tower, "Question 1").press_sequentially("Typed ")
    tower.click("#undo")
    assert questions(tower) == QUESTIONS
    press = "([id, times]) => Array.from({ length: times }, () => document.getElementById(id).click())"
    field(tower, "Remove question 1").click()
    tower.evaluate(press, ["multiple", 150])
    tower.reload()
    tower.wait_for_selector("#review")
    tower.evaluate(press, ["undo", 150])
    assert questions(tower) == QUESTIONS[1:]
    tower.click("#undo")
    assert questions(tower) == QUESTIONS


def test_making_the_questions_is_undone_and_redone(page):
    generate(page)
    made = shown(page)
    page.click("#undo")
    expect(page.locator("#draft")).to_have_value(TEXT)
    page.click("#redo")
    assert shown(page) == made


def edit_at_random(page, chance, mark):
    """Make one change, and give a text that the page must show after it."""
    count = page.locator(".card").count()
    own = card(page, chance.randint(1, count))
    deed = chance.choice(["type"] * 4 + ["tick", "move", "remove", "add", "write", "multiple", "text", "swap", "title"])
    if deed in ("type", "title"):
        box = chance.choice(own.locator("textarea:visible").all()) if deed == "type" else page.locator("#title")
        box.fill(mark)
        box.blur()
        return mark
    if deed == "text":
        words = page.text_content("#passage").split(" ")
        words[chance.randrange(len(words))] = mark
        retype(page, " ".join(words))
        page.click("#back")
        return mark
    if deed == "write":
        page.select_option("#new-kind", chance.choice(ITEMS)["type"])
    pressed = {
        "tick": own.locator(".ticked"),
        "move": own.locator(":is(.up, .down):not([aria-disabled])"),
        "remove": own.locator(".remove") if count > 3 else page.locator("#write"),
        "add": page.locator(".foot > button:visible:not([aria-disabled])"),
        "swap": own.locator(".another"),
    }.get(deed, page.locator(f"#{deed}"))
    if pressed.count():
        pressed.first.click()
        finished(page)
    return ""


def test_a_random_sequence_of_edits_undos_and_reloads_loses_nothing(tower):
    chance, states, place = Random(19), [shown(tower)], 0
    order = "cards => cards.map(card => card.dataset.item)"
    for turn in range(50):
        deed = chance.choices(["edit", "undo", "redo", "reload"], [10, 5, 3, 2])[0]
        if deed == "edit":
            before = tower.locator(".card").evaluate_all(order)
            mark = edit_at_random(tower, chance, f"Mark🐑{turn}")
            now = shown(tower)
            assert mark in str(now)
            if now != states[place] or tower.locator(".card").evaluate_all(order) != before:
                states[place + 1 :] = [now]
                place += 1
        elif deed == "reload":
            tower.reload()
        else:
            place = max(0, place - 1) if deed == "undo" else min(len(states) - 1, place + 1)
            if chance.random() < 0.5:
                tower.click(f"#{deed}", force=True)
            else:
                tower.locator("#title").press("Control+z" if deed == "undo" else "Control+y")
        assert shown(tower) == states[place], f"turn {turn}: {deed}"
    tower.reload()
    assert shown(tower) == states[place]
    for button, expected in (("#redo", states[place + 1 :]), ("#undo", states[-2::-1])):
        for state in expected:
            tower.dispatch_event(button, "click")
            assert shown(tower) == state
        expect(tower.locator(button)).to_be_disabled()
