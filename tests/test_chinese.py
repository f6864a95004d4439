"""The Chinese pack: its scripts, its words, and the trees that its annotator builds."""

import random
from functools import cache

import pytest

from quinductor_core import Generator, Tree, Word
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry

chain = pytest.importorskip("quinductor_zh.chain")
nodes = pytest.importorskip("quinductor_zh.nodes")
script = pytest.importorskip("quinductor_zh.script")
splitting = pytest.importorskip("quinductor_zh.splitting")


@cache
def chinese():
    return Generator("zh")


def items(text, kind):
    document = chinese().analyse(text)
    drafts = chinese()._pipeline.quiz_maker.drafts(document, [kind])
    return {(draft.pair.question, draft.pair.answer) for draft in drafts}


def asked(text):
    return {(pair.question, pair.answer) for pair in chinese().generate(text, min_score=0)}


@pytest.mark.parametrize(
    ("text", "traditional"),
    [("他看著那座橋。", True), ("他看着那座桥。", False), ("他有一本名著。", False), ("", False)],
)
def test_the_script_is_told(text, traditional):
    assert script.is_traditional(text) == traditional


def test_a_particle_is_told_from_the_word_that_is_spelt_like_it():
    assert script.simplified("著名的學者拿著他的著作") == "著名的学者拿着他的著作"


@pytest.mark.parametrize(
    "words",
    ["这 是 三 个 博物馆 。", "机器 以 煤 为 燃料", "他 买 了 很多 零件", "iPad 重 0.5 千克", "這 是 三 個 博物館"],
)
def test_words(words):
    text = words.replace(" ", "")
    tokens = make_segmenter(registry().language("zh")).tokens(text)
    assert [text[token.start : token.end] for token in tokens] == words.split()


def test_a_gap_hides_a_whole_term_title_or_list():
    text = "玛丽·居里翻译了《海岛笔记》。合金由铜、锡和铅组成。火山喷发掩埋了山下的村庄。"
    hidden = {answer for _, answer in items(text, "gap")}
    assert {"玛丽·居里", "《海岛笔记》", "火山喷发"} <= hidden
    assert hidden.isdisjoint({"玛丽", "居里", "海岛", "铜", "锡", "铅", "火山"})


def test_a_gap_loses_its_opening_connective_and_keeps_an_inner_one():
    gaps = items("不过，虽然山路很陡，但是商队翻过了雪山。", "gap")
    assert ("虽然山路很陡，但是商队翻过了_____。", "雪山") in gaps


CHAIN = (
    "沿海的渔民使用木船捕捞带鱼和黄鱼，山区的农民在梯田里种植水稻和茶叶，草原的牧民依靠马匹放养绵羊和骆驼，"
    "城里的工匠用黏土烧制瓷器和砖瓦，南方的商人沿着运河贩卖丝绸和食盐。"
)


def test_a_long_chain_gives_a_gap_in_each_clause():
    gaps = items(CHAIN, "gap")
    assert ("山区的农民在_____里种植水稻和茶叶。", "梯田") in gaps
    filled = {question.replace("_____", answer) for question, answer in gaps}
    assert filled == {f"{clause}。" for clause in CHAIN.removesuffix("。").split("，")}


def test_a_piece_of_a_chain_keeps_its_place_in_the_text():
    pairs = chinese().generate(CHAIN, types=["gap"], min_score=0)
    assert len(pairs) > 1
    assert all(CHAIN[one.answer_start : one.answer_end] == one.answer and one.sentence in CHAIN for one in pairs)


@pytest.mark.parametrize("opening", ["如果天气一直晴朗，", "老人认为，"])
def test_a_chain_is_not_split_from_its_condition_or_speaker(opening):
    assert len(chinese().analyse(opening + CHAIN).sentences) == 1


def test_a_gap_does_not_split_a_superlative():
    hidden = {answer for _, answer in items("汉字的最小单位是笔画。", "gap")}
    assert "笔画" in hidden
    assert "小单位" not in hidden


def test_a_reason_gives_its_subject_to_the_result():
    assert ("竹子为什么适合做家具？", "含有大量纤维") in asked("竹子含有大量纤维，因此适合做家具。")


def test_clauses_after_because_are_one_reason():
    assert asked("山里的苹果特别甜，因为白天阳光充足，夜间气温很低。") == {
        ("为什么山里的苹果特别甜？", "白天阳光充足，夜间气温很低")
    }


def test_what_depends_on_a_condition_is_not_asked_without_it():
    questions = {question for question, _ in asked("如果气温继续升高，冰川就会融化，海水会淹没沿海的农田。")}
    assert questions
    assert all(question.startswith("如果") for question in questions)


def test_another_languages_trees_are_left_alone():
    english = Generator("en")
    [tree] = english.analyse("The keeper is a sailor.").trees
    assert tree.root.form == "sailor"


def test_any_words_and_tags_make_a_tree_of_the_same_text():
    forms = [*"，，“”（）《》、。·是的而以把叫说时和了三个河", "因为", "所以", "为了", "如果", "学生", "发现"]
    tags, relations = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PART", "PUNCT"], ["nsubj", "acl", "obj", "cop"]
    chance = random.Random(1)
    for _ in range(1000):
        words, text = [], ""
        for id_, form in enumerate(chance.choices(forms, k=chance.randint(1, 12)), 1):
            link = chance.randint(id_ > 1, id_ - 1), chance.choice(relations)
            words.append(Word(id_, form, form, chance.choice(tags), *link, len(text), len(text) + len(form)))
            text += form
        old = Tree(text, tuple(words))
        own = nodes.nodes_of(old, {"学生"})
        chain.link_sentence(own)
        assert "".join(word.form for word in nodes.tree_of(own, old).words) == text
        assert [one for piece, _ in splitting.pieces_of(own) for one in own[piece]] == own
