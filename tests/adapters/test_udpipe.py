"""The `udpipe` parser's own errors, and a full-size model."""

from collections import Counter

import pytest

from quinductor_core import Generator
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import read_examples
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.plugins import registry


def test_it_asks_for_a_model(cli, text_file):
    result = cli("parse", text_file, "--parser", "udpipe")
    assert result.status == 2
    assert "--parser-model" in result.err


def test_a_model_that_only_tokenizes_is_refused(cli, text_file):
    model = registry().language("en").folder / "tokenizer.udpipe"
    result = cli("parse", text_file, "--parser", "udpipe", "--parser-model", model)
    assert (result.status, result.out) == (1, "")
    assert "a tokenizer, a tagger and a parser" in result.err


def test_the_swedish_packs_templates_fire_under_a_real_model(public_data):
    pytest.importorskip("quinductor_sv")
    udpipe = {"parser": "udpipe", "parser_model": public_data / "data" / "parsers" / "sv_talbanken.udpipe"}
    examples = read_examples(public_data / "data" / "qa" / "sv" / "swequadmc-dev.json.gz")
    located = locate(examples, TextParser(*pack_and_settings("sv")).sentence_spans, Counter())
    sentences = dict.fromkeys(one.sentence for one in located)
    own, other = (
        {(pair.question, pair.answer) for sentence in sentences for pair in generator.generate(sentence)}
        for generator in (Generator("sv", method="paper"), Generator("sv", method="paper", **udpipe))
    )
    assert len(other) > len(own) / 2
    assert len(own & other) > len(own) / 10
