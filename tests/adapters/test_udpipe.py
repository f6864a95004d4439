"""The `udpipe` parser's own errors, and a full-size model."""

import pytest

from quinductor_core import Generator
from quinductor_core.plugins import registry
from support import ROOT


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
    model = public_data / "data" / "parsers" / "sv_talbanken.udpipe"
    text = (ROOT / "examples" / "fyren.txt").read_text(encoding="utf-8")
    own, other = (
        {(pair.question, pair.answer) for pair in Generator("sv", method="paper", **choice).generate(text)}
        for choice in ({}, {"parser": "udpipe", "parser_model": model})
    )
    assert own & other
