"""What the Arabic, Japanese, Korean and Telugu scripts ask of the packs. Each test skips without its pack."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from quinductor_core import Generator
from quinductor_core.parsing.preprocessing import prepare
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry


def pack(code):
    if code not in {one.code for one in registry().languages()}:
        pytest.skip(f"needs the '{code}' pack")
    return registry().language(code)


def asked(code, text):
    pairs = Generator(pack(code)).generate(text, min_score=0)
    assert pairs
    return pairs


def tokens(code, text):
    return [text[token.start : token.end] for token in make_segmenter(pack(code)).tokens(text)]


def test_vowel_marks_go_but_a_hamza_stays():
    assert prepare("أَسَّسَ إِمَامٌ", ["remove_diacritics"], "أإ").text == "أسس إمام"


def test_arabic_clitics_are_cut_off_and_names_are_not():
    assert tokens("ar", "وفي بغداد درس الفقه بكتابها") == ["و", "في", "بغداد", "درس", "الفقه", "ب", "كتاب", "ها"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("وصل في شهر سبتمبر", "سبتمبر"),
        ("هذا منهج جديد.", "منهج"),
        ("بني السور سنة 412 هـ في الشتاء.", "هـ"),
        ("بني السور سنة 412هـ في الشتاء.", "هـ"),
        ("كان يومه حافلا بالعمل.", "حافلا"),
        ("شرب ماء قليلا ثم نام.", "قليلا"),
        ("هذا بيت جمـــيل جدا.", "جمـــيل"),
    ],
)
def test_an_arabic_word_is_cut_only_at_a_clitic(text, word):
    assert word in tokens("ar", text)


def test_an_arabic_answer_keeps_its_vowel_marks_and_its_place():
    text = "افْتَتَحَ الْمَلِكُ الْمَتْحَفَ فِي عَامِ 1958."
    for pair in asked("ar", text):
        assert text[pair.answer_start : pair.answer_end] == pair.answer
        assert pair.question.endswith("؟")
        assert any(unicodedata.combining(character) for character in pair.answer)
    assert pack("ar").manifest.direction == "rtl"


def test_only_a_long_arabic_sentence_is_cut_at_a_run_on():
    segmenter, short = make_segmenter(pack("ar")), "وصل الملك، وكان الجو باردا."
    assert len(segmenter.sentences(short)) == 1
    assert len(segmenter.sentences("كلمة " * 20 + short)) == 2


def test_japanese_numbers_stay_whole_and_spaces_are_no_tokens():
    assert tokens("ja", "高さは3,776.2 mだ。") == ["高", "さ", "は", "3,776.2", "m", "だ", "。"]


def test_the_japanese_segmenter_serves_several_threads():
    segmenter = make_segmenter(pack("ja"))
    texts = [f"{year}年に橋が完成した。" * (year % 7 + 1) for year in range(1900, 2000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(segmenter.tokens, texts)) == [segmenter.tokens(text) for text in texts]


def test_a_japanese_question_word_takes_ga_and_a_topic_keeps_wa():
    text, generator = "佐藤一郎は図書館を設立した。", Generator(pack("ja"))
    assert generator.generate(text, answer="佐藤一郎")[0].question == "誰が図書館を設立したか？"
    assert generator.generate(text, answer="図書館")[0].question == "佐藤一郎は何を設立したか？"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_korean_answer_stops_before_its_particle(form):
    text = unicodedata.normalize(form, "박영수는 목포에서 태어났다.")
    [pair, *_] = Generator(pack("ko")).generate(text, answer=unicodedata.normalize(form, "목포"))
    assert (pair.question, pair.answer) == ("박영수는 어디에서 태어났는가?", "목포")
    assert unicodedata.normalize("NFC", text[pair.answer_start : pair.answer_end]) == "목포"


def test_telugu_keeps_its_joiners():
    text, word = "వెంకయ్య 1990లో కంప్యూటర్\u200cను కొన్నాడు.", "కంప్యూటర్\u200cను"
    assert word in tokens("te", text)
    assert word in Generator(pack("te")).generate(text, answer="1990")[0].question
