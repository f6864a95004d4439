"""Quotation marks of every style are read alike, and apostrophes are not taken for them."""

from functools import cache

import pytest

from quinductor_core import Generator
from quinductor_core.trees.marks import single_quoted

STYLES = ['""', "“”", "„“", "””", "«»", "»«", "''", "‘’", "‚‘", "’’", "‹›", "›‹"]


@cache
def english():
    return Generator("en")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("She said ‘we don’t know’ and left.", ["‘we don’t know’"]),
        ("Er nannte es ‚gut‘ und ‚billig‘.", ["‚gut‘", "‚billig‘"]),
        ("The word 'tide' is old.", ["'tide'"]),
        ("Il dit ‹ non › et partit.", ["‹ non ›"]),
        ("그는 ‘희망’을 샀고 '바다'를 팔았다.", ["‘희망’", "'바다'"]),
        ("彼は‘希望’を買った。", ["‘希望’"]),
        ("He said, ‘The boat sank.", ["‘The boat sank."]),
        ("'The boat sank.", ["'The boat sank."]),
        ("Nobody drowned,’ he said.", ["Nobody drowned,’"]),
        ("The boys' boat and the girls’ raft weren't built in the '60s.", []),
        ("L'église d’Arles n'a qu'une tour.", []),
        ("They got 'em all.", []),
    ],
)
def test_single_marks(text, quoted):
    assert [text[start:end] for start, end in single_quoted(text)] == quoted


@pytest.mark.parametrize("marks", STYLES)
def test_a_quoted_sentence_is_not_asked_as_fact_and_ends_after_its_mark(marks):
    quoted = f"{marks[0]}The mayor sold the bridge in 1902.{marks[1]}"
    document = english().analyse(f"{quoted} Margaret Dunn designed the tower in 1862.")
    assert document.trees[0].text == quoted
    assert {pair.sentence for pair in english().generate(document, min_score=0)} == {document.trees[1].text}
