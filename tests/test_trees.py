from dataclasses import replace

import pytest

from quinductor_core import QuinductorError, Tree
from quinductor_core.parsing.preprocessing import prepare, restore
from quinductor_core.trees.spans import token_spans
from support import conllu
from worked_examples import TIM

CONTRACTION = (
    "# text = 😀  du pain\n1\t😀\t😀\tSYM\t_\t_\t4\tdep\t_\tTokenRange=10:11\n"
    "2-3\tdu\t_\t_\t_\t_\t_\t_\t_\tTokenRange=13:15\n2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_\n"
    "3\tle\tle\tDET\tX\tDefinite=Def\t4\tdet\t_\t_\n4\tpain\tpain\tNOUN\t_\t_\t0\troot\t_\tTokenRange=16:20\n\n"
)


def test_conllu_round_trip_keeps_spans_and_multiword_tokens():
    [tree] = Tree.from_conllu("\ufeff" + CONTRACTION.replace("\n", "\r\n"))
    assert [(word.start, word.end) for word in tree.words] == [(10, 11), (13, 15), (13, 15), (16, 20)]
    assert tree.to_conllu() == CONTRACTION


def test_navigation():
    friends = TIM.children(TIM.root, "obl")[0]
    assert [word.form for word in TIM.subtree(friends)] == ["with", "friends", "and", "family"]
    assert (TIM.parent(friends), TIM.parent(TIM.root)) == (TIM.root, None)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (conllu("a/X/0/root b/X/0/root"), "one root"),
        (conllu("a/X/0/root b/X/3/dep c/X/2/dep"), "cycle"),
        (conllu("a/X/0/root b/X/9/dep"), "not in the sentence"),
        (conllu("a/X/_/_"), "no head"),
        ("Just some text.\n", "ten tab-separated columns"),
    ],
)
def test_bad_conllu_names_the_line(text, problem):
    with pytest.raises(QuinductorError, match=f"line 3 .*{problem}"):
        Tree.from_conllu(conllu("fine/X/0/root") + text)


def test_tokens_that_a_parser_rewrote_still_get_their_text():
    text = "a 10  000 xxxx, b"
    assert [text[slice(*span)] for span in token_spans(text, ["a", "10 000", "<UNK>", ",", "b"])] == [
        "a", "10  000", "xxxx", ",", "b",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("sentence", "steps", "parsed", "forms"),
    [
        ("Åsa Ran", ["lowercase"], "åsa ran", ["Åsa", "Ran"]),
        ("İzmir Ran", ["lowercase"], "i̇zmir ran", ["İzmir", "Ran"]),
        ("A\u030asa\r\n  r\u00adan", [], "Åsa ran", ["A\u030asa", "r\u00adan"]),
        ("«Мой», до́м!", ["remove_punctuation", "remove_diacritics"], "Мои дом", ["Мой", "до́м"]),
    ],
)
def test_preprocessing_affects_parsing_only(sentence, steps, parsed, forms):
    prepared = prepare(sentence, steps)
    assert prepared.text == parsed
    [tree] = Tree.from_conllu(conllu("{}/X/2/dep {}/X/0/root".format(*parsed.split())))
    restored = restore(tree, prepared, sentence, 5)
    assert [word.form for word in restored.words] == forms
    assert [sentence[word.start - 5 : word.end - 5] for word in restored.words] == forms


def test_words_are_equal_when_all_their_fields_are():
    word = TIM.root
    assert {word, replace(word)} == {word}
    assert word not in (replace(word, id=word.id + 1), replace(word, xpos="other"), word.form, None)
