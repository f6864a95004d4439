"""How far results may fall below the baseline. Each check takes the rows before and after, and says if they pass."""

from dataclasses import replace
from statistics import fmean


def auc(rows):
    """Give the chance that a valid pair outscores an invalid one."""
    valid, invalid = [row.score for row in rows if row.valid], [row.score for row in rows if row.invalid]
    return fmean((good > bad) + (good == bad) / 2 for good in valid for bad in invalid)


def squared_error(rows):
    return fmean((row.score - row.valid) ** 2 for row in rows)


def _comparable(before, after):
    """Give the labelled candidates, as they scored before and after.

    An invalid pair that is no longer made scores 0, so that mending a pack never counts against the ranker.
    """
    matched = [(old, new) for old, new in zip(before, after, strict=False) if old.score is not None]
    kept = [(old, new) for old, new in matched if old.invalid or (old.valid and new.score is not None)]
    return [old for old, _ in kept], [replace(new, score=new.score or 0) for _, new in kept]


def valid_pairs_are_still_made(before, after):
    made = [
        new.score is not None for old, new in zip(before, after, strict=False) if old.valid and old.score is not None
    ]
    # Another kind of processor guesses a few nouns' kinds otherwise.
    return made.count(False) <= 0.15 * len(made)


def quizzes_are_no_shorter(before, after):
    """A pair without a label counts, since a better pack has new ones."""
    old, new = (sum(row.offered and not row.invalid for row in rows) for rows in (before, after))
    return new >= 0.85 * old


def invalid_pairs_do_not_rise(before, after):
    old, new = (sum(row.offered and row.invalid for row in rows) for rows in (before, after))
    return new <= old + 1


def pairs_that_the_rules_forbid_stay_away(before, after):
    """One may come back with another processor's guess at a kind."""
    rows = zip(before, after, strict=False)
    return sum(old.invalid and old.score is None and new.offered for old, new in rows) <= 1


def valid_pairs_outscore_invalid_ones(before, after):
    """A language has few invalid pairs, hence the wide margin."""
    old, new = map(auc, _comparable(before, after))
    return new >= old - 0.1


def order_holds_over_all_packs(before, after):
    old, new = map(auc, _comparable(before, after))
    return new >= old - 0.03


def scores_are_chances_of_being_valid(before, after):
    old, new = map(squared_error, _comparable(before, after))
    return new <= old + 0.0015


def _valid_in_the_best_quarter(rows):
    high = sorted(row.score for row in rows)[-len(rows) // 4]
    return fmean(row.valid for row in rows if row.score >= high)


def the_best_quarter_is_nearly_all_valid(before, after):
    old, new = map(_valid_in_the_best_quarter, _comparable(before, after))
    return new >= old - 0.03


OF_A_PACK = (
    valid_pairs_are_still_made,
    quizzes_are_no_shorter,
    invalid_pairs_do_not_rise,
    pairs_that_the_rules_forbid_stay_away,
    valid_pairs_outscore_invalid_ones,
)
OF_ALL_PACKS = (order_holds_over_all_packs, scores_are_chances_of_being_valid, the_best_quarter_is_nearly_all_valid)
