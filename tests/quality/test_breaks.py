"""The floors stop what is worse, and let through what is better."""

from dataclasses import replace

import pytest

from quality import breaks, floors
from quality.labelled_pairs import INSTALLED, baseline, measured, pooled, today

# One pack that puts its question words first, and one that leaves them in place.
TRIED = [code for code in ("id", "ja") if code in INSTALLED]
WORSE_SCORES = {"constant": lambda score: 0.9, "inverted": lambda score: 1 - score}


def failed(checks, before, after):
    return {check for check in checks if not check(before, after)}


@pytest.mark.parametrize("name", WORSE_SCORES)
@pytest.mark.parametrize("code", TRIED)
def test_a_worse_ranker_fails_a_pack(monkeypatch, code, name):
    today(code)
    breaks.rescore(monkeypatch, WORSE_SCORES[name])
    assert not floors.valid_pairs_outscore_invalid_ones(baseline(code), measured(code))


@pytest.mark.parametrize("name", WORSE_SCORES)
def test_worse_scores_fail_every_floor_of_the_ranker(name):
    before, _ = pooled(baseline)
    after = [row if row.score is None else replace(row, score=WORSE_SCORES[name](row.score)) for row in before]
    assert failed(floors.OF_ALL_PACKS, before, after) == set(floors.OF_ALL_PACKS)


def test_scores_in_the_right_order_but_too_low_fail():
    before, _ = pooled(baseline)
    after = [replace(row, score=row.score and row.score**2) for row in before]
    assert failed(floors.OF_ALL_PACKS, before, after) == {floors.scores_are_chances_of_being_valid}


@pytest.mark.parametrize("damage", breaks.OF_A_PACK, ids=lambda damage: damage.__name__)
@pytest.mark.parametrize("code", TRIED)
def test_a_worse_pack_fails(tmp_path, code, damage):
    # The Japanese sample does not show this damage, so the other in-place pack stands in.
    if (code, damage) == ("ja", breaks.persons_taken_for_things):
        code = "ko"
        pytest.importorskip("quinductor_ko")
    model = breaks.copied_model(code, tmp_path)
    damage(code, model)
    assert failed(floors.OF_A_PACK, baseline(code), measured(code, model))


BETTER = {
    "a perfect ranker": lambda row: (
        row if row.score is None else replace(row, score=float(row.valid), offered=row.valid)
    ),
    "no invalid pair is made": lambda row: replace(row, score=None, offered=False) if row.invalid else row,
    "every valid pair is offered": lambda row: replace(row, score=row.score or 0.8, offered=True) if row.valid else row,
}


@pytest.mark.parametrize("name", BETTER)
def test_what_is_better_passes(name):
    def improved(code):
        return [*map(BETTER[name], baseline(code))]

    for code in INSTALLED:
        assert not failed(floors.OF_A_PACK, baseline(code), improved(code))
    assert not failed(floors.OF_ALL_PACKS, *pooled(improved))
