"""Clause induction in a made-up verb-final language, to show that no word order is built in."""

from collections import Counter

import pytest

from quinductor_core import QuinductorError
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.methods.clause.candidates.matching import clause_candidates
from quinductor_core.methods.clause.induction.lessons import induce_clause_rules
from quinductor_core.methods.examples import Parsed
from support import text_of, tree

GRAMMAR = """format = 1
labels = { Interrogative = ["n.form is @asking"] }
kinds = [{ name = "Thing", when = ["n.pos is NOUN"] }]
words = { asking = "kim nok" }
"""
SENTENCE = tree("mira/PROPN/4/nsubj tez/ADV/4/advmod balo/NOUN/4/obj tuk/VERB/0/root")
IN_PLACE = Parsed(SENTENCE, tree("mira/X/4/dep tez/X/4/dep kim/X/4/dep tuk/X/0/root"), SENTENCE.words[2:3])
STRAY = IN_PLACE._replace(question=tree("tuk/X/0/root nok/X/1/dep mira/X/1/dep"))


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "grammar.toml").write_text(GRAMMAR)
    return Grammar(tmp_path / "grammar.toml")


def test_word_order_is_learnt_and_whole_constituents_move(grammar):
    rules = induce_clause_rules([IN_PLACE], [], grammar, Counter())
    assert [str(one) for one in rules.templates.values()] == [
        "<r.nsubj#1> {middle} kim [r] {back} {front} => <r.obj#3>"
    ]
    new = tree("ulu/ADJ/2/amod han/PROPN/6/nsubj yal/ADV/6/advmod ak/ADJ/5/amod at/NOUN/6/obj min/VERB/0/root")
    [found] = clause_candidates(rules, grammar, grammar.read(new))
    assert (text_of(found.question), text_of(found.answer)) == ("ulu han yal kim min", "ak at")


def test_a_stray_example_is_outvoted_and_reported(grammar):
    lost = Counter()
    rules = induce_clause_rules([IN_PLACE] * 5 + [STRAY], [], grammar, lost)
    assert [(one.name, one.support, "kim" in str(one)) for one in rules.templates.values()] == [("t1", 5, True)]
    assert lost.total() == 1


def test_what_rests_on_seeds_alone_is_marked(grammar):
    rules = induce_clause_rules([], [IN_PLACE], grammar, Counter(), min_support=3)
    assert [(one.name, one.support) for one in rules.templates.values()] == [("s1", 0)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("@asking", "@askin", "Did you mean '@asking'"),
        ("n.pos is", "n.pos has", "column 7"),
        ("Interr", "Intr", "labels"),
    ],
)
def test_a_faulty_grammar(tmp_path, old, new, message):
    (tmp_path / "grammar.toml").write_text(GRAMMAR.replace(old, new))
    with pytest.raises(QuinductorError, match=message):
        Grammar(tmp_path / "grammar.toml")
