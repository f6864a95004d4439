import random

import pytest

from quinductor_core import Template
from quinductor_core.errors import RuleSyntaxError
from quinductor_core.templates.expressions import Constant, Negative, Node, Subtree
from quinductor_core.templates.scanner import Step
from support import text_of, tree
from worked_examples import ERICSSON, TIM

TWO_OBLIQUES = tree("Ann/PROPN/2/nsubj went/VERB/0/root/go to/ADP/4/case Oslo/PROPN/2/obl by/ADP/6/case bus/NOUN/2/obl")


def pairs(template, sentence, anchor=None):
    return [(text_of(one.question), text_of(one.answer)) for one in Template.parse(template).apply(sentence, anchor)]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("[r]", "plays"),
        ("[w]", "plays"),
        ("[r.obj#3]", "basketball"),
        ("[r.obj]", "basketball"),
        ("[r.obl#5.conj#7]", "family"),
        ("[r.lemma]", "play"),
        ("[r.obl#5.lemma]", "friend"),
        ("<r>", TIM.text),
        ("<r.obl#5.conj#7>", "and family"),
        ("<r.obl#5.conj#7 - cc#6>", "family"),
        ("<r.obl#5.conj#7 - case#6>", "and family"),
        ("<r.obl#5 - conj#7*>", "with friends and"),
        ("<r.obl#5 - conj#7.cc#6 - conj#7*>", "with friends"),
        ("<r.obl#5 - obl#5*>", "with and family"),
        ("<r.obl#5.conj#7 - obl#5.conj#7*>", "and"),
        ("<r.obl#5 - obl#6>", "with friends and family"),
    ],
)
def test_each_operator(expression, text):
    assert pairs(f"what {expression} => [r]", TIM) == [(f"what {text}", "plays")]


def test_the_papers_template_carries_over_to_ericsson():
    template = "When does [r.nsubj#1] [r.lemma] [r.obj#3] <r.obl#5>? => <r.obl:tmod#9>"
    assert pairs(template, ERICSSON) == [
        ("When does Ericsson pay dividends to the shareholders", "every first quarter of the year")
    ]


def test_equal_numbers_are_one_node_and_different_numbers_are_two():
    assert pairs("[r.obl#1.case#2] what => [r.obl#1]", TWO_OBLIQUES) == [("to what", "Oslo"), ("by what", "bus")]
    assert pairs("how <r.obl#1> => <r.obl#2>", TWO_OBLIQUES) == [("how to Oslo", "by bus"), ("how by bus", "to Oslo")]
    assert pairs("how <r.obl#1> => <r.obl#2>", TIM) == []


def test_a_negative_can_name_the_answer():
    assert pairs("where <r - obl#1> => <r.obl#1>", TWO_OBLIQUES)[0] == ("where Ann went by bus", "to Oslo")


def test_interchangeable_negatives_give_each_result_once():
    assert pairs("who <r - obl#1 - obl#2 - obl#3> => [r.nsubj#4]", TWO_OBLIQUES) == [("who Ann went", "Ann")]


def test_an_empty_subtree_gives_no_candidate():
    assert pairs("what <r.obj#1 - obj#1*> => [r]", TIM) == []


def test_a_template_can_be_anchored_anywhere_and_pieces_keep_their_spans():
    [found] = Template.parse("what [r] => <r.conj#1>").apply(TIM, TIM.words[4])
    assert found.question[0].word is None
    assert [TIM.text[piece.word.start : piece.word.end] for piece in found.answer] == ["and", "family"]


def test_name_support_and_open_subtypes():
    template = Template.parse("t7 (12): 's ఎక్కడ [w.obl:brandnew:x#1] => <w>")
    assert (template.name, template.support) == ("t7", 12)
    assert str(template) == "'s ఎక్కడ [r.obl:brandnew:x#1] => <r>"


@pytest.mark.parametrize(
    ("text", "column", "problem"),
    [
        ("who [r.obj#1 => [r]", 14, "expected ]"),
        ("who [x.obj] => [r]", 6, "the root"),
        ("who [r.obj#] => [r]", 12, "a number"),
        ("who [r.] => [r]", 8, "a relation"),
        ("who [r - obj] => [r]", 8, "negatives need"),
        ("who <r.lemma> => [r]", 8, "a lemma needs"),
        ("who <r.obj -> => [r]", 13, "a relation"),
        ("who [r]", 8, "=>"),
        ("=> [r]", 1, "a question"),
        ("who [r] =>", 11, "the answer needs"),
        ("who [r.obj#1] => [r.obl#1]", 18, "#1 already names"),
        ("who [r] => [r] => [r]", 16, "expected a word"),
    ],
)
def test_syntax_errors_give_the_column(text, column, problem):
    with pytest.raises(RuleSyntaxError, match=problem) as caught:
        Template.parse(text)
    assert caught.value.column == column


@pytest.mark.parametrize("seed", range(200))
def test_print_and_parse_round_trip(seed):
    chance = random.Random(seed)
    numbers = iter(range(1, 1000))

    def chain(least=0):
        relations = chance.choices(["nsubj", "obl:agent", "acl:relcl", "case"], k=chance.randint(least, 3))
        return tuple(Step(relation, chance.choice([None, next(numbers)])) for relation in relations)

    def linked():
        negatives = tuple(Negative(chain(1), chance.random() < 0.5) for _ in range(chance.randint(0, 3)))
        return chance.choice([Node(chain(), chance.random() < 0.5), Subtree(chain(), negatives)])

    def constant():
        return Constant("".join(chance.choices("aå何 \"\\[]<>=?#:(-'{", k=chance.randint(1, 4))))

    question = tuple(chance.choice([linked, constant])() for _ in range(chance.randint(1, 5)))
    template = Template(question, (linked(),))
    assert Template.parse(str(template)) == template
