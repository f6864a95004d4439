import random
from collections import Counter

import pytest

from quinductor_core.datasets.reading import Example
from quinductor_core.methods.examples import Lost, Parsed
from quinductor_core.methods.paper.induction.idf import IdfTable
from quinductor_core.methods.paper.induction.rules import induce_paper_rules, induce_template
from quinductor_core.methods.paper.induction.shift_reduce import merge_negatives, shift_reduce, word_expression
from quinductor_core.methods.paper.induction.transformation import alternatives, distance, transform
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.rendering import Style
from random_trees import random_tree
from support import text_of, tree
from worked_examples import AMAZON, ERICSSON, JOHN, PRESENT, STOCKS, TIM, example, question

NOTHING_IS_COMMON = IdfTable(documents=1, idf={})


def rules_of(*examples, lost=None, **options):
    return induce_paper_rules(
        examples, "start", NOTHING_IS_COMMON.is_rare, Counter() if lost is None else lost, **options
    )


def printed(expressions):
    return " ".join(map(str, expressions))


def asked(rules, sentence):
    return [(Style().question(sentence, one.question), text_of(one.answer)) for one in rules.candidates(sentence)]


def test_tim_teaches_a_question_about_ericsson():
    rules = rules_of(example(TIM, "When does Tim play basketball with friends and family?", "every Tuesday"))
    assert str(rules.templates["t1"]) == "when does [r.nsubj#1] [r.lemma] [r.obj#2] <r.obl#3> => <r.obl:unmarked#4>"
    assert str(rules.guards[0]) == (
        f"n.pos is VERB, n.morph has {PRESENT}, n.nsubj exists, n.obj exists, n.obl exists, n.obl:unmarked exists, "
        "n.nsubj.morph has_not PronType=Rel, n.aux not_exists -> t1"
    )
    assert asked(rules, ERICSSON) == [
        ("When does Ericsson pay dividends to the shareholders?", "every first quarter of the year")
    ]


def test_john_teaches_a_question_about_the_stocks():
    rules = rules_of(example(JOHN, "When did John graduate?", "in 2010"))
    assert str(rules.templates["t1"]) == "when did [r.nsubj#1] [r.lemma] => <r.obl#2>"
    assert asked(rules, STOCKS) == [("When did stocks crash?", "during previous summer months")]
    assert asked(rules, TIM) == []


def test_transformation_shift_reduce_and_merging_of_negatives_step_by_step():
    pieces = transform(TIM, question("does Tim play basketball with friends").words)
    start = "does [r.nsubj#1] [r.lemma] [r.obj#3] "
    assert printed(word_expression(TIM, piece) for piece in pieces) == start + "[r.obl#5.case#4] [r.obl#5]"
    reduced = shift_reduce(TIM, pieces)
    assert printed(reduced) == start + "<r.obl#5 - conj#7.cc#6 - conj#7*>"
    assert printed(merge_negatives(TIM, one) for one in reduced) == start + "<r.obl#5 - conj#7>"


@pytest.mark.parametrize(
    ("phrase", "expression"),
    [
        # The paper's figures forget to subtract "with", which these two phrases lack.
        ("friends and", "<r.obl#5 - case#4 - conj#7*>"),
        ("friends and family", "<r.obl#5 - case#4>"),
        ("with friends and family", "<r.obl#5>"),
        ("family and friends", "[r.obl#5.conj#7] [r.obl#5.conj#7.cc#6] [r.obl#5]"),
        ("Tim basketball", "[r.nsubj#1] [r.obj#3]"),
    ],
)
def test_friends_and_family(phrase, expression):
    assert printed(shift_reduce(TIM, transform(TIM, question(phrase).words))) == expression


