"""The clause method's questions, from the shipped packs on model-written sentences."""

from functools import cache

import pytest

from quinductor_core import Generator
from quinductor_core.choosing import choose
from quinductor_core.pipeline import Pipeline
from quinductor_core.plugins import registry


@cache
def pipeline(code):
    if code not in [pack.code for pack in registry().languages()]:
        pytest.skip(f"needs the '{code}' pack")
    return Pipeline(*choose(code))


def everything(text, code="en"):
    """Every pair that passes the checks, whatever its score."""
    scored = pipeline(code).document(pipeline(code).analyser.parse(text))
    return {(pair.question, pair.answer) for pair in (pipeline(code).pair(*one) for one in scored)}


ENGLISH = """
Clara Webb composed the anthem.|Who composed the anthem?|Clara Webb
The kiln produces blue tiles.|What does the kiln produce?|blue tiles
In 1840, the potters moved to Leeds.|When did the potters move to Leeds?|In 1840
The potters have worked in London.|Where have the potters worked?|in London
The library owns 300 maps.|How many maps does the library own?|300
The strike continued for three months.|How long did the strike continue?|for three months
The organ cost $20,000.|How much did the organ cost?|$20,000
The port declined because the river dried up.|Why did the port decline?|because the river dried up
A glacier is a large mass of ice.|What is a glacier?|a large mass of ice
Clara Webb, a young composer, won the prize.|Who was Clara Webb?|a young composer
The anthem was composed by Clara Webb.|Who was the anthem composed by?|Clara Webb
Clara Webb left the choir and founded an orchestra.|What did Clara Webb found?|an orchestra
Clara Webb, who founded the choir, died young.|Who founded the choir?|Clara Webb
The firm gave up its licence in 1990.|When did the firm give up its licence?|in 1990
Members receive a discount if the shop makes a profit.|What do members receive if the shop makes a profit?|a discount
However, the abbey (now a ruin) also owned a mill.|What did the abbey own?|a mill
Deep roots protect the soil.|What protects the soil?|Deep roots
Earth tremors were recorded in 1990.|What was recorded in 1990?|Earth tremors
The men who built the dam received medals.|What did the men who built the dam receive?|medals
Okonkwo Adeyemi arrived. Later, the bishop praised Adeyemi.|Who did the bishop praise?|Adeyemi
"""
SWEDISH = """
Klara Ek skrev hymnen.|Vem skrev hymnen?|Klara Ek
År 1840 flyttade krukmakarna till Lund.|När flyttade krukmakarna till Lund?|År 1840
Biblioteket har ofta köpt gamla kartor.|Vad har biblioteket ofta köpt?|gamla kartor
Biblioteket äger 300 kartor.|Hur många kartor äger biblioteket?|300
Hamnen stängde eftersom älven torkade ut.|Varför stängde hamnen?|eftersom älven torkade ut
En glaciär är en stor ismassa.|Vad är en glaciär?|en stor ismassa
Veterinären arbetar med sjuka djur.|Vad arbetar veterinären med?|sjuka djur
Kommunen kommer att bygga en bro.|Vad kommer kommunen att bygga?|en bro
"""


@pytest.mark.parametrize(
    ("code", "row"),
    [(code, row) for code, rows in (("en", ENGLISH), ("sv", SWEDISH)) for row in rows.strip().split("\n")],
)
def test_kinds_of_question(code, row):
    text, question, answer = row.split("|")
    assert (question, answer) in everything(text, code)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The council did not build a bridge in 1990."),
        ("en", "No councillor visited the bridge in 1990."),
        ("en", "The council would build a bridge in Leeds."),
        ("en", "Did the council build a bridge in 1990?"),
        ("en", "Build a bridge in Leeds."),
        ("en", "If the council builds a bridge in Leeds"),
        ("en", "The council sold the bridge or the army destroyed the road."),
        ("en", "“The council built a bridge,” he said."),
        ("en", "They built it in 1990."),
        ("en", "This idea changed those plans."),
        ("sv", "Kommunen byggde inte någon bro 1990."),
        ("sv", "Om kommunen bygger en bro"),
        ("sv", "Han byggde den 1990."),
    ],
)
def test_what_is_not_stated_or_has_no_referent_gives_nothing(code, text):
    assert everything(text, code) == set()


def test_a_claim_or_a_condition_is_not_asked_about_as_fact():
    for text in ["Critics denied that the mayor took the money.", "The town pays a fine if the mayor takes the money."]:
        assert not any(answer in ("the mayor", "the money") for _, answer in everything(text))


def test_half_of_a_range_is_no_answer():
    answers = {answer for _, answer in everything("The city served as the capital from 1785 until 1790.")}
    assert "The city" in answers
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
