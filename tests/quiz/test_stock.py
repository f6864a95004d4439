"""A pack's stock of options: its file, and how it is derived."""

import gzip
import json
import shutil

import numpy as np
import pytest

from quinductor_core import Generator, LanguagePack
from quinductor_core.authoring import stocking
from quinductor_core.authoring.building import build_options
from quinductor_core.errors import QuinductorError
from quinductor_core.items.distractors.forms import Forms
from quinductor_core.items.distractors.lists import OPPOSITE, groups_by_word, groups_in
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.stock import Stock, path_of, stock_of
from quinductor_core.plugins import registry
from support import ROOT, WITHOUT_DATA

RECIPE = """format = 1
held_out = [{ file = "held.jsonl" }]
[models.clause]
[options]
data = ["texts.jsonl"]
"""
HELD = "A walrus slept on the pier."


@pytest.fixture
def project(tmp_path):
    shutil.copytree(Generator("en").pack.folder, tmp_path / "pack", ignore=shutil.ignore_patterns("stock.npz"))
    (tmp_path / "recipe.toml").write_text(RECIPE)
    texts = [(ROOT / "examples" / "lighthouse.txt").read_text("utf-8"), HELD]
    for name, own in (("texts", texts), ("held", [HELD])):
        lines = (json.dumps({"context": text, "question": "What?", "answer": text[:1]}) for text in own)
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines))
    return tmp_path


@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_pack_has_a_small_stock_of_short_phrases(pack):
    assert rules_of(pack).families
    if pack.code in WITHOUT_DATA:
        assert stock_of(pack) is None
        return
    assert path_of(pack).stat().st_size < 400_000
    assert len(stock_of(pack).keys) > 1000
    assert max(map(len, stock_of(pack).texts)) <= stocking.LONGEST


def test_a_stock_is_derived_from_the_recipes_texts_but_not_the_held_out_ones(project, monkeypatch):
    monkeypatch.setattr(stocking, "LEAST_TERMS", 10)
    build_options(project)
    stock = stock_of(LanguagePack(project / "pack"))
    assert {"lamp", "keeper"} <= set(stock.keys)
    assert "walrus" not in stock.keys
    assert np.allclose(np.linalg.norm(stock.vectors, axis=1), 1, atol=1e-3)


def test_a_stock_of_format_1_keeps_its_listed_forms(tmp_path):
    with np.load(path_of(Generator("en").pack)) as file:
        arrays = dict(file)
    table = json.loads(arrays["table"].tobytes())
    del table["forms"]
    table |= {"format": 1, "cells": ["one", "many"], "listed": {"goose": "goose|geese", "milk": "milk|"}}
    np.savez(tmp_path / "stock.npz", **arrays | {"table": np.frombuffer(json.dumps(table).encode(), np.uint8)})
    assert Stock.read(tmp_path / "stock.npz").listed == {
        "goose": {"one": "goose", "many": "geese"},
        "milk": {"one": "milk"},
    }


def test_words_that_inflect_alike_share_a_table_and_are_found_by_any_form():
    words = {"hund": "Hunde", "tag": "Tage", "baum": "Bäume", "grösse": "Größen", "قلم": "القلم"}
    forms = Forms.of({key: {"cell": form} for key, form in words.items()})
    assert len(forms.tables) == 4
    assert [forms[key]["cell"] for key in words] == [form.lower() for form in words.values()]
    assert [forms.lemma_of(form.casefold()) for form in words.values()] == list(words)
    assert forms.lemma_of("baume") == forms.lemma_of("قلمe") == ""


@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_listed_word_is_found_and_has_its_forms_in_the_stock(pack):
    rules, stock = rules_of(pack), stock_of(pack)
    groups, by_word = list(groups_in(rules)), groups_by_word(rules)
    keys = {key for group in groups for key in group.keys}
    assert keys == by_word.keys()
    assert all(len(group.keys) == 2 for group in groups if group.how == OPPOSITE)
    if stock and rules.agreement:
        assert {key for key in keys if " " not in key} <= stock.listed.keys()


def test_too_little_text_is_refused(project):
    with pytest.raises(QuinductorError, match="Name more data"):
        build_options(project)


def test_a_damaged_or_later_file_is_named(tmp_path):
    (path := tmp_path / "stock.npz").write_bytes(gzip.compress(b"no arrays"))
    with pytest.raises(QuinductorError, match="pack build --options"):
        Stock.read(path)
    np.savez(path, table=np.frombuffer(b'{"format": 3}', np.uint8))
    with pytest.raises(QuinductorError, match="Upgrade Quinductor"):
        Stock.read(path)
