"""What every installed pack must do."""

import re

import pytest

from quinductor_core import Generator, LanguagePack, QuinductorError
from quinductor_core.authoring.checking import Suite, read_pack_examples
from quinductor_core.packs.model import Model
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry
from support import ROOT, WITHOUT_DATA

PACKS = {pack.code: pack for pack in registry().languages()}
MODELS = [(code, method) for code, pack in PACKS.items() for method in pack.models]
SUITES = {code: Suite(pack, ROOT / "langpacks" / code) for code, pack in PACKS.items()}


@pytest.mark.parametrize("code", PACKS)
def test_a_pack_bundles_each_method_that_it_has_data_for(code):
    models = PACKS[code].models
    assert set(models) == ({"clause"} if code in WITHOUT_DATA else {"clause", "paper"})
    if paper := models.get("paper"):
        assert {"idf.json", "ngrams.json", "question_words.json"} < {path.name for path in paper.iterdir()}
    assert (models["clause"] / "grammar.toml").read_bytes() == (PACKS[code].folder / "grammar.toml").read_bytes()


@pytest.mark.parametrize(("code", "check"), [(code, check) for code in SUITES for check in SUITES[code].checks])
def test_conformance(code, check):
    assert SUITES[code].problems(check) == []


@pytest.mark.parametrize(("code", "method"), MODELS)
def test_a_model_is_the_builtin_parsers_and_ranks_its_pairs(code, method):
    assert Model(PACKS[code].models[method]).info.parser.startswith("builtin ")
    pairs = Generator(code, method=method).generate(read_pack_examples(PACKS[code]).text)
    scores = [pair.score for pair in pairs]
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] <= scores[0] <= 1
    assert {pair.language for pair in pairs} == {code}


@pytest.mark.parametrize("code", PACKS)
def test_citation_marks_are_tokens_of_their_own(code):
    tokens = make_segmenter(PACKS[code]).tokens("Anna 160.[1][22]")
    assert [word for token in tokens for word in token.words][-6:] == ["[", "1", "]", "[", "22", "]"]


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
        ("joins = [['a b', '\\2']]", "does not fit"),
        ("= 1", "not valid"),
    ],
)
def test_a_manifest_is_validated(tmp_path, lines, message):
    (tmp_path / "manifest.toml").write_text(f'format = 1\ncode = "xx"\nname = "X"\n{lines}\n')
    with pytest.raises(QuinductorError, match=message):
        LanguagePack(tmp_path)


@pytest.mark.parametrize("code", PACKS)
def test_a_pack_that_keeps_under_three_is_marked_experimental(code):
    """The mark agrees with the README's figure on the texts that people wrote."""
    row = re.search(rf"\| `{code}` \| (\d\.\d) ", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert PACKS[code].manifest.experimental == (float(row[1]) < 3)


def test_a_faulty_cue_is_named_when_its_pack_is_used(tmp_path):
    (tmp_path / "manifest.toml").write_text('format = 1\ncode = "xx"\nname = "X"\n[cues]\npages = ["p", "(side"]\n')
    manifest = LanguagePack(tmp_path).manifest
    with pytest.raises(QuinductorError, match=r"'xx' pack, cues.pages: '\(side' is not a regular expression"):
        _ = manifest.conventions
