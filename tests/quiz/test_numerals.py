"""Distractors for numbers that are written as words."""

import pytest

from quinductor_core.items.distractors import numerals


@pytest.mark.parametrize(
    ("language", "text", "answer", "allowed"),
    [
        (
            "en",
            "The keepers rescued eleven sailors.",
            "eleven",
            "five six seven eight nine ten twelve thirteen fourteen fifteen seventeen",
        ),
        ("en", "Three keepers lived there.", "Three", "Two Four Five Six"),
        ("sv", "Fyrvaktarna räddade elva sjömän.", "elva", "fem sju åtta nio tio tolv tretton fjorton femton sjutton"),
    ],
)
def test_a_short_text_needs_no_other_numerals(wrong, language, text, answer, allowed):
    for seed in range(5):
        found = wrong(text, "?", answer, 3, language, seed)
        assert len(found) == 3
        assert found <= set(allowed.split())


def test_an_amount_stays_as_round(wrong):
    found = wrong("The lamp burned for twenty years.", "How long did the lamp burn?", "for twenty years")
    assert {"for ten years", "for fifteen years", "for thirty years"} <= found
    assert all(one.endswith(("ty years", "five years", " ten years", "fifteen years")) for one in found)


def test_a_numeral_that_could_have_another_gender_or_govern_another_case_is_not_offered(wrong):
    assert wrong("Осада длилась три года.", "Сколько длилась осада?", "три года", 1, "ru") == {"четыре года"}


def test_a_number_of_the_same_sentence_is_not_offered(wrong):
    found = wrong("Three keepers saved four sailors.", "How many keepers saved sailors?", "Three")
    assert "Five" in found
    assert "Four" not in found


def test_a_number_that_the_answer_does_not_turn_on_is_left_alone(wrong):
    found = wrong("The two countries signed a treaty.", "Who signed a treaty?", "The two countries")
    assert not any("countries" in one for one in found)


def test_a_language_without_numerals_takes_the_documents(wrong, monkeypatch):
    assert numerals._series("te") == []
    monkeypatch.setattr(numerals, "_series", lambda language: [])
    text = "The lamp burned for twenty years. Three keepers came. They saved eleven sailors and one dog."
    assert wrong(text, "How long did the lamp burn?", "for twenty years", 2) == {"for three years", "for eleven years"}


def test_only_a_packs_own_runs_limit_its_amounts(wrong):
    assert "5 vuotta" in wrong("Sota kesti 3 vuotta.", "Kauanko sota kesti?", "3 vuotta", language="fi")


def test_a_pack_can_list_its_own_numerals(wrong):
    assert wrong("ఆమె రెండు పుస్తకాలు కొన్నది.", "?", "రెండు", 3, "te") == {"మూడు", "నాలుగు", "ఐదు"}
