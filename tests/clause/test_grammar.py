"""What a grammar can do beside labelling, each shown on a made-up language."""

import re
from collections import Counter

import pytest

from quinductor_core import Guard, QuinductorError, Template
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.methods.clause.candidates.matching import clause_candidates
from quinductor_core.methods.clause.induction.lessons import induce_clause_rules
from quinductor_core.methods.examples import Parsed
from quinductor_core.parsing.preprocessing import prepare
from quinductor_core.templates.rendering import Style
from support import text_of, tree

BASE = """
[labels]
Interrogative = ["n.form is kim"]
Clitic = ["n.form is si"]
Subjectless = ["n.form is sol|sal"]
Unasked = ["n.form is bar"]
[[kinds]]
name = "Thing"
when = ["n.pos is NOUN"]
"""
SINGULAR = """[inflections.one]
after = ["kim"]
rules = [["n.morph has Number=Plur", [["odd", ""], ["(.*)lar", '\\1']]]]
"""


@pytest.fixture
def learn(tmp_path):
    """Induce from (sentence, question, answer's id) seeds, and give a function that asks about a sentence."""

    def learn(extra, *seeds):
        (tmp_path / "grammar.toml").write_text(f"format = 1\n{extra}\n{BASE}")
        grammar, parsed = Grammar(tmp_path / "grammar.toml"), []
        for sentence, question, answer in seeds:
            asked = tree(" ".join(f"{word}/X/{at}/dep" for at, word in enumerate(question.split())))
            parsed.append(Parsed(tree(sentence), asked, tree(sentence).words[answer - 1 : answer]))
        rules = induce_clause_rules([], parsed, grammar, Counter())
        return lambda new: [text_of(one.question) for one in clause_candidates(rules, grammar, grammar.read(tree(new)))]

    return learn


def test_a_verb_agrees_with_the_question_word(learn):
    ask = learn(SINGULAR, ("han/NOUN/2/nsubj tuk/VERB/0/root", "kim tuk", 1))
    assert ask("at/NOUN/2/nsubj minlar/VERB/0/root/min/Number=Plur") == ["kim min"]
    assert ask("at/NOUN/2/nsubj odd/VERB/0/root/odd/Number=Plur") == []
    assert ask("at/NOUN/2/nsubj bar/VERB/0/root") == []


def test_rewrites_give_each_answer_its_own_word_order(learn):
    rewrites = """rewrites = [
      { when = ["n.rel is obl:arg"], relation = "obl" },
      { when = ["n.rel is obl"], features = "Order=First|Case=" },
      { when = ["n.rel is obj"], features = "Order=Last" },
    ]"""
    ask = learn(
        rewrites,
        ("mira/PROPN/2/nsubj tuk/VERB/0/root balo/NOUN/2/obj", "mira tuk kim", 3),
        ("mira/PROPN/2/nsubj tuk/VERB/0/root evde/NOUN/2/obl/ev/Case=Loc", "kim mira tuk", 3),
    )
    assert ask("ali/PROPN/2/nsubj min/VERB/0/root at/NOUN/2/obj") == ["ali min kim"]
    assert ask("ali/PROPN/2/nsubj min/VERB/0/root ata/NOUN/2/obl:arg/at/Case=Dat") == ["kim ali min"]


def test_a_particle_belongs_to_the_word_order(learn):
    ask = learn(
        'particles = ["es-ke"]', ("mira/PROPN/2/nsubj tuk/VERB/0/root balo/NOUN/2/obj", "kim es -ke mira tuk", 3)
    )
    assert ask("ali/PROPN/2/nsubj min/VERB/0/root at/NOUN/2/obj") == ["kim es-ke ali min"]


def test_a_clitic_moves_with_the_verb(learn):
    ask = learn("", ("mira/PROPN/2/nsubj tuk/VERB/0/root balo/NOUN/2/obj", "kim tuk mira", 3))
    assert ask("ali/PROPN/3/nsubj si/PRON/3/compound min/VERB/0/root at/NOUN/3/obj") == ["kim si min ali"]


def test_a_name_is_asked_for_by_its_noun_and_leaves_no_article_behind(learn):
    sentence = "el/DET/2/det {}/NOUN/4/nsubj/x/Gender={} Oru/PROPN/2/appos:name tuk/VERB/0/root"
    ask = learn("", (sentence.format("han", "Masc"), "kim han tuk", 3))
    assert ask(sentence.format("at", "Masc")) == ["kim at tuk"]
    assert ask(sentence.format("ana", "Fem")) == []


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ('rewrites = [{ when = ["n.pos is X"], features = "Plural" }]', "rewrites.0.features"),
        (SINGULAR.replace("\\1", "\\2"), "does not fit"),
    ],
)
def test_a_faulty_rule(learn, extra, message):
    with pytest.raises(QuinductorError, match=message):
        learn(extra)


def test_joins_fuse_only_what_the_question_brings_together():
    sentence = tree("de/ADP/2/case Ali/PROPN/3/obl ouvre/VERB/0/root")
    [candidate] = Template.parse("que [r] <r.obl> => [r]").apply(sentence)
    style = Style(joins=[(re.compile("(.*)e ([aoA].*)"), r"\1'\2")])
    assert style.question(sentence, candidate.question) == "Qu'ouvre de Ali?"


def test_a_languages_own_letters_keep_their_marks():
    assert prepare("Йод во\u0301ды и\u0306", ["remove_diacritics"], "й").text == "Йод воды й"


def test_a_form_matches_however_its_accents_are_encoded():
    assert Guard.parse("n.form is würde -> t").holds(tree("wu\u0308rde/AUX/0/root"))


def test_only_a_clause_labelled_subjectless_is_asked_about_without_one(learn):
    ask = learn("", ("sol/VERB/0/root su/NOUN/1/obj", "kim sol", 2))
    assert ask("sal/VERB/0/root at/NOUN/1/obj") == ["kim sal"]
    assert ask("min/VERB/0/root at/NOUN/1/obj") == []
    assert ask("han/NOUN/2/nsubj sal/VERB/0/root at/NOUN/2/obj") == []


def test_a_rewrite_sets_a_tag_and_makes_a_lemma_from_the_form(tmp_path):
    rewrite = '[[rewrites]]\nwhen = ["n.pos is X"]\ntag = "NOUN"\nlemma = ["lar$", ""]'
    (tmp_path / "grammar.toml").write_text(f"format = 1\n{rewrite}\n{BASE}")
    word = Grammar(tmp_path / "grammar.toml").read(tree("atlar/X/0/root")).tree.root
    assert (word.form, word.lemma, word.upos) == ("atlar", "at", "NOUN")
