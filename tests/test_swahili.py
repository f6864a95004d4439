"""The trees that the Swahili pack draws from word forms."""

import random
import re

import pytest

from quinductor_core import Generator, Tree, Word

tagging = pytest.importorskip("quinductor_sw.tagging")
clauses = pytest.importorskip("quinductor_sw.clauses")


def drawn(text):
    """Redraw a tree in which the parser took every word for a noun."""
    found = list(re.finditer(r"[\w']+|\S", text))
    words = [Word(at, one[0], one[0], "NOUN", min(1, at - 1), "dep", *one.span()) for at, one in enumerate(found, 1)]
    nodes = tagging.tagged(Tree(text, tuple(words)), ())
    clauses.attach(nodes)
    return Tree(text, tuple(node.as_word() for node in nodes))


@pytest.mark.parametrize(
    ("form", "feature"),
    [
        ("walijenga", "Tense=Past"),
        ("alirudi", "Tense=Past"),
        ("hufyonza", "Aspect=Hab"),
        ("hazikunyesha", "Polarity=Neg"),
        ("ilijengwa", "Voice=Pass"),
        ("kutaka", "VerbForm=Inf"),
        ("kinachotumika", "Link=Relative"),
        ("walioshinda", "Link=Relative"),
        ("lililopita", "Link=Relative"),
        ("alipotembea", "Link=When"),
    ],
)
def test_a_verb_is_told_by_its_prefixes(form, feature):
    assert feature in drawn(form).root.features


@pytest.mark.parametrize("form", ["alipokea", "walichoka", "aliongoza", "ilipotea"])
def test_a_stem_is_not_taken_for_a_relative_marker(form):
    root = drawn(form).root
    assert "Tense=Past" in root.features
    assert "Link=" not in root.feats


@pytest.mark.parametrize("form", ["wanafunzi", "wanasiasa", "kitabu", "mlima", "huduma", "utamaduni", "hadithi"])
def test_a_noun_may_start_as_a_verb_does(form):
    assert drawn(form).root.upos == "NOUN"


@pytest.mark.parametrize(
    ("text", "form", "relation", "head"),
    [
        ("Wazee wa kijiji walijenga bwawa.", "Wazee", "nsubj", "walijenga"),
        ("Fundi aliyejenga daraja alipata tuzo.", "Fundi", "nsubj", "alipata"),
        ("Babu alipofika, aliwasha taa.", "Babu", "nsubj", "aliwasha"),
        ("Babu alimpa Neema kalamu.", "kalamu", "obj", "alimpa"),
        ("Daraja lilijengwa mwaka 1950 na wanakijiji.", "wanakijiji", "obl:agent", "lilijengwa"),
        ("Shule ina walimu wanane.", "walimu", "obj", "ina"),
        ("Wavuvi walishindwa kuvua kwa sababu bahari ilichafuka.", "ilichafuka", "advcl", "walishindwa"),
    ],
)
def test_a_word_finds_its_head(text, form, relation, head):
    tree = drawn(text)
    [word] = (one for one in tree.words if one.form == form)
    assert (word.deprel, tree.parent(word).form) == (relation, head)


def test_any_run_of_words_gives_a_tree():
    forms = """
    mtoto Neema mwaka 1950 Mei sokoni wa na ni kuwa alikuwa alisema alimpa aliyefika alipofika akiimba aende kulima
    ambaye kwa sababu ili kama wakati lakini huko sana huyu yake mkubwa kila , . : ( ) " %
    """.split()  # noqa: SIM905
    chance = random.Random(0)
    runs = [chance.choices(forms, k=chance.randint(1, 14)) for _ in range(3000)]
    runs += [[one, other] * 600 for one in ("kulima", "ambaye", "ili", "wa", "(") for other in ("kuwa", "na", "mtoto")]
    for run in runs:
        assert len(drawn(" ".join(run)).words) == len(run)


def test_other_languages_keep_their_trees():
    generator, text = Generator("en"), "The keeper painted the lamp."
    [parsed], [analysed] = generator.parse(text), generator.analyse(text).trees
    assert [word.head for word in analysed.words] == [word.head for word in parsed.words]
