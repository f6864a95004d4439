"""Gaps, and the statements that they and true-or-false items are made of."""

import pytest

DUNN = "Margaret Dunn was an engineer from Glasgow. She designed the granite tower in 1862."


def filled(pairs):
    return {pair.question.replace("_____", pair.answer) for pair in pairs}


def test_a_gap_hides_a_whole_phrase_at_its_offsets(drafts):
    gaps = drafts("gap", DUNN)
    assert {"Margaret Dunn", "Glasgow", "the granite tower", "1862"} <= {pair.answer for pair in gaps}
    assert not {"Dunn", "Margaret", "She", "in"} & {pair.answer for pair in gaps}
    for pair in gaps:
        assert DUNN[pair.answer_start : pair.answer_end] == pair.answer
        assert (pair.type, pair.question.count("_____")) == ("gap", 1)


def test_a_statement_names_what_it_refers_to(drafts):
    [pair] = [pair for pair in drafts("gap", DUNN) if pair.answer == "1862"]
    assert pair.question == "Margaret Dunn designed the granite tower in _____."
    assert [(one.text, one.name) for one in pair.references] == [("She", "Margaret Dunn")]


@pytest.mark.parametrize(
    ("code", "text", "statement"),
    [
        ("en", "However, the keepers (all local men) rescued eleven sailors.", "The keepers rescued eleven sailors."),
        ("en", "But the storm destroyed the wooden pier.", "The storm destroyed the wooden pier."),
        ("de", "Außerdem bauten die Römer breite Straßen.", "Die Römer bauten breite Straßen."),
        ("sv", "Dessutom byggde romarna breda vägar.", "Romarna byggde breda vägar."),
        ("ja", "しかし、農民は山の上に城を建てた。", "農民は山の上に城を建てた。"),
    ],
)
def test_what_only_joins_a_sentence_to_the_text_is_dropped(drafts, code, text, statement):
    assert {one.casefold() for one in filled(drafts("gap", text, code))} == {statement.casefold()}


@pytest.mark.parametrize(
    "text",
    [
        "It destroyed the wooden pier in 1903.",
        "Did the storm destroy the wooden pier?",
        "The storm and the wooden pier",
        "Because the storm destroyed the wooden pier.",
        '"The storm destroyed the wooden pier. The keepers sold the old lamp."',
        "The storm destroyed the _____ pier in 1903.",
        "The old keeper wanted to buy.... SOMETHING!",
        "The storm destroyed the wooden pier and…",
    ],
)
def test_a_sentence_that_states_nothing_by_itself_gives_no_item(drafts, text):
    assert drafts("gap", text) == drafts("truefalse", text) == []


def test_a_name_brings_its_own_particle(drafts):
    statements = filled(drafts("gap", "민수는 작은 마을에서 태어났습니다. 그는 서울에서 수학을 공부했습니다.", "ko"))
    assert "민수는 서울에서 수학을 공부했습니다." in statements


def test_a_word_that_stands_twice_is_not_hidden(drafts):
    answers = {
        pair.answer
        for pair in drafts("gap", "Copper conducts heat, and copper resists salt water.")
        if "," in pair.question
    }
    assert "heat" in answers
    assert not answers & {"Copper", "copper"}


def test_a_dropped_subjects_name_stands_apart_from_its_auxiliary(drafts):
    text = "María Sánchez estudió pintura en Toledo. Ha pintado muchos retratos de la familia real."
    assert "María Sánchez ha pintado muchos retratos de la familia real." in filled(drafts("gap", text, "es"))
