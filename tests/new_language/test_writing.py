"""What `pack new` reads off a language's spelling, and how the simple segmenter follows it."""

import pytest

from quinductor_adapters.segmenters.simple import SimpleSegmenter
from quinductor_core import LanguagePack
from quinductor_core.authoring.writing import writing_of
from quinductor_core.datasets.reading import Example


def writing(context, question, page=""):
    return writing_of([Example(context, question, ("x",))], page)


@pytest.mark.parametrize(
    ("context", "question", "expected"),
    [
        ("Ana canta.", "¿Quién canta?", ("ltr", "?", "¿", ".")),
        ("राम आया।", "कौन आया?", ("ltr", "?", "", "।")),
        ("علی آمد.", "کی آمد؟", ("rtl", "؟", "", ".")),
        ('Eva said "no"', 'Who said "no"', ("ltr", "?", "", ".")),
    ],
)
def test_marks_and_direction(context, question, expected):
    found = writing(context, question)
    assert (found.direction, found.question_mark, found.question_opener, found.stop) == expected
    assert {found.stop, found.question_mark} <= set(found.sentence_ends)


def test_an_elided_article_is_told_from_a_suffix():
    assert writing("L'acqua e l'aria dell'isola.", "Che?").elisions
    assert not writing("Ankara'da ve İzmir'de, Bursa'da.", "Ne?").elisions


def test_abbreviations_and_ordinals():
    found = writing(
        "Han kom.", "Hvem kom?", "Den 3. maj kom ca. 40 gæster, bl.a. børn. De sad i en sal. 12 gik i en sal nu."
    )
    assert (found.abbreviations, found.ordinal_stops) == (["bl.a", "ca"], True)


@pytest.mark.parametrize(
    ("flags", "sentence", "words"),
    [
        ("", "EU's nord-syd.", "EU ' s nord - syd ."),
        ("whole_words = true", "EU's nord-syd - bl.a. 3. maj.", "EU's nord-syd - bl.a. 3. maj ."),
        ("whole_words = true", "'Ja...' sa han.[1]", "' Ja . . . ' sa han . [ 1 ]"),
        ("whole_words = true\nelisions = true", "L'acqua dell’isola.", "L' acqua dell’ isola ."),
    ],
)
def test_words_are_kept_whole(tmp_path, flags, sentence, words):
    (tmp_path / "manifest.toml").write_text(f'format = 1\ncode = "xx"\nname = "X"\n[segmenter]\n{flags}\n')
    tokens = SimpleSegmenter(LanguagePack(tmp_path)).tokens(sentence)
    assert [sentence[token.start : token.end] for token in tokens] == words.split()
