"""True and false statements."""

import pytest

from quinductor_core import is_right

DUNN = "Margaret Dunn was an engineer from Glasgow. She designed the granite tower in 1862."
KEEPERS = "Tom Reid carried the heavy stones. Ellen Ross polished the brass lamp. Tom Reid painted the door."


@pytest.fixture
def said(drafts):
    """Give the statements of a text that are true, or those that are false."""

    def make(truth, text, code="en"):
        pairs = drafts("truefalse", text, code)
        return {pair.question for pair in pairs if (pair.answer in ("True", "Richtig", "Sant")) == truth}

    return make


def test_a_true_statement_is_no_copy_and_a_false_one_differs_at_its_offsets(drafts):
    pairs = drafts("truefalse", DUNN)
    true, false = ([pair for pair in pairs if pair.answer == word] for word in ("True", "False"))
    assert "Margaret Dunn designed the granite tower in 1862." in {pair.question for pair in true}
    assert "Margaret Dunn was an engineer from Glasgow and designed the granite tower in 1862." in {
        pair.question for pair in true
    }
    assert not any(pair.question.rstrip(".") in DUNN for pair in pairs)
    assert "1862" in {DUNN[pair.answer_start : pair.answer_end] for pair in false}
    assert not any(DUNN[pair.answer_start : pair.answer_end] in pair.question for pair in false)


def test_a_supposition_is_neither_true_nor_false(drafts):
    assert drafts("truefalse", "The council would perhaps sell the tower in 1950.") == []


def test_the_answer_is_in_the_texts_language(generator):
    text = "Selma Lagerlöf föddes i Värmland år 1858. Hon fick Nobelpriset i litteratur år 1909."
    pairs = generator("sv").generate(text, types="truefalse", min_score=0)
    assert pairs
    assert {pair.answer for pair in pairs} <= {"Sant", "Falskt"}
    assert all(is_right(pair, pair.answer.lower()) for pair in pairs)


@pytest.mark.parametrize(
    ("code", "text", "point"),
    [
        ("en", "Margaret Dunn, a young engineer from Glasgow, built the tower.", "Margaret Dunn built the tower."),
        (
            "en",
            "Although the sea was rough, the keepers rescued eleven sailors.",
            "The keepers rescued eleven sailors.",
        ),
        ("en", "The keepers (all local men) rescued eleven sailors.", "The keepers rescued eleven sailors."),
        (
            "en",
            "In 1862, the town council built a tall stone tower.",
            "The town council built a tall stone tower.",
        ),
        ("en", "The council built a stone tower because ships sank.", "The council built a stone tower."),
        (
            "de",
            "Obwohl der Winter sehr kalt war, bauten die Römer breite Straßen.",
            "Die Römer bauten breite Straßen.",
        ),
    ],
)
def test_a_long_sentence_is_brought_to_its_point(said, code, text, point):
    assert point in said(True, text, code)


def test_a_place_is_never_dropped(said):
    assert said(True, "In Norway, the coastal towns build tall stone towers.") == set()


def test_an_end_of_a_range_is_not_swapped(said):
    assert not any("12 and 14" not in one for one in said(False, "The keepers rescued between 12 and 14 sailors."))


def test_a_condition_is_never_dropped(said):
    assert said(True, "If the winter is very cold, the keepers close the old harbour.") == set()


@pytest.mark.parametrize(
    "text",
    [
        "This tower cost the council 900 pounds in 1862.",
        "These young keepers rescued 11 sailors in 1903.",
        "The keepers sold it in 1960.",
        '"The tower cost 900 pounds," said the mayor.',
    ],
)
def test_what_leans_on_its_neighbours_is_neither_true_nor_false(drafts, text):
    assert drafts("truefalse", text) == []


def test_two_names_after_a_verb_are_not_moved_as_one(said):
    text = "Außerdem brachte Anna Peters Kühe zum Markt, obwohl der Winter sehr kalt war."
    assert not any(one.startswith("Anna Peters brachte") for truth in (True, False) for one in said(truth, text, "de"))


def test_a_deed_is_given_to_another_of_the_texts_people(drafts):
    [pair] = [one for one in drafts("truefalse", KEEPERS) if one.question == "Tom Reid polished the brass lamp."]
    assert (pair.answer, KEEPERS[pair.answer_start : pair.answer_end]) == ("False", "Ellen Ross")


@pytest.mark.parametrize("more", ["Tom Reid polished the brass lamp every week.", "Ellen Ross was Tom Reid."])
def test_a_deed_is_not_given_to_one_of_whom_it_may_be_true(said, more):
    assert "Tom Reid polished the brass lamp." not in said(False, f"{KEEPERS} {more}")


def test_a_swapped_subject_agrees_with_its_verb(said):
    text = "Long bones carry heavy loads. Flat bones protect the inner organs. A short bone gives firm support."
    false = said(False, text)
    assert "Flat bones carry heavy loads." in false
    assert not false & {"A short bone carry heavy loads.", "Long bones gives firm support."}


@pytest.mark.parametrize(
    ("code", "text", "false"),
    [
        ("en", "The pressure of the gas increases with heat.", "The pressure of the gas decreases with heat."),
        ("en", "The keepers left the island after the war.", "The keepers left the island before the war."),
        ("en", "The blue whale is not a fish.", "The blue whale is a fish."),
        ("sv", "Gasens tryck ökar med värmen.", "Gasens tryck minskar med värmen."),
    ],
)
def test_one_word_turns_a_claim_round(said, code, text, false):
    assert false in said(False, text, code)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The blue whale is not a fish but a mammal.", "is a fish"),
        ("Towns that increase their taxes attract few firms.", "decrease"),
    ],
)
def test_what_is_taken_for_granted_or_leans_on_a_denial_is_not_turned(said, text, word):
    assert not any(word in one for one in said(False, text))


def test_a_lower_bound_is_never_lowered(said):
    for count in (300, 500, 800):
        false = said(False, f"The keepers rescued more than {count} sailors.")
        assert all(int(word) >= count for one in false for word in one.split() if word.isdigit())
    assert false
