"""Plugins that were written for 0.2.0 keep working."""

import re
from functools import partial
from pathlib import Path

import pytest

from compatibility.earlier import RELEASED, installed, records
from quinductor_core import Tree

TEXT = "Margaret Dunn designed the tower in 1862."
WHEN = "When did Margaret Dunn design the tower?"
ASK = ("--lang", "en", "--answer", "1862", "--max", "1")


@pytest.fixture(scope="module")
def quinductor(tmp_path_factory):
    python = installed(tmp_path_factory.mktemp("site"), RELEASED / "plugin" / "demo", RELEASED / "plugin" / "thorough")
    return partial(python, "-m", "quinductor_core")


def test_a_language_with_its_own_segmenter_and_parser(quinductor):
    assert re.search(r"^tok +Toki Pona +chain", quinductor("pack", "list"), re.MULTILINE)
    trees = Tree.from_conllu(quinductor("parse", "--lang", "tok", text="jan li moku. soweli li lape."))
    assert [tree.text for tree in trees] == ["jan li moku.", "soweli li lape."]
    assert [(word.form, word.head) for word in trees[1].words] == [("soweli", 0), ("li", 1), ("lape", 2), (".", 3)]


def test_a_parser_that_reads_whole_documents(quinductor):
    flags = ("--lang", "en", "--parser", "annotated", "--format", "jsonl", "--answer", "mice")
    assert "What do owls hunt?" in [pair["question"] for pair in records(quinductor("generate", *flags, text="Owls"))]


def test_a_ranker_that_only_scores(quinductor):
    pairs = records(
        quinductor("generate", "--lang", "en", "--format", "jsonl", text=TEXT, QUINDUCTOR_RANKER="shortest")
    )
    assert len(pairs) >= 3
    assert {pair["score"] for pair in pairs} <= {round(1 / length, 4) for length in range(1, 20)}


@pytest.mark.parametrize("method", ["clause", "paper"])
def test_a_ranker_that_rejects_and_selects(quinductor, method):
    flags = ("--lang", "en", "--format", "jsonl", "--method", method)
    [pair] = records(quinductor("generate", *flags, text=TEXT, QUINDUCTOR_RANKER="last"))
    assert (pair["score"], pair["answer"][-4:]) == (0.25, "1862")


def test_a_ranker_that_explains(quinductor):
    assert "stubbornness" in quinductor("explain", "--lang", "en", TEXT, QUINDUCTOR_RANKER="last")


def test_a_reader_and_an_exporter(quinductor):
    Path("film.srt").write_text("1\n00:00:01,000 --> 00:00:04,000\nMargaret Dunn designed\nthe tower in 1862.\n")
    assert quinductor("generate", "film.srt", *ASK, "--format", "cards") == f"{WHEN} :: in 1862\n"


def test_a_reader_that_recognises_its_content_has_pages_and_reports_a_bad_record(quinductor):
    [pair] = records(quinductor("generate", *ASK, "--format", "jsonl", text=f"SLIDES\nIt rained.---{TEXT}", status=1))
    assert (pair["question"], pair["page"]) == (WHEN, 2)


def test_an_exporter_is_chosen_by_its_extension_and_given_the_whole_quiz(quinductor):
    quinductor("generate", *ASK, "--seed", "3", "--output", "tower.summary", text=TEXT)
    assert Path("tower.summary").read_text() == "tower ltr 3 ['in 1862']"
