"""Counts verdicts, with 95% intervals from a bootstrap over texts, since a text's items are alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .data import Text
from .labels import Verdict
from .quizzes import Item

RESAMPLES, SEED = 2000, 0


class JudgedQuiz(NamedTuple):
    """A text, and each item of its quiz with its verdict."""

    text: Text
    items: list[tuple[Item, Verdict]]


class Estimate(NamedTuple):
    """A figure and its interval."""

    value: float
    low: float
    high: float


def _ratio(above: NDArray[np.float64], below: NDArray[np.float64]) -> Estimate | None:
    """Divide the sample's sums, which come first, and the resamples', leaving out those with nothing to divide by."""
    if not below[0]:
        return None
    ratios = above[below > 0] / below[below > 0]
    low, high = np.percentile(ratios[1:], [2.5, 97.5])
    return Estimate(float(ratios[0]), float(low), float(high))


class Tally:
    """The figures of some quizzes. One that is not defined, such as a share of nothing, is None."""

    def __init__(self, quizzes: Sequence[JudgedQuiz]) -> None:
        self.quizzes = quizzes
        # numpy keeps this generator's stream the same in every release.
        drawn = np.random.RandomState(SEED).randint(len(quizzes), size=(RESAMPLES, len(quizzes)))
        # How often each text counts: once in the first row, and as it was drawn in the others.
        self._weights = np.array([np.ones(len(quizzes)), *(np.bincount(row, minlength=len(quizzes)) for row in drawn)])

    def _sums(self, counts: Callable[[Verdict], bool]) -> NDArray[np.float64]:
        own = np.array([sum(counts(verdict) for _, verdict in quiz.items) for quiz in self.quizzes])
        return np.asarray(self._weights @ own, dtype=np.float64)

    def count(self, counts: Callable[[Verdict], bool] = lambda _: True) -> int:
        """Count some of the items."""
        return int(self._sums(counts)[0])

    def kept_per_quiz(self) -> Estimate | None:
        """Give the mean number of `K` items. A text with no items counts as 0."""
        return _ratio(self._sums(lambda verdict: verdict.label == "K"), self._weights.sum(axis=1))

    def share(
        self, part: Callable[[Verdict], bool], whole: Callable[[Verdict], bool] = lambda _: True
    ) -> Estimate | None:
        """Give the share that some items are of others, or of all."""
        return _ratio(self._sums(part), self._sums(whole))

    def labelled(self, labels: str) -> Estimate | None:
        """Give the share of items with any of these labels."""
        return self.share(lambda verdict: verdict.label in labels)

    def caused(self, cause: str) -> Estimate | None:
        """Give the share of all items that have this cause."""
        return self.share(lambda verdict: verdict.cause == cause)

    def auc(self) -> Estimate | None:
        """Give the chance that a `K` item is ranked above another, of any text. A tie counts as a half."""
        items = [(place, item, verdict) for place, quiz in enumerate(self.quizzes) for item, verdict in quiz.items]
        texts = np.array([place for place, _, _ in items], dtype=int)
        merits = np.array([item.merit for _, item, _ in items])
        kept = np.array([verdict.label == "K" for _, _, verdict in items], dtype=bool)
        wins = np.zeros((len(self.quizzes), len(self.quizzes)))
        for text, merit in zip(texts[kept], merits[kept], strict=True):
            wins[text] += np.bincount(texts[~kept], (np.sign(merit - merits[~kept]) + 1) / 2, len(self.quizzes))
        pairs = self._sums(lambda verdict: verdict.label == "K") * self._sums(lambda verdict: verdict.label != "K")
        return _ratio(((self._weights @ wins) * self._weights).sum(axis=1), pairs)
