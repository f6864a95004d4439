"""Questions whose phrase stands in the answer's place, and the reshaping that they need, on a made-up language."""

import unicodedata
from collections import Counter

import pytest

from quinductor_core import Template
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.methods.clause.candidates.matching import clause_candidates, clauses
from quinductor_core.methods.clause.induction.lessons import induce_clause_rules
from quinductor_core.methods.examples import Lost, Parsed, answer_words
from quinductor_core.templates.rendering import Style, answer_span
from quinductor_core.trees.tree import source_text
from support import text_of, tree

GRAMMAR = r"""
format = 1
in_place = true

[[splits]]
when = ["n.pos is NOUN|PRON"]
ending = "ga|wa|de|nde"

[[rewrites]]
when = ["n.rel is flat"]
move = "over its head"

[[rewrites]]
when = ["n.rel is dislocated"]
move = "under the root"
relation = "nsubj"

[[rewrites]]
when = ["n.case.form is ga|wa"]
features = "Case=Nom"

[[rewrites]]
when = ["n.case.form is de"]
features = "Case=Loc"

[labels]
Interrogative = ["n.form is kim|nere"]
Topic = ["n.case.form is wa"]
Aside = ["n.rel is advcl"]

[inflections.question]
rules = [["n.pos is VERB", [["(.*)ta", '\1ka'], ["(.*)\u11ab\u1103\u1161", '\1는가'], [".*", ""]]]]

[[kinds]]
name = "Thing"
when = ["n.pos is NOUN"]
"""
SEEDS = [
    (
        "hanwa/NOUN/3/nsubj evde/NOUN/3/obl yatta/VERB/0/root",
        "hanwa/NOUN/3/nsubj nerede/PRON/3/obl yatka/VERB/0/root",
        2,
    ),
    ("hanwa/NOUN/3/nsubj evde/NOUN/3/obl yatta/VERB/0/root", "kimga/PRON/3/nsubj evde/NOUN/3/obl yatka/VERB/0/root", 1),
]


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "grammar.toml").write_text(GRAMMAR, encoding="utf-8")
    return Grammar(tmp_path / "grammar.toml")


@pytest.fixture
def rules(grammar):
    seeds = [Parsed(tree(said), tree(asked), tree(said).words[at - 1 : at]) for said, asked, at in SEEDS]
    return induce_clause_rules([], seeds, grammar, Counter())


@pytest.fixture
def ask(grammar, rules):
    def ask(compact):
        found = clause_candidates(rules, grammar, grammar.read(tree(compact)))
        return {
            Style().question(one.tree, one.question): source_text(one.tree, *answer_span(one.tree, one.answer))
            for one in found
        }

    return ask


def test_the_phrase_takes_the_answers_place_and_the_verb_a_questions_ending(ask):
    assert ask("dun/ADV/4/advmod atwa/NOUN/4/nsubj suda/ADV/4/advmod kosta/VERB/0/root +./PUNCT/4/punct") == {
        "Dun kimga suda koska?": "at"
    }
    assert ask("atga/NOUN/3/nsubj golde/NOUN/3/obl kosta/VERB/0/root") == {
        "Kimga golde koska?": "at",
        "Atga nerede koska?": "gol",
    }


def test_a_clause_needs_no_subject_and_a_verb_without_the_ending_gives_nothing(ask):
    assert ask("golde/NOUN/2/obl kosta/VERB/0/root") == {"Nerede koska?": "gol"}
    assert ask("golde/NOUN/2/obl kos/VERB/0/root") == {}


def test_a_phrase_below_an_open_complement_is_asked_for(ask):
    assert ask("golde/NOUN/2/obl kos/VERB/3/xcomp basta/VERB/0/root") == {"Nerede kos baska?": "gol"}


def test_the_topic_of_a_dropped_clause_stays_and_its_comma_goes(ask):
    said = "atwa/NOUN/2/nsubj kalk/VERB/5/advcl +,/PUNCT/5/punct golde/NOUN/5/obl kosta/VERB/0/root"
    assert ask(said)["Atwa nerede koska?"] == "gol"
    assert "Nerede koska?" in ask(said.replace("atwa", "atga"))


def test_a_names_last_word_becomes_its_head(ask):
    said = "ulu/ADJ/2/amod van/NOUN/4/obl golde/NOUN/2/flat kosta/VERB/0/root"
    assert ask(said) == {"Nerede koska?": "ulu van gol"}


def test_a_word_moves_under_the_root(grammar):
    read = grammar.read(tree("at/ADJ/2/dislocated kalk/VERB/3/advcl kosta/VERB/0/root")).tree
    assert (read.words[0].head, read.words[0].deprel) == (3, "nsubj")


def test_a_split_takes_the_longest_ending_and_keeps_the_spans(grammar):
    read = grammar.read(tree("at/ADJ/2/amod evinde/NOUN/3/obl de/NOUN/0/root")).tree
    assert [(one.form, one.head, read.text[one.start : one.end]) for one in read.words] == [
        ("at", 2, "at"),
        ("evi", 4, "evi"),
        ("nde", 2, "nde"),
        ("de", 0, "de"),
    ]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_pattern_can_name_a_part_of_a_syllable(grammar, form):
    said = tree(f"{unicodedata.normalize(form, '옮긴다')}/VERB/0/root")
    assert grammar.inflect(said, said.root, "question") == "옮기는가"


def test_a_clause_that_hangs_from_a_bracket_is_left_out(grammar):
    said = "(/PUNCT/2/punct at/ADJ/5/obl )/PUNCT/2/punct ulu/ADJ/2/amod kosta/VERB/0/root"
    assert [reason for _, reason in clauses(grammar.read(tree(said)))] == [
        "a part of it hangs from something in brackets"
    ]


def test_the_templates_print_and_parse_back(rules):
    printed = [str(template) for template in rules.templates.values()]
    assert "{before} kimga {after~question} => <r.nsubj#1 - case#6 - case#7 - case#8>" in printed
    assert [str(Template.parse(text)) for text in printed] == printed


def test_before_and_after_leave_out_what_the_answers_negatives_cut():
    said = tree("Tim/PROPN/2/nsubj plays/VERB/0/root with/ADP/4/case Ann/PROPN/2/obl daily/ADV/2/advmod")
    [found] = Template.parse("{before} how {after} => <r.obl#1 - case#2>").apply(said)
    assert (text_of(found.question), text_of(found.answer)) == ("Tim plays how daily", "Ann")


def test_an_answer_may_stop_before_an_ending_only_where_the_pack_says_so():
    said = tree("golde/NOUN/2/obl kosta/VERB/0/root")
    assert answer_words(said, (0, 3), stems=True) == said.words[:1]
    for span, stems in [((0, 3), False), ((1, 5), True)]:
        with pytest.raises(Lost, match="part of a word"):
            answer_words(said, span, stems)