def test_the_amazon_river():
    words = question("is the longest river in Brazil").words
    is_, the, longest, river, in_, brazil = (alternatives(AMAZON, word) for word in words)
    sums = {
        (article.word.id, noun.word.id): distance([*is_, article, *longest, noun, *in_, *brazil])
        for article in the
        for noun in river
    }
    assert list(sums.items()) == [((7, 9), 19), ((7, 3), 9), ((1, 9), 19), ((1, 3), 9)]
    assert printed(word_expression(AMAZON, piece) for piece in transform(AMAZON, words)) == (
        "[r.cop#6] [r.det#7] [r.nsubj#3.amod#2] [r.nsubj#3] [r.nsubj#3.nmod#5.case#4] [r.nsubj#3.nmod#5]"
    )


def test_one_template_gets_a_guard_for_each_kind_of_root():
    playing = tree("John/PROPN/3/nsubj is/AUX/3/aux playing/VERB/0/root//Tense=Pres basketball/NOUN/3/obj")
    played = tree("John/PROPN/3/nsubj has/AUX/3/aux played/VERB/0/root//Tense=Past basketball/NOUN/3/obj")
    rules = rules_of(
        example(playing, "What is John playing?", "basketball"), example(played, "What has John played?", "basketball")
    )
    assert [template.support for template in rules.templates.values()] == [2]
    assert [str(guard.conditions[1]) for guard in rules.guards] == ["n.morph has Tense=Pres", "n.morph has Tense=Past"]


def test_a_repeated_relation_is_counted_in_the_guard():
    went = tree("Ann/PROPN/2/nsubj went/VERB/0/root/go to/ADP/4/case Oslo/PROPN/2/obl by/ADP/6/case bus/NOUN/2/obl")
    assert "n.obl/2 exists" in str(rules_of(example(went, "How did Ann go to Oslo?", "by bus")).guards[0])


def test_a_question_that_is_one_expression_stays_word_by_word():
    template = induce_template(example(TIM, "What with friends and family?", "basketball"), "start", lambda _: False)
    assert len(template.question) == 5


def test_a_question_word_at_the_end():
    template = induce_template(example(JOHN, "John graduated when?", "in 2010"), "end", lambda _: False)
    assert str(template) == "[r.nsubj#1] [r] when => <r.obl#2>"


def test_losses_are_counted_by_reason():
    lost = Counter()
    questions = ["When did John finally graduate?", "When did it happen?", "When did John graduate?"]
    assert not rules_of(*(example(JOHN, text, "2010") for text in questions), lost=lost, min_support=2).templates
    assert lost == {
        "the question has a rare word that its sentence lacks": 1,
        "the question shares no word with its sentence": 1,
        "its template has too little support": 1,
    }
    with pytest.raises(Lost, match="part of a word"):
        example(JOHN, "When?", "201")


def test_idf_counts_each_passage_once_with_its_questions():
    examples = [Example(f"text {n}", "often" if n < 2 else "what", ("text",)) for n in range(8)]
    table = IdfTable.count([*examples, *[Example("text 0", "seldom", ("text",))] * 5], str.split)
    assert table.documents == 8
    assert [table.is_rare(word) for word in question("text often seldom never").words] == [False, False, True, True]


@pytest.mark.parametrize("seed", range(300))
def test_an_induced_template_gives_back_its_own_example(seed):
    chance = random.Random(seed)
    sentence = random_tree(chance)
    first = chance.randrange(len(sentence.words))
    answer = sentence.words[first : first + chance.randint(1, 4)]
    chosen = sorted(chance.sample(sentence.words, chance.randint(1, len(sentence.words))), key=lambda word: word.id)
    if chance.random() < 0.5:
        chance.shuffle(chosen)
    words = ["what", "did", *(chance.choice([word.form, word.form, word.lemma]) for word in chosen)]
    rules = induce_paper_rules(
        [Parsed(sentence, question(" ".join(words)), answer)], "start", lambda _: False, Counter()
    )
    expected = " ".join(words), tuple(Piece(word.form, word) for word in answer)
    assert expected in [(text_of(one.question), one.answer) for one in rules.candidates(sentence)]
