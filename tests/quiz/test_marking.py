"""One table of replies, which `is_right` and its JavaScript twin must both mark alike. It is model-written."""

import json
import shutil
import subprocess
from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from quinductor_core import LanguagePack, Pair, Part, QuinductorError, is_right
from quinductor_core.items.marking import is_typable, number_of, wordings_of
from quinductor_core.items.marking_words import marking_words
from quinductor_core.items.pair import record_of


def pair(answer, language="en", **fields):
    usual = {"question": "?", "sentence": "", "score": 1, "template": "", "source": None}
    return Pair(**usual | fields, answer=answer, language=language, answer_start=0, answer_end=0)


STEPS = {"type": "ordering", "parts": (Part("Dig."), Part("Sow."), Part("Reap."))}
ORDERING = pair("b, c, a", question="Order them.\na) Reap.\nb) Dig.\nc) Sow.", **STEPS)
KANA = pair("イ, ウ, ア", "ja", question="並べなさい。\nア) Reap.\nイ) Dig.\nウ) Sow.", **STEPS)
MATCHING = pair(
    "cat – purrs; dog – barks; cow – moos",
    type="matching",
    question="Match them.\n1. cat\n2. dog\n3. cow\na) moos\nb) purrs\nc) barks",
    parts=(Part("cat", "purrs"), Part("dog", "barks"), Part("cow", "moos")),
)

# A pair, its right replies and its wrong ones.
CASES = [
    (pair("in 1940"), "1940| IN  1940. |１９４０|١٩٤٠|౧౯౪౦|nineteen forty", "in|1941|19 40|194|| |?"),
    (pair("1940", sentence="It fell in 1940."), "in 1940", "before 1940|fell in 1940"),
    (pair("1940", sentence="It fell before 1940."), "1940", "before 1940"),
    (pair("in the old tower"), "the old tower|old tower|oldtower", "the|in the|tower|old"),
    (pair("in the"), "in the", "the"),
    (pair("before 1940"), "Before 1940", "1940|in 1940"),
    (pair("by 1940"), "by 1940", "1940"),
    (pair("from 1940"), "from 1940", "1940"),
    (pair("from Oslo"), "Oslo", "to Oslo"),
    (pair("from 1940 to 1945"), "1940 to 1945", "1940|1945"),
    (pair("without water"), "without water", "water"),
    (pair("more than 5"), "more than five", "5|five|than 5"),
    (pair("at least 5"), "at least five", "5|least 5"),
    (pair("not in Oslo"), "not in oslo", "in Oslo|Oslo"),
    (pair("a few"), "a few", "few"),
    (pair("2.5"), "2.5|２．５|٢٫٥", "25|2 5|2|2/5|2:5"),
    (pair("25"), "twenty-five|twenty five|25.", "2.5|2,5|2 5|-25|.25|2⁵"),
    (pair("−5"), "-5|- 5|–5", "5|five"),
    (pair("0.5"), ".5", "5|05"),
    (pair("1½"), "1 1/2", "11/2"),
    (pair("10²"), "10^2", "102"),
    (pair("1914–1918"), "1914-1918|1914 - 1918|1914 -1918", "19141918"),
    (pair("12,000 people"), "12000 people|12 000 people|twelve thousand people", "12.000 people|12 people"),
    (pair("three dogs"), "3 dogs", "3|4 dogs"),
    (pair("two hundred and fifty"), "250", "200|50|2 hundred"),
    (pair("one day"), "one day", "1"),
    (pair("40%"), "40 %|40 percent|forty percent", "40|40‰"),
    (pair("forty percent"), "40%", "40"),
    (pair("$5"), "$ 5", "€5"),
    (pair("C++"), "c++", "C|C#"),
    (pair("?"), " ? ", "!|"),
    (pair("“Dunn’s tower”"), '"Dunn\'s tower"|Dunns tower|Dunn´s tower', "Dunn"),
    (pair("H₂O"), "h2o", "HO"),
    (pair("1.200,5", "de"), "1200,5|1200.5|1 200,5", "12005|1,2005"),
    (pair("1,200", "de"), "1,200", "1200|1.200"),
    (pair("30 528", "fi"), "30528", "30.528|30,528"),
    (pair("in der Straße", "de"), "STRASSE", "der"),
    (pair("ohne Wasser", "de"), "ohne wasser", "Wasser"),
    (pair("i Skåne", "sv"), "skåne|Ska\u030ane", "Skane|i"),
    (pair("för tre år sedan", "sv"), "för 3 år sedan", "tre år"),
    (pair("à l’école", "fr"), "l'école|école", "l'|à"),
    (pair("unos 20 años", "es"), "unos veinte años", "20 años"),
    (pair("vuonna 1940", "fi"), "1940", "vuonna"),
    (pair("в 1940 году", "ru"), "1940|в 1940", "году"),
    (pair("с 1940 года", "ru"), "с 1940", "1940"),
    (pair("Пётр", "ru"), "петр", "пётра"),
    (pair("мой", "ru"), "МОЙ", "мои"),
    (pair("pada tahun 1940", "id"), "tahun 1940|1940", "tahun"),
    (pair("فِي الْمَدِينَةِ", "ar"), "في المدينة", "في"),
    (pair("إلى أسوان", "ar"), "الى اسوان|اسـوان", "إلى"),
    (pair("東京で", "ja"), "東京", "で|京都"),
    (pair("1940年まで", "ja"), "１９４０年まで", "1940年|1940"),
    (pair("三人", "ja"), "3人|３人", "四人"),
    (pair("ガス", "ja"), "ｶﾞｽ", "カス"),
    (pair("서울에서", "ko"), "서울", "에서"),
    (pair("భారతదేశంలో", "te"), "భారతదేశం", "లో"),
    (pair("in 1940", "xx"), "IN 1940", "1940"),
    (pair("True", type="truefalse"), "true", "false|not true"),
    (pair("Неверно", "ru", type="truefalse"), "неверно|False", "Верно|true"),
    (pair("True", "de", type="truefalse"), "richtig", "falsch"),
    (pair("Falsch", "de", type="truefalse", accepted=("Richtig", "True")), "false", "Richtig|True"),
    (ORDERING, "bca|B C A|b-c-a|b > c > a|b→c→a|1. b 2. c 3. a|Dig, sow, reap", "abc|bc|bcab|Sow, dig, reap"),
    (KANA, "イウア|イ→ウ→ア|ｲ､ｳ､ｱ", "アイウ"),
    (MATCHING, "b c a|1b 2c 3a|1-b, 2-c, 3-a|1=b;2=c;3=a|cat: purrs, dog: barks, cow: moos", "a b c|1b 2a 3c|cat"),
    (pair("cells", accepted=("cells", "cell"), distractors=("Cell", "walls")), "cells", "cell|walls"),
    (pair("in Oslo", distractors=("from Oslo",)), "in oslo", "from Oslo|Oslo"),
    (pair("Polish", distractors=("polish",)), "Polish", "polish"),
    (pair("Ann Dunn", accepted=("Ann Dunn", "Dunn")), "dunn", "Ann"),
    (pair("in 1941", accepted=("in 1940", "1940")), "1941", "1940|in 1940"),
]
REPLIES = [
    (one, reply, right)
    for one, rights, wrongs in CASES
    for replies, right in ((rights, True), (wrongs, False))
    for reply in replies.split("|")
]


