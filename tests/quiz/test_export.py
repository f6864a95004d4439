"""`export` writes what the command line does."""

from pathlib import Path

import pytest

from quinductor_core import Generator, export, multiple_choice, read_documents
from support import ROOT

SOURCE = ROOT / "examples" / "lighthouse.txt"


@pytest.mark.parametrize(("name", "file"), [("jsonl", "quiz.jsonl"), ("text", "quiz.txt")])
def test_the_command_lines_own_formats(cli, name, file):
    [document] = read_documents(SOURCE)
    pairs = multiple_choice(Generator("en"), document)
    export(pairs, "named", format=name)
    export(pairs, file)
    printed = cli("generate", SOURCE, "--choices", 4, "--format", name).out
    assert Path("named").read_text("utf-8") == Path(file).read_text("utf-8") == printed
