"""Exact match and F1 of an answer. Texts are tokens joined by spaces."""

from collections import Counter
from collections.abc import Iterable


def exact_match(answer: str, accepted: Iterable[str]) -> float:
    """Give 1 if the answer is one of the accepted ones. An empty answer is never right."""
    return float(bool(answer) and answer in accepted)


def token_f1(answer: str, accepted: Iterable[str]) -> float:
    """Give the best F1 between the answer's tokens and an accepted answer's."""
    own = Counter(answer.split())
    others = (Counter(one.split()) for one in accepted if one)
    return max((2 * (own & other).total() / (own.total() + other.total()) for other in others), default=0.0)
