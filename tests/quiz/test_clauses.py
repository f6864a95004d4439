"""Clauses as distractors, and the questions that are too open to get any."""

import pytest

SMOKE = "Beekeepers use smoke to calm the colony. It is cheap. "
WHY = "Why do beekeepers use smoke?", "to calm the colony"


def test_a_purpose_takes_other_purposes_and_what_people_do(wrong):
    text = f"{SMOKE}Bees fan their wings to cool the nest. A worker guards the entrance. The wax holds energy."
    assert wrong(text, *WHY) == {"to cool the nest", "to guard the entrance"}


@pytest.mark.parametrize("other", ["Workers guard it.", "Workers sleep.", "Farmers come to calm the colony quickly."])
def test_a_clause_that_points_elsewhere_says_little_or_says_the_same_is_not_offered(wrong, other):
    assert wrong(SMOKE + other, *WHY) == set()


def test_the_next_sentence_may_spell_out_a_general_answer(wrong):
    assert wrong("Beekeepers use smoke to calm the colony. Farmers burn wood to avoid stings.", *WHY) == set()


def test_a_reason_takes_undated_statements_in_its_tense(wrong):
    text = (
        "The keepers cleaned the lens because salt covered the glass. Storms damaged the roof. "
        "A ship struck the reef in 1903. The cottage holds a museum."
    )
    asked = "Why did the keepers clean the lens?", "because salt covered the glass"
    assert wrong(text, *asked) == {"because storms damaged the roof"}


def test_a_condition_takes_occasions_in_their_own_word_order(wrong):
    text = (
        "Du måste betala en avgift om du lånar en cykel. Det går fort. "
        "Personalen ringer när du inte hämtar dina böcker. Biblioteket säljer inte kaffe."
    )
    asked = "När måste du betala en avgift?", "om du lånar en cykel"
    assert wrong(text, *asked, language="sv") == {"om du inte hämtar dina böcker"}


def test_a_thing_gets_choices_in_an_event_but_not_in_a_general_statement(wrong):
    past = "The nurses checked the bandages. It rained. The porters moved the beds."
    present = "The nurses check the bandages. It rains. The porters move the beds."
    assert wrong(past, "What did the nurses check?", "the bandages") == {"the beds"}
    assert wrong(present, "What do the nurses check?", "the bandages") == set()


def test_the_people_that_a_text_is_about_may_include_the_others(wrong):
    text = "Teachers work in schools. It is hard. It pays well. Tutors help pupils at home. Nurses treat wounds."
    found = wrong(text, "Who helps pupils at home?", "Tutors")
    assert "Nurses" in found
    assert "Teachers" not in found
    assert (
        wrong(text.replace("in schools", "in large town schools"), "Who works in large town schools?", "Teachers")
        == set()
    )
