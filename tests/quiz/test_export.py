"""`export` writes what the command line does."""

from dataclasses import replace
from pathlib import Path

import pytest

from quinductor_core import Generator, export, read_documents
from support import ROOT

SOURCE = ROOT / "examples" / "lighthouse.txt"


@pytest.mark.parametrize(("name", "file"), [("jsonl", "quiz"), ("text", "quiz"), (None, "quiz.jsonl")])
def test_the_command_lines_own_formats(cli, name, file):
    [document] = read_documents(SOURCE)
    export(Generator("en").generate(document, choices=4), file, format=name)
    assert Path(file).read_text("utf-8") == cli("generate", SOURCE, "--choices", 4, "--format", name or "jsonl").out


@pytest.mark.parametrize(("language", "line"), [("en", "Answer: {}) Åsa (page 3)"), ("sv", "Svar: {}) Åsa (sida 3)")])
def test_plain_text_has_the_words_of_the_items_language(pair, language, line):
    pytest.importorskip(f"quinductor_{language}")
    export([replace(pair("Who?", "Åsa", "Bo"), language=language, page=3)], "quiz", format="text")
    lines = Path("quiz").read_text("utf-8").splitlines()
    assert lines[3].strip() == line.format("a" if "Åsa" in lines[1] else "b")
