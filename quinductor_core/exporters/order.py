"""The order of a quiz's items."""

from collections.abc import Sequence
from itertools import pairwise

from quinductor_core.exporters.exporter import Exporter, SheetExporter
from quinductor_core.items.pair import Pair


def _place(pair: Pair) -> int:
    """Give where a pair's sentence has its answer, which may stand there as a reference."""
    spans = ((one.start, one.referent_start, one.referent_end) for one in pair.references)
    meant = (at for at, start, end in spans if end and (start or 0) < pair.answer_end and pair.answer_start < end)
    return next(meant, pair.answer_start)


def _worth(pair: Pair) -> float:
    return pair.score if pair.worth is None else pair.worth


def _is_best_first(pairs: Sequence[Pair]) -> bool:
    neighbours = [(one, other) for one, other in pairwise(pairs) if one.source == other.source]
    by_score = all(one.score >= other.score for one, other in neighbours)
    return by_score or all(_worth(one) >= _worth(other) for one, other in neighbours)


def ordered(pairs: Sequence[Pair], order: str) -> list[Pair]:
    """Put each document's pairs in the order `best` or `text`."""
    sources = {source: place for place, source in enumerate(dict.fromkeys(pair.source for pair in pairs))}
    return sorted(pairs, key=lambda pair: (sources[pair.source], _place(pair) if order == "text" else -_worth(pair)))


def arranged(exporter: Exporter, pairs: Sequence[Pair]) -> list[Pair]:
    """Put a worksheet's pairs in the text's order if they are still best first, and so nobody has arranged them."""
    return ordered(pairs, "text") if isinstance(exporter, SheetExporter) and _is_best_first(pairs) else list(pairs)
