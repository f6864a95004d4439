"""No pack and no ranker does worse on the labelled pairs than the baseline did."""

import pytest

from quality import floors
from quality.labelled_pairs import INSTALLED, SOURCES, baseline, pooled, today
from support import ROOT


def changes(code):
    """List the labelled pairs that came or went, for a failure's message."""

    def state(row):
        return "not made" if row.score is None else "offered" if row.offered else "a candidate"

    rows = zip(baseline(code), today(code), strict=False)
    return "\n".join(
        f"{old.label} {old.question} {old.answer}: was {state(old)}, is {state(new)}"
        for old, new in rows
        if state(old) != state(new)
    )


def test_every_pack_has_labelled_pairs_of_both_sorts():
    """A pack that was made by the guide, from a page of text, is guarded by its own test file instead."""
    packs = {path.name for path in (ROOT / "langpacks").iterdir() if path.is_dir() and not (path / "text.txt").exists()}
    assert set(SOURCES) == packs
    for code in SOURCES:
        made = [row for row in baseline(code) if row.score is not None]
        assert sum(row.valid for row in made) >= 20
        assert sum(row.invalid for row in made) >= 3
        assert all(row.valid or row.invalid for row in baseline(code)), "Label the pairs that have ? in pairs.tsv"


@pytest.mark.parametrize("check", floors.OF_A_PACK, ids=lambda check: check.__name__)
@pytest.mark.parametrize("code", INSTALLED)
def test_a_pack(code, check):
    passed = check(baseline(code), today(code))
    assert passed, changes(code)


@pytest.mark.parametrize("check", floors.OF_ALL_PACKS, ids=lambda check: check.__name__)
def test_the_ranker(check):
    assert check(*pooled(today))
