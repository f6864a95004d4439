"""The clause method's questions, in English. Each pack's examples.toml has more."""

from functools import cache

import pytest

from quinductor_core import Document, Generator
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.pipeline import Pipeline


@cache
def pipeline():
    return Pipeline(*pack_and_settings("en"))


def everything(text):
    """Every pair that passes the checks, whatever its score."""
    document = pipeline().analyse(Document(text))
    pairs = (pipeline().writer.pair(document, *one) for one in pipeline().scored(document))
    return {(pair.question, pair.answer) for pair in pairs}


def test_a_claim_or_a_condition_is_not_asked_about_as_fact():
    for text in ["Critics denied that the mayor took the money.", "The town pays a fine if the mayor takes the money."]:
        assert not any(answer in ("the mayor", "the money") for _, answer in everything(text))


def test_half_of_a_range_is_no_answer():
    answers = {answer for _, answer in everything("The city served as the capital from 1785 until 1790.")}
    assert "the capital" in answers
    assert not answers & {"from 1785", "until 1790"}


@pytest.mark.parametrize("answer", ["1862", "in 1862", (33, 40)])
def test_answer_aware_use(answer):
    pairs = Generator("en").generate("Margaret Dunn designed the tower in 1862.", answer=answer)
    assert "When did Margaret Dunn design the tower?" in [pair.question for pair in pairs]
    assert {pair.answer for pair in pairs} == {"in 1862"}


def test_a_score_does_not_depend_on_other_documents():
    generator, text = Generator("en"), "The bishop praised Adeyemi in 1990."
    before = generator.generate(text, min_score=0)
    generator.generate("Okonkwo Adeyemi arrived in Lagos.")
    assert before
    assert generator.generate(text, min_score=0) == before


def test_selection_drops_repeats_and_give_aways():
    text = "Margaret Dunn designed the tower in 1862. The tower was designed by Margaret Dunn in 1862."
    assert len(everything(text)) > 4
    assert len(Generator("en").generate(text, min_score=0)) == 1


def test_selection_spreads_over_question_words_and_over_the_text():
    rows = [
        "Ann Bell|mill|1801",
        "Bob Cole|canal|1822",
        "Cy Dale|school|1843",
        "Di Earl|harbour|1864",
        "Ed Ford|dam|1885",
    ]
    text = " ".join("{} built the {} in {}.".format(*row.split("|")) for row in rows)
    pairs = Generator("en").generate(text, max_questions=4)
    assert len({pair.sentence for pair in pairs}) == 4
    assert len({pair.question.split()[0] for pair in pairs}) > 1


def test_a_description_keeps_its_name():
    pairs = everything("Two retired pilots, Ada Lind and Bo Moss, run the ferry.")
    assert ("Who runs the ferry?", "Two retired pilots, Ada Lind and Bo Moss") in pairs


def test_a_vague_answer_runs_on_to_its_examples():
    pairs = everything("Some northern towns, including Oban and Wick, built new harbours.")
    assert "Some northern towns, including Oban and Wick" in {answer for _, answer in pairs}


def test_a_word_loses_the_capital_that_only_its_place_gave_it():
    pairs = everything("Hungry Welsh farmers sold the horses in 1840.")
    assert ("When did hungry Welsh farmers sell the horses?", "in 1840") in pairs
