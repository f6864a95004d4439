"""No form is made up."""

import pytest

from quinductor_core import QuinductorError
from quinductor_core.analysis.grammar import Grammar
from support import tree

GRAMMAR = r"""
format = 2
dictionary = "en"
[labels]
[inflections.third]
checked = true
rules = [["n.pos is VERB", [["am", "is"], ["(.*)", '\1s'], ["(.*)y", '\1ies']]]]
"""


def grammar(folder, text=GRAMMAR):
    (folder / "grammar.toml").write_text(text)
    return Grammar(folder / "grammar.toml")


@pytest.mark.parametrize(
    ("form", "third"), [("dig", "digs"), ("carry", "carries"), ("dug", ""), ("am", "is"), ("glorp", "glorps")]
)
def test_a_checked_form_is_one_of_the_same_word(tmp_path, form, third):
    sentence = tree(f"{form}/VERB/0/root")
    assert grammar(tmp_path).inflect(sentence, sentence.root, "third") == third


@pytest.mark.parametrize(
    ("form", "guess", "lemma"),
    [
        ("barricaded", "barricad", "barricade"),
        ("dimmed", "dimm", "dim"),
        ("dug", "dug", "dig"),
        ("founded", "found", "found"),
        ("put", "put", "put"),
        ("glorped", "glorpe", ""),
    ],
)
def test_a_lemma_is_a_listed_word(tmp_path, form, guess, lemma):
    assert grammar(tmp_path).lemma(tree(f"{form}/VERB/0/root/{guess}/Tense=Past").root) == lemma


def test_an_unknown_dictionary_or_inflection_is_named(tmp_path):
    with pytest.raises(QuinductorError, match="no dictionary 'xx'"):
        grammar(tmp_path, GRAMMAR.replace('"en"', '"xx"')).lemma(tree("dug/VERB/0/root").root)
    with pytest.raises(QuinductorError, match=r"no inflection is called 'thrid'.*third"):
        grammar(tmp_path, f'{GRAMMAR}[[rewrites]]\nwhen = ["n.pos is VERB"]\ninflection = "thrid"')
