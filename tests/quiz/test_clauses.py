"""Clauses as distractors."""

import pytest

from quinductor_core.items.distractors import search

SMOKE = "Beekeepers use smoke to calm the colony. It is cheap. "
WHY = "Why do beekeepers use smoke?", "to calm the colony"


@pytest.fixture
def whole_clauses(monkeypatch):
    """Leave out the slots inside a clause, where a listed word would be likelier to be good."""
    slots_of = search.slots_of
    monkeypatch.setattr(search, "slots_of", lambda *given: slots_of(*given)[:1])


def test_a_purpose_takes_other_purposes_and_what_people_do(wrong):
    text = f"{SMOKE}Bees fan their wings to cool the nest. A worker guards the entrance. The wax holds energy."
    assert wrong(text, *WHY, 3) >= {"to cool the nest", "to guard the entrance"}


@pytest.mark.parametrize("other", ["Workers guard it.", "Workers sleep.", "Farmers come to calm the colony quickly."])
def test_a_clause_that_points_elsewhere_says_little_or_says_the_same_is_not_offered(wrong, other):
    assert all(one.startswith("to calm the ") and "colony" not in one for one in wrong(SMOKE + other, *WHY))


def test_a_reason_takes_statements_with_their_pronouns_named(wrong, whole_clauses):
    text = (
        "The keepers cleaned the lens because salt covered the glass. It rained. Anna came home. She painted the door."
    )
    asked = "Why did the keepers clean the lens?", "because salt covered the glass"
    assert "because Anna painted the door" in wrong(text, *asked, 1) | wrong(text, *asked, 2)


def test_a_condition_takes_occasions_in_their_own_word_order(wrong, whole_clauses):
    text = (
        "Du måste betala en avgift om du lånar en cykel. Det går fort. "
        "Personalen ringer när du inte hämtar dina böcker. Biblioteket säljer inte kaffe."
    )
    found = wrong(text, "När måste du betala en avgift?", "om du lånar en cykel", 1, "sv")
    assert found == {"om du inte hämtar dina böcker"}


def test_a_main_clause_puts_its_verb_last_under_a_conjunction(wrong, whole_clauses):
    text = "Die Bauern flohen, weil der Fluss das Dorf bedrohte. Es war kalt. Der König erhöhte die Steuern."
    found = wrong(text, "Warum flohen die Bauern?", "weil der Fluss das Dorf bedrohte", 1, "de")
    assert found == {"weil der König die Steuern erhöhte"}
