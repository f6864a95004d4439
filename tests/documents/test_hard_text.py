"""Text that has broken other tools."""

import pytest

from quinductor_core import Generator, LanguagePack, QuinductorError
from quinductor_core.config import Settings
from quinductor_core.documents import streams
from quinductor_core.errors import TooLargeError
from quinductor_core.parsing import text_parser as text_parser
from quinductor_core.parsing.text_parser import TextParser

ARABIC = """
format = 1
code = "ar"
name = "Arabic"
direction = "rtl"
preprocessing = ["remove_diacritics"]
[punctuation]
sentence_ends = ".!؟"
"""


def spy(monkeypatch, parser):
    """Note the sentences that a parser is given."""
    given, parse = [], parser.parse
    monkeypatch.setattr(parser, "parse", lambda sentences: given.extend(sentences) or parse(sentences))
    return given


@pytest.mark.parametrize(
    "run",
    ["so then we went on and " * 100, " ".join(f"{n} {n * 7} kg" for n in range(300)), "Anna Berg, Tom Dunn, " * 100],
    ids=["transcript", "table", "names"],
)
def test_an_overlong_sentence_is_skipped_before_parsing_and_counted(sample, monkeypatch, caplog, run):
    given = spy(monkeypatch, sample.generator._pipeline.text_parser.parser)
    sample.check(f"{run}\n\n{sample.text}\n{run}")
    assert max(map(len, given)) < 200
    assert "skipped 2 of 10 sentences for being over 1000 characters" in caplog.text


def test_a_multiword_token_is_quoted_as_it_was_written():
    pytest.importorskip("quinductor_de")
    text = "Die Fischer  fanden das Boot am\nStrand."
    pairs = Generator("de").generate(text, answer="Die Fischer")
    assert pairs[0].question == "Wer fand das Boot am Strand?"


def test_a_contraction_is_quoted_as_it_was_written(sample):
    [pair] = sample.generator.generate(
        "Ann  painted the keeper's boat.[2]", answer="the keeper's boat", max_questions=1
    )
    assert (pair.answer, pair.answer_start) == ("the keeper's boat", 13)


@pytest.fixture
def arabic(tmp_path):
    (tmp_path / "manifest.toml").write_text(ARABIC, encoding="utf-8")
    return TextParser(LanguagePack(tmp_path), Settings())


def test_an_arabic_article_is_split_before_it_is_parsed(arabic, monkeypatch):
    given = spy(monkeypatch, arabic.parser)
    assert len(list(arabic.parse("بنى العمال المنارة على الجزيرة. هل رآها البحارة؟ " * 30))) == 60
    assert set(given) == {"بنى العمال المنارة على الجزيرة.", "هل رآها البحارة؟".replace("آ", "ا")}


def test_arabic_vowel_marks_are_hidden_from_the_parser_and_kept_in_what_is_shown(arabic, monkeypatch):
    given = spy(monkeypatch, arabic.parser)
    [tree] = arabic.parse("كَتَبَ  الوَلَدُ رِسَالَةً.")
    assert given == ["كتب الولد رسالة."]
    assert [word.form for word in tree.words] == ["كَتَبَ", "الوَلَدُ", "رِسَالَةً", "."]


@pytest.mark.parametrize("step", ["tokens", "sentences"])
def test_an_address_that_crashes_the_tokenizer_fails_alone(sample, monkeypatch, caplog, step):
    segmenter = sample.generator._pipeline.text_parser.segmenter
    sound = getattr(segmenter, step)
    monkeypatch.setattr(segmenter, step, lambda text: [][0] if "://" in text else sound(text))
    sample.check(f"See https://example.org/a?b=(c) for more.\n\n{sample.text}")
    assert "failed on 'See https://example.org/a?b=(c) for more.', which was skipped. IndexError" in caplog.text


def test_a_parser_that_fails_on_everything_is_an_error(sample, monkeypatch):
    monkeypatch.setattr(sample.generator._pipeline.text_parser.parser, "parse", lambda sentences: 1 / 0)
    with pytest.raises(QuinductorError, match=r"The parser 'builtin' failed. ZeroDivisionError"):
        sample.generator.generate(sample.text)


def test_all_of_a_long_text_is_read(sample):
    text = "It rained. " * 3 * text_parser.BATCH_SENTENCES + "Margaret Dunn designed the tower in 1862."
    assert max(pair.answer_end for pair in sample.generator.generate(text)) > len(text) - 42


def test_a_text_past_the_limit_is_refused_not_cut(sample, monkeypatch):
    monkeypatch.setattr(streams, "MAX_CHARACTERS", 100)
    with pytest.raises(TooLargeError, match=r"more than 100 characters.*Split it"):
        sample.generator.generate(sample.text)
