"""BLEU, ROUGE-L and CIDEr, with the values that nlg-eval gives. Texts are tokens joined by spaces."""

from collections import Counter
from collections.abc import Sequence
from math import exp, fsum, log, sqrt
from statistics import fmean
from typing import NamedTuple

ORDERS = (1, 2, 3, 4)
ROUGE_BETA = 1.2
CIDER_SIGMA = 6.0

Gram = tuple[str, ...]


class Segment(NamedTuple):
    """A generated question, and the questions that it is compared with."""

    hypothesis: str
    references: tuple[str, ...]


def padded(segments: Sequence[Segment]) -> list[Segment]:
    """Give all segments equally many references, as files with empty lines do. The empty ones count as references."""
    most = max((len(one.references) for one in segments), default=0)
    return [Segment(one.hypothesis, (*one.references, *[""] * (most - len(one.references)))) for one in segments]


def _grams(text: str, order: int) -> Counter[Gram]:
    tokens = text.split()
    return Counter(tuple(tokens[at : at + order]) for at in range(len(tokens) - order + 1))


def _precision(segments: Sequence[Segment], order: int) -> float:
    matched = total = 0
    for hypothesis, references in segments:
        allowed: Counter[Gram] = Counter()
        for reference in references:
            allowed |= _grams(reference, order)
        own = _grams(hypothesis, order)
        matched += (own & allowed).total()
        total += own.total()
    # These two constants are nlg-eval's only smoothing.
    return (matched + 1e-15) / (total + 1e-9)


def bleu(segments: Sequence[Segment]) -> list[float]:
    """Give the corpus's BLEU-1 to BLEU-4. The brevity penalty takes each segment's nearest reference length."""
    written = expected = 0
    for hypothesis, references in segments:
        length = len(hypothesis.split())
        written += length
        expected += min((abs(len(one.split()) - length), len(one.split())) for one in references)[1]
    penalty = min(1.0, exp(1 - expected / written)) if written else 0.0
    logs = [log(_precision(segments, order)) for order in ORDERS]
    return [penalty * exp(fmean(logs[:order])) for order in ORDERS]


def _longest_common(left: Sequence[str], right: Sequence[str]) -> int:
    row = [0] * (len(right) + 1)
    for token in left:
        above, row = row, [0]
        for at, other in enumerate(right):
            row.append(above[at] + 1 if token == other else max(above[at + 1], row[at]))
    return row[-1]


def _rouge_l(segment: Segment) -> float:
    # nlg-eval splits at each space here, so a doubled space makes an empty token.
    own, references = segment.hypothesis.split(" "), [one.split(" ") for one in segment.references]
    common = [_longest_common(own, one) for one in references]
    precision = max(common) / len(own)
    recall = max(length / len(one) for length, one in zip(common, references, strict=True))
    return (1 + ROUGE_BETA**2) * precision * recall / (recall + ROUGE_BETA**2 * precision) if precision else 0.0


def rouge_l(segments: Sequence[Segment]) -> float:
    """Give the mean F-score of the longest common subsequence, from each segment's best precision and best recall."""
    return fmean(map(_rouge_l, segments))


def _cider(segments: Sequence[Segment], order: int) -> float:
    frequency = Counter(
        gram for one in segments for gram in {g for text in one.references for g in _grams(text, order)}
    )

    def weights(text: str) -> dict[Gram, float]:
        return {
            gram: count * log(len(segments) / (frequency[gram] or 1)) for gram, count in _grams(text, order).items()
        }

    def similarity(hypothesis: str, reference: str) -> float:
        own, other = weights(hypothesis), weights(reference)
        shared = fsum(min(weight, other[gram]) * other[gram] for gram, weight in own.items() if gram in other)
        if not shared:
            return 0.0
        norms = sqrt(fsum(weight**2 for weight in own.values()) * fsum(weight**2 for weight in other.values()))
        gap = len(hypothesis.split()) - len(reference.split())
        return shared / norms * exp(-(gap**2) / (2 * CIDER_SIGMA**2))

    return fmean(fmean(similarity(one.hypothesis, text) for text in one.references) for one in segments)


def cider(segments: Sequence[Segment]) -> float:
    """Give CIDEr, from 0 to 10, with the clipping and the length penalty of CIDEr-D."""
    return 10 * fmean(_cider(segments, order) for order in ORDERS)
