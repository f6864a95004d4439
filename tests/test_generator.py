import json
import re
import unicodedata
from functools import cache

import pytest

import quinductor_core
from quinductor_core import Generator, QuinductorError
from support import ROOT

TEXT = (ROOT / "examples" / "lighthouse.txt").read_text(encoding="utf-8")
english = cache(lambda method: Generator("en", method=method))
both_methods = pytest.mark.parametrize("method", ["clause", "paper"])


def brief(pairs):
    return [(pair.question, pair.answer) for pair in pairs]


def test_the_public_names_exist_and_are_documented():
    usage = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8")
    for name in quinductor_core.__all__:
        assert getattr(quinductor_core, name).__doc__
        assert f"`{name}`" in usage


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md", "docs/input.md", "docs/templates.md"])
def test_the_docs_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    exec(example, {})


@both_methods
def test_max_and_min_score(method):
    everything = english(method).generate(TEXT)
    assert len(english(method).generate(TEXT, max_questions=3)) == 3
    floor = everything[2].score
    assert english(method).generate(TEXT, min_score=floor) == [pair for pair in everything if pair.score >= floor]


@both_methods
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_hard_wraps_change_only_the_offsets(method, ending):
    wrapped = re.sub(r"(.{60,70}) ", r"\1\n", TEXT).replace("\n", ending)
    pairs = english(method).generate(wrapped)
    assert brief(pairs) == brief(english(method).generate(TEXT))
    assert [" ".join(wrapped[pair.answer_start : pair.answer_end].split()) for pair in pairs] == [
        p.answer for p in pairs
    ]


@both_methods
def test_the_source_keeps_its_spelling(method):
    text = "😀\n\nZoe\u0308 McAllister founded NovaTech in 1998."
    pairs = english(method).generate(text)
    assert pairs
    for pair in pairs:
        assert unicodedata.normalize("NFC", text[pair.answer_start : pair.answer_end]) == pair.answer
        shown = re.findall("novatech|mcallister", pair.question + pair.answer, re.IGNORECASE)
        assert shown
        assert set(shown) <= {"NovaTech", "McAllister"}


@both_methods
@pytest.mark.parametrize("text", ["", " \n\t", "?!", "\u200b", "\0", "\ud800", "x" * 5000, "and so, " * 400])
def test_odd_text_gives_nothing(method, text):
    assert english(method).generate(text) == []


def test_a_tree_does_not_depend_on_its_neighbours():
    for tree in english("clause").parse(TEXT)[1:]:
        [alone] = english("clause").parse(tree.text)
        assert [(w.head, w.deprel, w.feats) for w in alone.words] == [(w.head, w.deprel, w.feats) for w in tree.words]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": b"bytes"}, "must be a str"),
        ({"max_questions": 0}, "greater than 0"),
        ({"min_score": 2}, "min_score"),
        ({"answer": (5, 99)}, "not in the text"),
        ({"answer": "granite"}, "not in the text"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(QuinductorError, match=message):
        english("clause").generate(**{"text": "Owls hunt mice."} | arguments)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "has no model.json"),
        ("{", "not valid"),
        (json.dumps({"format": 2}), "Upgrade Quinductor"),
        (json.dumps({"language": "en", "method": "paper", "ranker": "paper", "parser": ""}), "templates.txt"),
    ],
)
def test_a_damaged_model_folder(tmp_path, content, message):
    if content:
        (tmp_path / "model.json").write_text(content)
    with pytest.raises(QuinductorError, match=message):
        Generator(model=tmp_path)
