"""Taking a quiz: on the page, and from the one file that pupils get."""

import json
from pathlib import Path

import pytest

from quinductor_core import Pair, is_right
from web.steps import (
    MARKUP,
    export,
    field,
    values,
)
from web.tower import ITEMS, PAIRS, PASSAGE, QUIZ, SENTENCES, STEPS, open_quiz

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect


@pytest.fixture(params=["page", "file"])
def pupil(request, tower):
    if request.param == "page":
        tower.click("#try")
    else:
        Path("quiz.html").write_bytes(export(tower, "practice")[1])
        tower.context.set_offline(True)
        tower.goto(Path("quiz.html").resolve().as_uri())
    tower.wait_for_selector("#practice")
    return tower


def verdicts(page):
    page.click("#check")
    return [words[2:] for words in page.locator(".verdict").all_text_contents()]


def test_every_kind_is_practised(pupil):
    assert sorted(values(pupil, "[name=q0]")) == sorted(["in 1862", *ITEMS[0]["distractors"]])
    assert verdicts(pupil) == ["Not answered"] * 7 + ["Wrong"]
    pupil.click("#again")
    pupil.check("[name=q0][value='in 1862']")
    pupil.locator("[name=q1]").press_sequentially("ELEVEN sailors.\n1940\n2.5")
    pupil.check("[name=q4][value=False]")
    pupil.fill("[name=q5]", "beacon")
    for place, (_, match) in enumerate(PAIRS):
        pupil.locator("[name=q6]").nth(place).select_option(match)
    for place, step in enumerate(STEPS):
        while pupil.locator(".movable .fill").all_text_contents().index(step) > place:
            field(pupil, f"Move up: {step}").click()
    assert verdicts(pupil) == ["Right"] * 8
    expect(pupil.locator("#result")).to_have_text("8 of 8 right")


def test_a_wrong_reply_shows_its_sentence_and_can_be_claimed(pupil):
    pupil.fill("[name=q2]", "during the war")
    pupil.fill("[name=q3]", "25")
    pupil.check("[name=q4][value=True]")
    assert verdicts(pupil)[2:5] == ["Wrong"] * 3
    expect(pupil.get_by_role("button", name="I was right")).to_have_count(2)
    pupil.get_by_role("button", name="I was right").first.click()
    expect(pupil.locator("#result")).to_have_text("1 of 8 right")
    pupil.locator(".show").nth(3).click()
    expect(pupil.locator("#quiz-text mark")).to_have_text(SENTENCES[3])
    assert pupil.text_content("#quiz-text") == PASSAGE


def test_a_generated_question_is_marked_as_is_right_does(page, server):
    text = "The council opened the bridge in 1940."
    [made] = server.post("generate", text=text, language="en", answer="in 1940", max_questions=1).json["pairs"]
    replies = ["1940", "In 1940.", "١٩٤٠", "1941", "194", "in"]
    open_quiz(page, passage=text, items=[made] * len(replies))
    page.click("#try")
    page.locator("[name=q0]").press_sequentially("\n".join(replies))
    marks = [verdict == "Right" for verdict in verdicts(page)]
    assert marks == [is_right(Pair(**made), reply) for reply in replies] == [True] * 3 + [False] * 3


def test_the_command_line_writes_the_file_and_markup_stays_text(page, cli):
    awkward = f"</script><!-- {MARKUP}"
    quiz = QUIZ | {"title": awkward, "passage": awkward, "items": [{"question": awkward, "answer": awkward}]}
    Path("a.quiz").write_text(json.dumps(quiz), encoding="utf-8")
    assert cli("export", "a.quiz", "-o", "a.practice.html").status == 0
    page.goto(Path("a.practice.html").resolve().as_uri())
    for place in ("#quiz-text", "#quiz-heading", "legend"):
        expect(page.locator(place)).to_contain_text(awkward)
    assert (page.title(), page.locator("b, img").count()) == (awkward, 0)
