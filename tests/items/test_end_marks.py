"""A language whose sentences and questions end in no mark."""

import shutil
from pathlib import Path

import pytest

from quinductor_core import Generator, LanguagePack
from support import ROOT

TEXT = "Margaret Dunn designed the granite tower in 1862"


@pytest.fixture
def unmarked(tmp_path):
    folder = Path(shutil.copytree(ROOT / "langpacks/en/quinductor_en", tmp_path / "pack"))
    manifest = folder / "manifest.toml"
    manifest.write_text(
        manifest.read_text("utf-8").replace("[punctuation]", "[punctuation]\nend_marks = false"), "utf-8"
    )
    return Generator(LanguagePack(folder))


def test_a_statement_needs_no_stop_and_a_question_gets_no_mark(unmarked, generator):
    def gaps(own, text):
        return own.generate(text, types=["gap"], min_score=0)

    assert gaps(unmarked, TEXT)
    assert not gaps(generator(), TEXT)
    assert not gaps(unmarked, f"{TEXT}:")
    assert not gaps(unmarked, f"{TEXT}?")
    assert {pair.question[-1].isalnum() for pair in unmarked.generate(TEXT)} == {True}
