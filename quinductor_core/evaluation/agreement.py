"""The results of `quinductor agreement`. Their keys are public: docs/evaluation.md describes each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median, multimode
from typing import TypedDict

from quinductor_core.evaluation.ratings import CRITERIA, SCALE, Rated

VALID_IF_HIGH = ("C1", "C2", "C6")
HIGH = 3

ByJudge = Mapping[str, int]


class Cell(TypedDict):
    """How many items have one median and one worst mode."""

    median: float
    worst_mode: int
    items: int


class CriterionSummary(TypedDict):
    """One criterion on one kind of item."""

    best: int
    kappa: float | None
    gamma: float | None
    median: float
    worst_mode: int
    both_1: float
    both_4: float
    histogram: list[Cell]


class KindSummary(TypedDict):
    """The generated items, or the gold ones."""

    items: int
    valid: int
    valid_share: float
    criteria: dict[str, CriterionSummary]


class Agreement(TypedDict):
    """A whole study."""

    judges: int
    kinds: dict[str, KindSummary]


def randolph_kappa(items: Iterable[ByJudge]) -> float | None:
    """Give the free-marginal kappa on the four-point scale, over the items that two or more judges rated."""
    shares = [fmean(a == b for a, b in combinations(item.values(), 2)) for item in items if len(item) > 1]
    chance = 1 / len(SCALE)
    return (fmean(shares) - chance) / (1 - chance) if shares else None


def multi_rater_gamma(items: Iterable[ByJudge]) -> float | None:
    """Give Goodman and Kruskal's gamma, pooled over pairs of distinct judges. It is None if every pair is tied."""
    tables: dict[tuple[str, str], Counter[tuple[int, int]]] = defaultdict(Counter)
    for item in items:
        for first, second in combinations(sorted(item), 2):
            tables[first, second][item[first], item[second]] += 1
    concordant = discordant = 0
    for table in tables.values():
        for one, other in combinations(table, 2):
            order = (one[0] - other[0]) * (one[1] - other[1])
            concordant += (order > 0) * table[one] * table[other]
            discordant += (order < 0) * table[one] * table[other]
    return (concordant - discordant) / (concordant + discordant) if concordant + discordant else None


def worst_mode(scores: Iterable[int], best: int) -> int:
    """Give the commonest score, and of several the one furthest from the best."""
    return max(multimode(scores), key=lambda score: abs(score - best))


def _criterion(items: Sequence[ByJudge], best: int) -> CriterionSummary:
    cells = Counter((float(median(item.values())), worst_mode(item.values(), best)) for item in items)
    scores = [score for item in items for score in item.values()]
    return {
        "best": best,
        "kappa": randolph_kappa(items),
        "gamma": multi_rater_gamma(items),
        "median": float(median(scores)),
        "worst_mode": worst_mode(scores, best),
        "both_1": cells[1, 1] / len(items),
        "both_4": cells[4, 4] / len(items),
        "histogram": [{"median": x, "worst_mode": y, "items": count} for (x, y), count in sorted(cells.items())],
    }


def _kind(items: Sequence[Mapping[str, ByJudge]]) -> KindSummary:
    valid = sum(all(key in item and median(item[key].values()) >= HIGH for key in VALID_IF_HIGH) for item in items)
    columns = {key: [item[key] for item in items if key in item] for key in CRITERIA}
    criteria = {key: _criterion(column, CRITERIA[key].best) for key, column in columns.items() if column}
    return {"items": len(items), "valid": valid, "valid_share": valid / len(items), "criteria": criteria}


def summarise(ratings: Mapping[Rated, int]) -> Agreement:
    """Summarise each kind of item apart."""
    kinds: dict[str, dict[str, dict[str, dict[str, int]]]] = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for rated, score in ratings.items():
        kinds[rated.kind][rated.item][rated.criterion][rated.judge] = score
    judges = len({rated.judge for rated in ratings})
    return {"judges": judges, "kinds": {kind: _kind(list(kinds[kind].values())) for kind in sorted(kinds)}}


def missing_ratings(ratings: Mapping[Rated, int]) -> Counter[str]:
    """Count the scores that each judge lacks for a full study."""
    full = len({(rated.kind, rated.item) for rated in ratings}) * len(CRITERIA)
    return +Counter({judge: full - given for judge, given in Counter(rated.judge for rated in ratings).items()})
