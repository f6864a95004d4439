import pytest

from quinductor_core import Template, Tree
from quinductor_core.templates.rendering import Style, answer_span
from support import tree
from worked_examples import STOCKS, TIM

STYLE = Style(full_forms={"ca": "can", "n't": "not"})
IPHONE = tree(
    "iPhone/PROPN/7/nsubj (/PUNCT/3/punct +2007/NUM/1/appos +)/PUNCT/3/punct +,/PUNCT/1/punct oddly/ADV/7/advmod "
    "cost/VERB/0/root $/SYM/7/obj +499/NUM/8/nummod +./PUNCT/7/punct"
)
[CANNOT] = Tree.from_conllu(
    "1\tOwls\towl\tNOUN\t_\t_\t4\tnsubj\t_\t_\n2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_\n2\tca\tcan\tAUX\t_\t_\t4\taux\t_\t_\n"
    "3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_\n4\tchew\tchew\tVERB\t_\t_\t0\troot\t_\t_\n"
)
[DU] = Tree.from_conllu(
    "1\tvient\tvenir\tVERB\t_\t_\t0\troot\t_\t_\n2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_\n"
    "3\tle\tle\tDET\t_\t_\t4\tdet\t_\t_\n4\tnord\tnord\tNOUN\t_\t_\t1\tobl\t_\t_\n"
)


def first(template, sentence):
    return next(Template.parse(template).apply(sentence))


@pytest.mark.parametrize(
    ("sentence", "question", "written"),
    [
        (STOCKS, "when did [r.nsubj] [r.lemma]", "When did stocks crash?"),
        (TIM, "what does [r.nsubj] [r.lemma]", "What does Tim play?"),
        (IPHONE, "what [r] <r.obj> [r.punct]", "What cost $499?"),
        (IPHONE, "what is <r.nsubj>", "What is iPhone (2007)?"),
        (IPHONE, "what is <r.nsubj - appos.punct>", "What is iPhone 2007?"),
        (CANNOT, "who [r.aux] [r.advmod] [r]", "Who can't chew?"),
        (CANNOT, "what [r.aux] [r.nsubj] [r.advmod] do", "What can owls not do?"),
        (DU, "qui [r] <r.obl>", "Qui vient du nord?"),
        (DU, "qui [r] <r.obl - case>", "Qui vient le nord?"),
    ],
)
def test_questions_keep_spelling_case_and_spacing(sentence, question, written):
    assert STYLE.question(sentence, first(f"{question} => [r]", sentence).question) == written


def test_a_languages_own_marks():
    pieces = first("qué [r] => [r]", DU).question
    assert Style("?", "¿").question(DU, pieces) == "¿Qué vient?"
    assert Style("؟", "", "").question(DU, pieces) == "Quévient؟"


@pytest.mark.parametrize(
    ("sentence", "answer", "text"),
    [
        (IPHONE, "<r.nsubj>", "iPhone (2007)"),
        (TIM, "<r.obl - case>", "friends and family"),
        (TIM, "[r.nsubj] [r.obj]", None),
        (TIM, "[r] [r.nsubj]", None),
        (TIM, "[r.lemma]", None),
    ],
)
def test_an_answer_is_one_stretch_of_the_source(sentence, answer, text):
    span = answer_span(sentence, first(f"what => {answer}", sentence).answer)
    assert (span and sentence.text[slice(*span)]) == text
