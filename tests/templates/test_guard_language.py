import random

import pytest

from quinductor_core import Guard, Tree
from quinductor_core.errors import RuleSyntaxError
from quinductor_core.templates import index
from quinductor_core.templates.conditions import OPERATORS, Condition
from quinductor_core.templates.scanner import Step
from random_trees import RELATIONS, random_tree
from support import tree
from worked_examples import PRESENT, TIM


@pytest.mark.parametrize(
    ("clause", "holds"),
    [
        ("n.pos is VERB", True),
        ("n.pos is NOUN|ADJ", False),
        ("n.pos is_not VERB", False),
        ("n.nsubj.pos is_not PRON", True),
        ("n.morph has Tense=Pres|Number=Sing", True),
        ("n.morph has Tense=Pres|Number=Plur", False),
        ("n.morph has_not Tense=Past", True),
        ("n.morph has Person[psor]=3", False),
        ("n.obl.conj exists", True),
        ("n.obl:tmod exists", True),
        ("n.obl:unmarked exists", True),
        ("n.obl/2 exists", False),
        ("n.aux not_exists", True),
        ("n.aux.morph has_not Tense=Past", True),
        ("n.obl.case.lemma is with|by", True),
        ("n.nsubj.form is TIM", True),
        ("n.form ends_with ed|s", True),
        ("n.lemma not_ends_with y", False),
        ("n.rel is root", True),
    ],
)
def test_each_operator(clause, holds):
    assert Guard.parse(f"{clause} -> t1").holds(TIM) is holds


def test_the_papers_guard_with_its_clauses_in_any_order():
    text = (
        f"n.morph has {PRESENT}, n.pos is VERB, n.nsubj exists, n.obj exists, n.obl exists, "
        "n.nsubj.morph has_not PronType=Rel, n.aux not_exists -> template7"
    )
    assert Guard.parse(text).holds(TIM)
    assert str(Guard.parse(text)) == text


def test_values_with_commas():
    which = tree("which/PRON/0/root//PronType=Int,Rel")
    assert Guard.parse("n.morph has PronType=Rel -> t").holds(which)
    assert Guard.parse("n.morph has PronType=Int,Rel,n.pos is PRON -> t,u").holds(which)


def test_xpos():
    [word] = Tree.from_conllu("1\t책을\t책+을\tNOUN\tNNG+JKO\t_\t0\troot\t_\t_\n")
    assert Guard.parse("n.xpos ends_with JKO, n.xpos is NNG+JKO -> t").holds(word)


@pytest.mark.parametrize(
    ("text", "column", "problem"),
    [
        ("n.pos has VERB -> t", 7, "is or is_not"),
        ("n.obj exists, n.obl is X -> t", 21, "exists or not_exists"),
        ("n.morph has Tense -> t", 13, "a feature"),
        ("n.obl/0 exists -> t", 7, "a count"),
        ("n.obj exists n.obl exists -> t", 14, "a comma"),
        ("n.obj exists", 13, "->"),
        ("n.obj exists -> ", 17, "name"),
        ("r.obj exists -> t", 1, "starts with n"),
    ],
)
def test_syntax_errors_give_the_column(text, column, problem):
    with pytest.raises(RuleSyntaxError, match=problem) as caught:
        Guard.parse(text)
    assert caught.value.column == column


def random_guard(chance, name="t1"):
    def condition():
        chain = tuple(map(Step, chance.choices(RELATIONS, k=chance.randint(0, 2))))
        if chain and chance.random() < 0.7:
            return Condition(chain, chance.choice(["exists", "not_exists"]), count=chance.randint(1, 2))
        attribute = chance.choice(list(OPERATORS))
        pool = ["Case=Nom", "Derivation=Ja,Tar"] if attribute == "morph" else ["NOUN", "w1", "s", ", ", '"|->']
        return Condition(
            chain, chance.choice(OPERATORS[attribute]), attribute, tuple(chance.sample(pool, chance.randint(1, 2)))
        )

    return Guard(tuple(condition() for _ in range(chance.randint(1, 3))), (name,))


@pytest.mark.parametrize("seed", range(20))
def test_round_trip_and_the_index_equals_testing_every_guard(seed):
    chance = random.Random(seed)
    guards = [random_guard(chance, f"t{number}") for number in range(100)]
    assert [Guard.parse(str(guard)) for guard in guards] == guards
    sentence = random_tree(chance)
    for word in sentence.words:
        expected = {guard for guard in guards if guard.holds(sentence, word)}
        assert set(index.GuardIndex(guards).passing(sentence, word)) == expected


@pytest.mark.parametrize("remembered", [2, index.REMEMBERED_KEYS])
def test_what_an_index_remembers_of_earlier_words_changes_nothing(monkeypatch, remembered):
    monkeypatch.setattr(index, "REMEMBERED_KEYS", remembered)
    chance = random.Random(0)
    guards = [random_guard(chance, f"t{number}") for number in range(200)]
    guards += map(Guard.parse, ["n.lemma is w1|w2, n.lemma is w2|w3 -> t", "n.head.obl exists, n.rel is_not obl -> t"])
    shared = index.GuardIndex(guards)
    for sentence in (random_tree(chance) for _ in range(30)):
        for word in sentence.words:
            expected = {guard for guard in guards if guard.holds(sentence, word)}
            assert set(shared.passing(sentence, word)) == expected
            hopeful = shared.possible(sentence, word) & shared.hopeful(sentence)
            assert set(shared.passing(sentence, word, hopeful)) == expected


def test_a_guard_that_names_a_word_has_hope_only_in_a_sentence_with_that_word():
    own = index.GuardIndex([Guard.parse("n.head.case.lemma is in -> t")])
    assert own.hopeful(tree("ran/VERB/0/root in/ADP/3/case town/NOUN/1/obl"))
    assert not own.hopeful(tree("ran/VERB/0/root to/ADP/3/case town/NOUN/1/obl"))


@pytest.mark.parametrize(
    ("clause", "kept"),
    [
        ("n.obl#1.lemma is town", True),
        ("n.obl#1.lemma is_not town", True),
        ("n.obl#1.case not_exists", True),
        ("n.obl#1.lemma is city", False),
        ("n.obj#1 exists", False),
    ],
)
def test_the_index_drops_a_guard_on_a_numbered_node_only_if_no_node_could_pass(clause, kept):
    sentence = tree("ran/VERB/0/root in/ADP/3/case town/NOUN/1/obl today/NOUN/1/obl")
    assert bool(index.GuardIndex([Guard.parse(f"{clause} -> t")]).passing(sentence, sentence.root)) is kept
