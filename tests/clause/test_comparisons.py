"""Comparisons, in a made-up language that fronts its question words and leaves "dan" behind."""

from collections import Counter

import pytest

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.methods.clause.candidates.checks import fault
from quinductor_core.methods.clause.candidates.matching import clause_candidates
from quinductor_core.methods.clause.induction.lessons import induce_clause_rules
from quinductor_core.methods.examples import Parsed
from support import text_of, tree

GRAMMAR = """format = 1
kinds = [{ name = "Thing", when = ["n.pos is NOUN"] }]
rewrites = [{ when = ["n.case.form is dan, n.rel is obl"], features = "Class=Standard" }]

[labels]
Interrogative = ["n.form is wat"]
Comparative = ["n.form is faster|more"]
Standard = ["n.case.form is dan"]
Compared = ["n.rel is nsubj"]
Fixed = ["n.rel is nsubj, n.head.obj not_exists"]
"""
FASTER = "hares/NOUN/2/nsubj run/VERB/0/root faster/ADV/2/advmod dan/ADP/5/case dogs/NOUN/3/obl"
EAT = "hares/NOUN/2/nsubj eat/VERB/0/root hay/NOUN/2/obj"
SEEDS = [(FASTER, "wat hares run faster dan", 5), (EAT, "wat eat hay", 1), (EAT, "wat hares eat", 3)]


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "grammar.toml").write_text(GRAMMAR)
    grammar, seeds = Grammar(tmp_path / "grammar.toml"), []
    for said, asked, at in SEEDS:
        question = tree(" ".join(f"{word}/X/{place}/dep" for place, word in enumerate(asked.split())))
        seeds.append(Parsed(tree(said), question, tree(said).words[at - 1 : at]))
    rules = induce_clause_rules([], seeds, grammar, Counter())

    def ask(compact):
        found = clause_candidates(rules, grammar, grammar.read(tree(compact)))
        return {text_of(one.question): text_of(one.answer) for one in found if not fault(one)}

    return ask


def test_both_sides_are_asked_for_although_the_subject_is_fixed(ask):
    assert ask(FASTER) == {"wat hares run faster dan": "dogs", "wat run faster dan dogs": "hares"}
    assert ask("hares/NOUN/2/nsubj run/VERB/0/root in/ADP/4/case fields/NOUN/2/obl") == {}


def test_one_seed_serves_a_standard_below_an_object(ask):
    said = "cows/NOUN/2/nsubj eat/VERB/0/root more/ADJ/4/amod hay/NOUN/2/obj dan/ADP/6/case goats/NOUN/3/obl"
    assert ask(said)["wat cows eat more hay dan"] == "goats"


def test_a_comparative_is_not_parted_from_its_standard(ask):
    said = "cows/NOUN/2/nsubj eat/VERB/0/root more/ADV/2/advmod hay/NOUN/2/obj dan/ADP/6/case goats/NOUN/4/acl"
    assert ask(said) == {"wat eat more hay dan goats": "cows"}


def test_a_standard_behind_a_comma_stays(ask):
    said = f"{EAT} faster/ADV/2/advmod +,/PUNCT/7/punct dan/ADP/7/case dogs/NOUN/4/acl"
    assert ask(said)["wat eat hay faster , dan dogs"] == "hares"


def test_a_standard_that_hangs_before_the_verb_stays_behind_it(ask):
    said = "hares/NOUN/3/nsubj faster/ADV/3/advmod run/VERB/0/root dan/ADP/5/case dogs/NOUN/2/nmod"
    assert ask(said) == {"wat faster run dan dogs": "hares"}
