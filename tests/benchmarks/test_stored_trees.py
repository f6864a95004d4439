import pytest
from stored_trees import stored_pipeline

from quinductor_core import Generator

TEXT = "Mira Holt founded the library in 1911.  It burnt down.\n\nShe built it again. It burnt down."


def test_a_second_run_gets_the_parsers_own_trees_without_asking_it(tmp_path, monkeypatch):
    expected = Generator("en").parse(TEXT)
    first, second = (stored_pipeline("en", cache_dir=tmp_path).text_parser for _ in range(2))
    assert list(first.parse(TEXT)) == expected
    monkeypatch.setattr(second.parser, "parse", lambda sentences: pytest.fail(f"parsed again: {sentences}"))
    assert list(second.parse(TEXT)) == expected
