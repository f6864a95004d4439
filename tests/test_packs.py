"""What every installed pack must do."""

import re

import pytest

from quinductor_core import Generator, LanguagePack, QuinductorError
from quinductor_core.packs.model import Model
from quinductor_core.plugins import registry
from support import ROOT

PACKS = {pack.code: pack for pack in registry().languages()}
MODELS = [(code, method) for code, pack in PACKS.items() for method in pack.models]
EXAMPLES = {"en": "lighthouse.txt", "sv": "fyren.txt"}
SENTENCES = {
    "en": [
        "Dr. J. R. Hale left the U.S. Navy in Jan. 1950.",
        "“Why not?” she asked.",
        "He moved to the U.S.",
        "The pay was 3.5 dollars, i.e. very little.[4]",
        "“It is cold.",
        "Stay in!”",
        "1. Wait.",
    ],
    "sv": ["Hon besökte bl.a. Kiruna och t.ex. Abisko.", "Resan kostade 900 kr.", "Det var dyrt!", "– Ja, sa han."],
}


@pytest.mark.parametrize("code", PACKS)
def test_a_pack_bundles_both_methods(code):
    assert set(PACKS[code].models) == {"clause", "paper"}
    paper, clause = PACKS[code].models["paper"], PACKS[code].models["clause"]
    assert {"idf.json", "ngrams.json", "question_words.json"} < {path.name for path in paper.iterdir()}
    assert (clause / "grammar.toml").read_bytes() == (PACKS[code].folder / "grammar.toml").read_bytes()


@pytest.mark.parametrize(("code", "method"), MODELS)
def test_a_model_gives_well_formed_pairs(code, method):
    assert Model(PACKS[code].models[method]).info.parser.startswith("builtin ")
    text = (ROOT / "examples" / EXAMPLES[code]).read_text(encoding="utf-8")
    pairs = Generator(code, method=method).generate(text)
    assert len(pairs) >= 4
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    for pair in pairs:
        assert pair.question[0].isupper()
        assert re.search(r"[\w)]\?$", pair.question)
        assert text[pair.answer_start : pair.answer_end] == pair.answer
        assert pair.answer in pair.sentence
        assert pair.sentence in text
        assert pair.answer.lower() not in pair.question.lower()
        assert 0 <= pair.score <= 1
        assert pair.language == code


@pytest.mark.parametrize("code", PACKS)
def test_sentence_splitting(code):
    text = " ".join(SENTENCES[code])
    assert [text[start:end] for start, end in registry().segmenter(PACKS[code]).sentences(text)] == SENTENCES[code]


def test_multiword_tokens_have_spans():
    [tree] = Generator("en").parse("Ann's dog didn't bark.")
    assert [tree.text[word.start : word.end] for word in tree.words] == ["Ann", "'s", "dog", "did", "n't", "bark", "."]
    assert tree.multiword == ((1, 2), (4, 5))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('direction = "up"', "direction: Input should be 'ltr' or 'rtl'"),
        ('preprocessing = ["stem"]', "preprocessing.0"),
        ('question_word_positon = "end"', "Did you mean 'question_word_position'"),
        ('[punctuation]\nquestion_mark = ""', "punctuation.question_mark"),
        ("= 1", "not valid"),
    ],
)
def test_a_manifest_is_validated(tmp_path, lines, message):
    (tmp_path / "manifest.toml").write_text(f'format = 1\ncode = "xx"\nname = "X"\n{lines}\n')
    with pytest.raises(QuinductorError, match=message):
        LanguagePack(tmp_path)
