"""What Bengali spelling and the parser's slips ask of the pack. The tests skip without it."""

import re
import unicodedata

import pytest

from quinductor_core import Generator
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry


@pytest.fixture(scope="module")
def pack():
    if "bn" not in {one.code for one in registry().languages()}:
        pytest.skip("needs the 'bn' pack")
    return registry().language("bn")


@pytest.fixture(scope="module")
def generator(pack):
    return Generator(pack)


def answers(generator, text):
    return {pair.answer for pair in generator.generate(text, min_score=0)}


@pytest.mark.parametrize(
    ("sentences", "between"),
    [
        (["বৃষ্টি নামল।", "নদী ভরে গেল।"], ""),
        (["বৃষ্টি নামল৷", "নদী ভরে গেল৷"], " "),
        (["বৃষ্টি নামল|", "নদী ভরে গেল|"], " "),
        (["জে. সি. রায় এলেন।", "সভা শুরু হলো।"], " "),
        (["বৃষ্টি নামল.", "নদী ভরে গেল."], " "),
    ],
)
def test_sentences_end_at_a_danda_however_it_is_typed(pack, sentences, between):
    text = between.join(sentences)
    assert [text[start:end] for start, end in make_segmenter(pack).sentences(text)] == sentences


@pytest.mark.parametrize(
    "words", [["বোতল গুলি", "ভাঙল"], ["ফোন -এর", "দাম"], ["৪,৫০০টি", "বই"], ["আজ", "কে", "রাজা"], ["লাল", "টিপ"]]
)
def test_an_ending_belongs_to_its_word(pack, words):
    text = " ".join(words)
    assert [text[token.start : token.end] for token in make_segmenter(pack).tokens(text)] == words


def test_the_grammar_is_spelt_as_its_guards_read(pack):
    assert unicodedata.is_normalized("NFC", (pack.folder / "grammar.toml").read_text("utf-8"))


@pytest.mark.parametrize("letter", ["\u09df", "\u09af\u09bc"])
def test_a_letter_with_a_dot_may_be_one_character_or_two(generator, letter):
    place = f"কলকাতা{letter}"
    assert answers(generator, f"অমল সেন {place} জন্মগ্রহণ করেন।") == {unicodedata.normalize("NFC", place)}


def test_only_what_the_grammar_gave_a_class_is_asked_for(pack):
    """A seed that the parser misreads would teach a guard that fits any noun."""
    guards = (pack.models["clause"] / "guards.txt").read_text("utf-8").splitlines()
    assert len(guards) > 40
    assert [one for one in guards if not re.search("Class=|Implied=|nummod", one)] == []


def test_a_years_options_keep_bengali_digits(generator):
    text = "নীলিমা রায় ১৯২১ সালে একটি হাসপাতাল প্রতিষ্ঠা করেন।"
    pair = generator.generate(text, answer="১৯২১ সালে", choices=4)[0]
    assert len(pair.distractors) == 3
    assert all(re.fullmatch("[০-৯]{4} সালে", one) for one in pair.distractors)


def test_a_purpose_is_never_asked_for_without_its_object(generator):
    assert answers(generator, "ছাত্ররা ছবি আঁকার জন্য রং ব্যবহার করে।").isdisjoint({"আঁকার জন্য", "ছবি"})
