from functools import cache

import pytest

from quinductor_core import Generator


@pytest.fixture(scope="session")
def generator():
    @cache
    def load(code="en"):
        pytest.importorskip(f"quinductor_{code}")
        return Generator(code)

    return load


@pytest.fixture
def drafts(generator):
    """Give every pair that a kind makes of a text, before any is judged or chosen."""

    def make(kind, text, code="en"):
        own = generator(code)
        return [draft.pair for draft in own._pipeline.quiz_maker.drafts(own.analyse(text), [kind])]

    return make