def in_javascript(asked):
    """Mark each pair and reply with the twin."""
    if not shutil.which("node"):
        pytest.skip("needs Node.js, to run marking.js")
    script = (files("quinductor_core") / "web/static/marking.js").read_text(encoding="utf-8")
    script += """
    const asked = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
    console.log(JSON.stringify(asked.map(([item, reply]) => isRight(item, reply))));"""
    given = json.dumps([(record_of(one), reply) for one, reply in asked])
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout)


@pytest.mark.parametrize(
    ("one", "reply", "right"), REPLIES, ids=[f"{one.answer}: {reply}" for one, reply, _ in REPLIES]
)
def test_a_reply_is_marked(one, reply, right):
    assert is_right(one, reply) is right


def test_the_twin_marks_the_same_table():
    marks = in_javascript([(replace(one, accepted=wordings_of(one)), reply) for one, reply, _ in REPLIES])
    assert [
        (one.answer, reply) for (one, reply, right), mark in zip(REPLIES, marks, strict=True) if mark != right
    ] == []


def test_the_twin_ignores_stale_wordings():
    edited = pair("in 1941", accepted=("in 1940", "1940"))
    assert in_javascript([(edited, reply) for reply in ("In 1941", "1940", "in 1940")]) == [True, False, False]


def test_the_twin_agrees_on_random_texts():
    chance, signs = Random(1), [*"01 5  .,-−:/aAßΣİёй٣𝟗²½´’%+→_\n\u00a0\u200d\u0301أَｶﾞ😀", "000"]
    asked = []
    for _ in range(4000):
        answer = chance.choices(signs, k=chance.randint(1, 6))
        reply = list(answer)
        reply[(at := chance.randrange(len(reply))) : at + chance.randint(0, 1)] = chance.choices(signs)
        text, parts = "".join(answer), chance.choice([(), (Part("a"),)])
        asked.append((pair(text, accepted=(text,), parts=parts), "".join(reply)))
    marks = [is_right(one, reply) for one, reply in asked]
    assert 400 < sum(marks) < 3600
    differing = zip(asked, marks, in_javascript(asked), strict=True)
    assert [(one.answer, reply) for (one, reply), own, twins in differing if own != twins] == []


@pytest.mark.parametrize(
    ("answer", "language", "value"),
    [
        ("1940", "en", 1940), ("1,200", "en", 1200), ("1,200", "de", 1.2), ("1.200", "de", 1200), ("−2,5", "fi", -2.5),
        ("١٢", "ar", 12), ("12 000", "xx", 12000), ("1.200", "xx", None), ("in 1940", "en", None),
        ("three", "en", None), ("5 km", "en", None), ("007", "en", None), ("1.2.2020", "de", None),
        ("3:30", "en", None), ("9" * 5000, "en", None),
    ],
    ids=lambda value: str(value)[:12],
)  # fmt: skip
def test_only_a_bare_number_has_a_value(answer, language, value):
    assert number_of(pair(answer, language)) == value


def test_an_answer_is_typable_if_one_wording_is_short():
    assert is_typable(pair("in the old stone tower"))
    assert is_typable(MATCHING)
    assert is_typable(pair("東京で", "ja"))
    assert not is_typable(pair("because the river had flooded the fields"))
    assert not is_typable(pair("川の水があふれて畑が水につかったため", "ja"))


def test_a_faulty_expression_names_its_file(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "manifest.toml").write_text('format = 1\ncode = "xx"\nname = "X"\n')
    (tmp_path / "words/marking.toml").write_text("before = '(the_'")
    with pytest.raises(QuinductorError, match=r"marking\.toml: 'before' has a faulty expression"):
        marking_words(LanguagePack(tmp_path))
