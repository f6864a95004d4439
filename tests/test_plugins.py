"""The hooks, docs/plugins.md's examples, and plugins that go wrong."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from types import SimpleNamespace

import pytest

from quinductor_core import Parser, QuinductorError, Tree, hookimpl, hookspecs, plugins
from quinductor_core.config import Settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.storage.schemas import read_table
from support import ROOT

PAGE = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
HOOKS = [name for name in vars(hookspecs) if hasattr(getattr(hookspecs, name), "quinductor_spec")]


def section(hook):
    return PAGE.partition(f"\n## {hook}\n")[2].partition("\n## ")[0]


def shell(command, site):
    variables = {"PYTHONPATH": str(site), "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    return subprocess.run(command, shell=True, env=os.environ | variables, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A folder in which the page's plugin is installed."""
    source, site = tmp_path_factory.mktemp("demo"), tmp_path_factory.mktemp("site")
    for name, text in re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")
    options = ["--quiet", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    return site


@pytest.fixture
def example(demo):
    """Run the command in a hook's section, and give what it prints."""

    def run(hook):
        result = shell(re.search(r"```sh\n(.*?)```", section(hook), re.DOTALL)[1], demo)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_is_documented_and_tested(hook):
    assert f"@hookimpl\ndef {hook}(register):" in section(hook)
    assert f"test_{hook}" in globals()


def test_register_languages(example):
    assert re.search(r"^tok +Toki Pona +chain +none$", example("register_languages"), re.MULTILINE)


def test_register_segmenters(example):
    trees = Tree.from_conllu(example("register_segmenters"))
    assert [" ".join(word.form for word in tree.words) for tree in trees] == ["jan li moku .", "soweli li lape ."]


def test_register_parsers(example):
    [tree] = Tree.from_conllu(example("register_parsers"))
    assert [(word.form, word.head) for word in tree.words] == [("Owls", 0), ("hunt", 1), ("mice", 2), (".", 3)]


def test_register_item_types(example):
    record = json.loads(example("register_item_types"))
    assert (record["type"], record["question"]) == ("anagram", "Which name has the letters ABNO?")
    assert (record["answer"], record["worth"], record["accepted"][0]) == ("Oban", 0.36, "Oban")


def test_register_rankers(example):
    scores = [json.loads(line)["score"] for line in example("register_rankers").splitlines()]
    assert scores
    assert scores == sorted(scores, reverse=True)
    assert set(scores) <= {round(1 / length, 4) for length in range(1, 20)}


def test_register_readers(example):
    assert example("register_readers") == "1. When did Margaret Dunn design the tower?\n   in 1862\n\n"


def test_register_exporters(example):
    assert example("register_exporters") == "When did Margaret Dunn design the tower? :: in 1862\n"


HALF_DONE = """
from quinductor_core import LanguagePack, hookimpl
@hookimpl
def register_segmenters(register):
    register("simple", None)
@hookimpl
def register_rankers(register):
    LanguagePack("nowhere")
"""


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import a_library_that_is_absent", "a_library_that_is_absent"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("from quinductor_core import hookimpl\n@hookimpl\ndef register_parser(register): pass", "register_parser"),
        ("from quinductor_core import hookimpl\n@hookimpl\ndef register_parsers(add): pass", "add"),
        ("from quinductor_core import *\n@hookimpl\ndef register_readers(register): register('a', Reader)", "`read`"),
        (HALF_DONE, "manifest.toml"),
    ],
    ids=["import", "syntax", "exit", "unknown hook", "wrong argument", "a class for a reader", "fails half way"],
)
def test_a_broken_plugin_is_named_and_the_others_work(demo, tmp_path, code, cause):
    # Its name sorts before the demo's, so that the demo is loaded after the failure.
    record = tmp_path / "faulty-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[quinductor]\nextras = faulty\n")
    (tmp_path / "faulty.py").write_text(code)
    result = shell("echo jan li moku | quinductor parse --lang tok", f"{tmp_path}{os.pathsep}{demo}")
    assert result.returncode == 0
    assert Tree.from_conllu(result.stdout)[0].text == "jan li moku"
    assert result.stderr.startswith("Warning: The plugin 'extras' (faulty) is broken")
    assert result.stderr.count("Warning:") == 1
    assert cause in result.stderr


def test_register_annotators(example):
    explained = example("register_annotators")
    assert "Unasked" in explained
    assert "is left out" in explained
    assert "Fired" not in explained


@pytest.fixture
def with_parser(monkeypatch):
    """Add a stranger's parser to a fresh registry, and give a text parser that asks for its name."""

    def add(name, make):
        fresh = plugins.registry.__wrapped__()
        fresh.add(
            "stranger",
            lambda: type("Plugin", (), {"register_parsers": hookimpl(lambda register: register(name, make))}),
        )
        monkeypatch.setattr("quinductor_core.parsing.text_parser.registry", lambda: fresh)
        return TextParser(fresh.language("en"), Settings(parser=name))

    return add


def test_a_stranger_cannot_displace_a_parser(with_parser, caplog):
    assert type(with_parser("conllu", None).parser).__name__ == "ConlluParser"
    assert "both offer the parser 'conllu'" in caplog.text


@pytest.mark.parametrize(
    ("make", "cause"), [(lambda setup: 1 / 0, "ZeroDivisionError"), (lambda setup: SimpleNamespace(), "not a Parser")]
)
def test_a_parser_that_cannot_start_names_its_plugin(with_parser, make, cause):
    with pytest.raises(QuinductorError, match=f"'odd' of the plugin stranger could not start.*{cause}"):
        with_parser("odd", make)


def test_a_parser_that_loses_a_sentence_is_caught(with_parser):
    class Forgetful(Parser):
        def parse(self, sentences):
            return []

    with pytest.raises(QuinductorError, match="0 trees for 1 sentences"):
        list(with_parser("odd", lambda setup: Forgetful()).parse("Owls hunt mice."))


@pytest.mark.parametrize("code", read_table(plugins.CATALOGUE)["separate"])
def test_a_missing_pack_gives_the_install_command(code):
    with pytest.raises(QuinductorError) as failure:
        plugins.Registry().language(code)
    assert f"Run: quinductor pack install {code}\n" in str(failure.value)


@pytest.mark.parametrize("given", ["english", "en-gb", "en_us"])
def test_a_language_that_is_nearly_right_is_corrected(given):
    with pytest.raises(QuinductorError, match="Did you mean 'en'"):
        plugins.registry().language(given)
