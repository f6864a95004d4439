"""`pack new`, `pack build` and `pack check`. test_distributions.py installs what they make."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from quinductor_core import Generator, LanguagePack
from quinductor_core.storage.schemas import read_table
from support import ROOT

PACK = Path("quinductor-xx")
PACKAGE = PACK / "quinductor_xx"


@pytest.fixture
def built(cli):
    assert cli("pack", "new", "xx", "--parser", "builtin").status == 0
    assert cli("pack", "build", PACK).status == 0


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def models(folder=PACKAGE):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("model/*/*")}


def test_a_new_pack_builds_conforms_and_generates(cli, built):
    result = cli("pack", "check", PACK)
    assert (result.status, result.out.count("ok  ")) == (0, 9), result.out
    assert "school.\twho: nsubj " in (PACKAGE / "model/clause/seeds.txt").read_text(encoding="utf-8")
    assert result.err.count("was not trained on") == 1
    pairs = Generator(LanguagePack(PACKAGE)).generate("Olga Marsh wrote the first catalogue.")
    assert [(pair.question, pair.answer) for pair in pairs] == [("Who wrote the first catalogue?", "Olga Marsh")]


@pytest.mark.parametrize(("code", "parser", "core"), [("ko", "builtin", ">"), ("pt-br", "stanza", "[stanza]")])
def test_the_parser_follows_the_language(cli, code, parser, core):
    assert cli("pack", "new", code, "--name", 'A "B"', "--output", "a/b").status == 0
    manifest = LanguagePack(f"a/b/quinductor_{code.replace('-', '_')}").manifest
    assert (manifest.parser.name, manifest.name, manifest.experimental) == (parser, 'A "B"', True)
    assert read_table(Path("a/b/pyproject.toml"))["project"]["dependencies"][0].startswith(f"quinductor-core{core}")


def test_a_spreadsheet_and_a_parser_model_are_taken_in(cli):
    Path("rows.csv").write_text("context;question;answer\nAna canta.;¿Quién canta?;Ana\n", encoding="utf-8-sig")
    Path("tiny.udpipe").write_bytes(b"model")
    assert cli("pack", "new", "xx", "--examples=rows.csv", "--parser=udpipe", "--parser-model=tiny.udpipe").status == 0
    assert (PACK / "seeds.csv").read_bytes() == Path("rows.csv").read_bytes()
    assert (PACKAGE / LanguagePack(PACKAGE).manifest.parser.model).read_bytes() == b"model"
    assert LanguagePack(PACKAGE).manifest.punctuation.question_opener == "¿"
    assert read_table(PACKAGE / "examples.toml")["expected"] == [["Ana canta.", "¿Quién canta?", "Ana"]]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["new", "Italian"], 2, "not a language code"),
        (["new", "xx", "--parser", "stanzza"], 2, "Did you mean 'stanza'"),
        (["new", "xx", "--parser-model", "taken"], 2, "needs --parser"),
        (["new", "xx", "--examples", "taken/notes.txt"], 1, "no header"),
        (["new", "xx", "--text", "absent.txt"], 1, "absent.txt"),
        (["new", "xx", "--output", "taken"], 1, "already exists"),
        (["build", "taken"], 1, "has no recipe.toml"),
        (["build", ROOT / "langpacks" / "sv"], 1, "Give its folder with --data"),
        (["build", ROOT / "langpacks" / "sv", "--method", "claus"], 2, "Did you mean 'clause'"),
        (["check", "taken"], 1, "holds no pack"),
        (["check", "zz"], 1, "No pack for the language"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(cli, arguments, status, message):
    Path("taken").mkdir()
    Path("taken/notes.txt").write_text("mine")
    result = cli("pack", *arguments)
    assert (result.status, message in result.err) == (status, True), result.err
    assert sorted(path.as_posix() for path in Path().rglob("*")) == ["taken", "taken/notes.txt"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (PACKAGE / "grammar.toml", 'place = ""', 'place = "town"', "grammar.toml has changed"),
        (PACKAGE / "manifest.toml", "direction", 'preprocessing = ["lowercase"]\ndirection', "other preprocessing"),
        (PACKAGE / "examples.toml", '?", "Nora', '?", "Ms', "should give 'Who founded"),
        (
            PACKAGE / "examples.toml",
            'silent = ["Who',
            'silent = ["Nora Blake founded a mill in 1931. Who',
            "should give no",
        ),
        (PACKAGE / "examples.toml", "sentences = []", 'sentences = ["Dr. Lang left."]', "was taken for one sentence"),
        (PACKAGE / "examples.toml", 'text = "', 'text = "' + "It was. " * 12, "get a question"),
        (PACKAGE / "survey.toml", "C9 =", "C10 =", "C1 to C9"),
        (PACK / "pyproject.toml", 'xx = "quinductor_xx"', "", "entry-points"),
    ],
)
def test_the_suite_finds_a_fault(cli, built, file, old, new, message):
    edit(file, old, new)
    result = cli("pack", "check", PACK)
    assert (result.status, result.out.count("FAILED"), message in result.out) == (1, 1, True), result.out


def test_a_failed_build_keeps_the_old_models(cli, built):
    before = models()
    (PACK / "seeds.csv").write_text("context,question,answer\nIt rains.,Hello?,snow\n")
    assert "Hello?  (the answer is not in the context)" in cli("pack", "build", PACK).err
    assert models() == before


def test_the_last_articles_are_held_out(cli, built):
    rows = [("a", "Ida Stone built the tower.", "Who built the tower?"), ("b", "Ida Stone sang.", "Who sang?")]
    lines = (json.dumps({"title": t, "context": c, "question": q, "answer": "Ida Stone"}) for t, c, q in rows)
    Path("more.jsonl").write_text("\n".join(lines))
    edit(PACK / "recipe.toml", "data = []", 'data = ["more.jsonl"]')
    edit(PACK / "recipe.toml", "format = 1", 'format = 1\nheld_out = [{ file = "more.jsonl", last_articles = 1 }]')
    assert cli("pack", "build", PACK, "--data", ".", "--method", "clause").status == 0
    assert read_table(PACKAGE / "model/clause/model.json")["lost"]["its passage is also in an excluded file"] == 1


def test_a_rebuild_gives_the_same_files(built):
    before = models()
    for seed in "12":
        command = [sys.executable, "-m", "quinductor_core", "pack", "build", PACK]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
        assert models() == before
    assert len(before) == 13
