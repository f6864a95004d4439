"""A misspelt kind or weight is named, and does not just stop counting."""

import json
import shutil
from pathlib import Path

import pytest

from quinductor_core import Generator, LanguagePack
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.kinds import undeclared_kinds
from quinductor_core.authoring.checking import Suite
from quinductor_core.methods.clause.method import ClauseMethod
from quinductor_core.methods.clause.scoring.feature_names import unknown_features
from support import ROOT

TEXT = "Margaret Dunn designed the tower in 1862."


@pytest.fixture
def pack():
    return LanguagePack(shutil.copytree(ROOT / "langpacks/en/quinductor_en", "pack"))


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new), "utf-8")


def test_every_shipped_kind_and_weight_is_declared():
    for path in ROOT.glob("langpacks/*/*/grammar.toml"):
        assert not undeclared_kinds(Grammar(path).kinds)
    for path in [*ROOT.glob("langpacks/*/**/validity.json"), *ROOT.glob("quinductor_core/**/validity.json")]:
        assert not list(unknown_features(json.loads(path.read_bytes())["weights"]))


@pytest.mark.parametrize(("old", "new"), [("answer length", "answer lenght"), ("answer is obj", "answer is objekt")])
def test_a_weight_for_no_feature(pack, caplog, old, new):
    edit("pack/model/clause/validity.json", f'"{old}"', f'"{new}"')
    assert Generator(pack).generate(TEXT)
    assert f"no feature is called '{new}'" in caplog.text
    [problem] = Suite(pack).problems("kinds and weights")
    assert new in problem


def test_a_misspelt_kind_fails_the_check(pack):
    edit("pack/grammar.toml", 'name = "Person"', 'name = "persons"')
    [problem] = Suite(pack).problems("kinds and weights")
    assert "Did you mean 'Person'?" in problem


def test_a_kind_of_ones_own_only_gets_a_warning(pack, caplog):
    edit("pack/grammar.toml", 'name = "Money"', 'name = "Vehicle"')
    ClauseMethod.inducer(pack)
    assert "the kind 'Vehicle' is none of Quinductor's" in caplog.text
    assert Suite(pack).problems("kinds and weights") == []
