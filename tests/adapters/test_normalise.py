"""The normaliser, on output that the libraries are known to give."""

from itertools import product

import pytest

from quinductor_adapters.normalise import RawToken, RawWord, build_tree


def token(form, head=0, deprel="root", span=None, **fields):
    absent = dict.fromkeys(("lemma", "upos", "xpos", "feats"))
    return RawToken(form, [RawWord(form, head=head, deprel=deprel, **absent | fields)], span)


def test_any_heads_at_all_become_one_tree_and_a_sound_tree_is_kept():
    kept = 0
    for heads in product(range(-1, 6), repeat=4):
        tree = build_tree("a b c d", [token(form, head, "dep") for form, head in zip("abcd", heads, strict=True)])
        assert [word.deprel == "root" for word in tree.words] == [word.head == 0 for word in tree.words]
        kept += tuple(word.head for word in tree.words) == heads
    assert kept == 4**3  # Cayley's count of the rooted trees on four words.


def test_the_root_label_settles_which_root_stays():
    tree = build_tree("a b c", [token("a", 0, "nsubj"), token("b", 2, "ROOT"), token("c", 0, "root")])
    assert [(word.head, word.deprel) for word in tree.words] == [(2, "nsubj"), (0, "root"), (2, "parataxis")]


@pytest.mark.parametrize("absent", [None, "_", ""])
def test_absent_fields_look_the_same(absent):
    fields = dict.fromkeys(("lemma", "upos", "xpos", "feats"), absent)
    word = build_tree("a b", [token("a"), token("b", 1, absent, **fields)]).words[1]
    assert (word.lemma, word.upos, word.xpos, word.feats, word.deprel) == ("b", "X", "", "", "dep")


def test_features_are_sorted():
    assert build_tree("a", [token("a", feats="NumType=Card|Number=Sing")]).root.feats == "Number=Sing|NumType=Card"


@pytest.mark.parametrize("relation", ["obl:tmod", "obl:npmod", "obl:unmarked"])
def test_renamed_subtypes_get_their_current_name(relation):
    assert build_tree("a b", [token("a"), token("b", 1, relation)]).words[1].deprel == "obl:unmarked"


@pytest.mark.parametrize("spans", [[(0, 3), (4, 11)], [None, None]])
def test_a_rewritten_token_gets_its_own_text_back(spans):
    tree = build_tree("see xxxxxxx", [token("see", span=spans[0]), token("<UNK>", 1, span=spans[1], lemma="<UNK>")])
    assert [(word.form, word.lemma, word.start) for word in tree.words] == [("see", "see", 0), ("xxxxxxx",) * 2 + (4,)]


def test_a_sentence_without_tokens_is_one_unknown_word():
    assert [(word.form, word.upos) for word in build_tree("a b", []).words] == [("a b", "X")]
