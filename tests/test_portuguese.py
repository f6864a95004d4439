"""The Portuguese pack's segmenter, and what its grammar does with contractions and clitics."""

import unicodedata

import pytest

from quinductor_core import Generator
from quinductor_core.analysis.labels import Label
from quinductor_core.items.types.statements import statements_of
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry

PACKS = {pack.code: pack for pack in registry().languages()}
pytestmark = pytest.mark.skipif("pt" not in PACKS, reason="The Portuguese pack is not installed.")


@pytest.fixture(scope="module")
def generator():
    return Generator("pt")


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("No verão vai à praia pelo atalho.", "Em|o|verão|vai|a|a|praia|por|o|atalho|."),
        ("O pelo do gato cai.", "O|pelo|de|o|gato|cai|."),
        ("Ela nos ajudou nos últimos anos.", "Ela|nos|ajudou|em|os|últimos|anos|."),
        ("Nós nos sentimos bem nos EUA.", "Nós|nos|sentimos|bem|em|os|EUA|."),
        ("Chama-se guarda-chuva.", "Chama|se|guarda-chuva|."),
        ("Tornar-se-á fácil vendê-lo.", "Tornará|se|fácil|vendê|lo|."),
        ("O gás NO tem vitamina-A.", "O|gás|NO|tem|vitamina-A|."),
        ("Em 300 a.C., eram 12 000... ou R$ 4,50.", "Em|300|a.C.|,|eram|12 000|...|ou|R$|4,50|."),
        (unicodedata.normalize("NFD", "Foi àquela casa."), "Foi|a|aquela|casa|."),
    ],
)
def test_words_are_those_of_the_treebank(sentence, words):
    tokens = make_segmenter(PACKS["pt"]).tokens(sentence)
    assert [word for token in tokens for word in token.words] == words.split("|")
    assert "".join(sentence[token.start : token.end] for token in tokens).replace(" ", "") == sentence.replace(" ", "")


def test_a_sentence_can_end_without_a_space():
    sentences = ["Ela subiu.", '"Abre a porta", pediu.', "Ninguém abriu o Node.js."]
    text = "".join(sentences)
    assert [text[start:end] for start, end in make_segmenter(PACKS["pt"]).sentences(text)] == sentences


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("A água transforma-se em vapor.", "Em que se transforma a água?", "em vapor"),
        ("Os pedreiros fizeram o muro da escola.", "Quem fez o muro da escola?", "Os pedreiros"),
        ("O objetivo da viagem era encontrar ouro.", "Qual era o objetivo da viagem?", "encontrar ouro"),
    ],
)
def test_questions(generator, text, question, answer):
    assert question in [pair.question for pair in generator.generate(text, answer=answer)]


def test_a_named_subject_stands_apart_from_its_auxiliary(generator):
    document = generator.analyse("Clara Veiga nasceu em Braga. Foi a primeira diretora do museu da cidade.")
    assert statements_of(document).all[-1].text == "Clara Veiga foi a primeira diretora do museu da cidade"


@pytest.mark.parametrize(
    ("sentence", "word", "fixed"),
    [
        ("A raposa enganou o cavalo.", "cavalo", True),
        ("O pastor comprou um cavalo.", "cavalo", False),
        ("Os pedreiros pintaram a porta desta casa.", "porta", True),
        ("Os pedreiros pintaram a porta da escola.", "porta", False),
        ("Clara vendeu o seu barco.", "Clara", True),
        ("Clara vendeu o barco.", "Clara", False),
    ],
)
def test_a_phrase_that_would_make_a_poor_question_is_no_answer(generator, sentence, word, fixed):
    [analysed] = generator.analyse(sentence).sentences
    [own] = [one for one in analysed.tree.words if one.form == word]
    assert analysed.has(own, Label.FIXED) is fixed
