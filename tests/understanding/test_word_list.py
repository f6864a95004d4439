"""A word list that is read in parts answers as the library does, which reads all of it."""

import lzma
from itertools import islice

import pytest
from simplemma.strategies.dictionaries import StreamDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from quinductor_core.analysis import dictionary
from quinductor_core.analysis.word_list import SIGNATURE, WordList


@pytest.mark.parametrize("language", ["en", "fa", "ms"])
def test_listed_and_unlisted_forms_get_the_librarys_answers(language):
    whole = StreamDictionaryFactory().get_dictionary(language)
    own = WordList(lzma.decompress(dictionary._files()[language].read_bytes()))
    listed = [*islice(whole, 0, None, 61), min(whole), max(whole), max(whole, key=len)]
    forms = ["", "\0", "\U0010ffff", *(form for one in listed for form in (one, one[:-1], f"{one}q"))]
    assert [own.get(form) for form in forms] == [whole.get(form) for form in forms]


def test_a_list_may_be_backwards_and_hold_long_forms_and_a_long_row_with_one_lemma():
    row = b"".join(b"\x01\x02%c%c\xfe" % (first, second) for first in b"abcdefghij" for second in b"abcdefghijklm")
    long = b"\x00\xc8\x01" + b"z" * 200 + b"\x64\x01s" + b"\xc8\x01\x01a\xfe"
    words = WordList(SIGNATURE + b"\x01\x85\x01" + b"\x00\x01x\xff\x03cba" + row + long)
    assert [words.get(form) for form in ("x", "mjx", "xjm", "njx")] == ["abc", "abc", None, None]
    assert words.get("z" * 200) == words.get("a" + "z" * 200) == "s" + "z" * 100


def test_the_lists_are_found_without_the_library():
    assert dictionary._files().keys() == SUPPORTED_LANGUAGES


def test_a_list_that_is_not_found_is_left_to_the_library(monkeypatch):
    monkeypatch.setattr(dictionary, "_files", dict)
    monkeypatch.setattr(dictionary, "_look_up", dictionary._look_up.__wrapped__)
    assert dictionary.dictionary_name("en") == "en"
    assert dictionary.Dictionary("en").lemma_of("dug") == "dig"
