"""`export` writes what the command line does."""

from pathlib import Path

import pytest

from quinductor_core import Generator, export, multiple_choice, read_documents
from support import ROOT

SOURCE = ROOT / "examples" / "lighthouse.txt"


@pytest.mark.parametrize(("name", "file"), [("jsonl", "quiz"), ("text", "quiz"), (None, "quiz.jsonl")])
def test_the_command_lines_own_formats(cli, name, file):
    [document] = read_documents(SOURCE)
    export(multiple_choice(Generator("en"), document), file, format=name)
    assert Path(file).read_text("utf-8") == cli("generate", SOURCE, "--choices", 4, "--format", name or "jsonl").out
