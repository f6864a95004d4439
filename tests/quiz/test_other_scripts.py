"""Distractors from given trees, where words have no spaces between them or digits are not Latin."""

import re
from dataclasses import replace

import pytest

from quinductor_core import Generator, Tree
from quinductor_core.items.choices import with_choices
from support import conllu


@pytest.fixture
def wrong(pair):
    def find(sentences, answer, count):
        text = "".join(map(conllu, sentences))
        analysis = Generator("en", method="paper", parser="conllu").analyse(text)
        start = Tree.from_conllu(text)[0].text.index(answer)
        asked = replace(pair("?", answer), answer_start=start, answer_end=start + len(answer))
        return set(with_choices(analysis, [asked], count + 1)[0].distractors)

    return find


def did(name, particle, thing, verb):
    return f"{name}/PROPN/5/nsubj +{particle}/ADP/1/case +{thing}/NOUN/5/obj +を/ADP/3/case +{verb}/VERB/0/root"


def test_options_leave_out_their_particle_if_the_answer_does(wrong):
    sentences = [
        did("田中", "が", "塔", "建てた"),
        did("山本", "は", "船", "買った"),
        did("佐藤", "が", "橋", "直した"),
    ]
    assert wrong(sentences, "田中", 2) == {"山本", "佐藤"}
    assert wrong(sentences, "塔", 2) == {"船", "橋"}
    assert wrong(sentences, "田中が", 2) == {"山本が", "佐藤が"}


def test_a_name_inside_a_longer_word_is_not_offered(wrong):
    sentences = [
        did("東京", "が", "塔", "建てた"),
        did("東京都", "は", "船", "買った"),
        did("大阪", "が", "橋", "直した"),
    ]
    assert wrong(sentences, "東京", 1) == {"大阪"}
    assert "東京都" not in wrong(sentences[:2], "東京", 1) | wrong(sentences, "東京", 2)


def test_a_year_is_varied_in_its_own_digits(wrong):
    found = wrong(["بني/VERB/0/root البرج/NOUN/1/nsubj في/ADP/4/case ١٨٦٢/NUM/1/obl"], "في ١٨٦٢", 3)
    assert len(found) == 3
    assert all(re.fullmatch("في ١٨[٠-٩]{2}", one) for one in found)


def test_a_phrase_that_runs_on_into_its_clause_is_not_offered(wrong):
    came = "جاء/VERB/0/root {}/NOUN/1/nsubj"
    asked = "طلب/VERB/0/root السلطان/NOUN/1/nsubj أن/ADP/4/case يملي/PROPN/2/appos"
    sentences = ["سافر/VERB/0/root الرحالة/NOUN/1/nsubj المغربي/ADJ/2/amod", asked, came.format("البحارة")]
    assert "السلطان أن يملي" not in wrong(sentences, "الرحالة المغربي", 1)
    assert wrong([sentences[0], asked], "الرحالة المغربي", 1) in ({"السلطان"}, {"السلطان المغربي"})
