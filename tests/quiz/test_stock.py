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


def test_too_little_text_is_refused(project):
    with pytest.raises(QuinductorError, match="Name more data"):
        build_options(project)


def test_a_damaged_or_later_file_is_named(tmp_path):
    (path := tmp_path / "stock.npz").write_bytes(gzip.compress(b"no arrays"))
    with pytest.raises(QuinductorError, match="pack build --options"):
        Stock.read(path)
    np.savez(path, table=np.frombuffer(b'{"format": 2}', np.uint8))
    with pytest.raises(QuinductorError, match="Upgrade Quinductor"):
        Stock.read(path)
