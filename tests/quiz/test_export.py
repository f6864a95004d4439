"""`export` writes what the command line does."""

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
