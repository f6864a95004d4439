"""Text that was edited, and that can say where each part of it came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

from quinductor_core.trees.spans import Span

Edit = tuple[int, int, str]
"""A span, and what replaces it."""

_Move = tuple[int, int, int, int]
"""An edit's span in the new text, and its span in the old."""


def _before(moves: tuple[_Move, ...], at: int) -> Span:
    """Give the span that one character had before a round of edits."""
    place = bisect_right(moves, at, key=itemgetter(0))
    _, end, old_start, old_end = moves[place - 1] if place else (0, 0, 0, 0)
    return (old_start, old_end) if at < end else (old_end + at - end, old_end + at - end + 1)


@dataclass(frozen=True, slots=True)
class Rewritten:
    """A text, and the rounds of edits that made it from its source."""

    text: str
    _rounds: tuple[tuple[_Move, ...], ...] = ()

    def edited(self, edits: Iterable[Edit]) -> "Rewritten":
        """Apply edits that come in order and do not overlap."""
        pieces: list[str] = []
        moves: list[_Move] = []
        done = length = 0
        for start, end, new in edits:
            length += start - done
            if not end - start == len(new) <= 1 and new != self.text[start:end]:
                moves.append((length, length + len(new), start, end))
            pieces += self.text[done:start], new
            done, length = end, length + len(new)
        return Rewritten("".join([*pieces, self.text[done:]]), (tuple(moves), *self._rounds) if moves else self._rounds)

    def source_span(self, start: int, end: int) -> Span:
        """Take a span of this text to the source."""
        for moves in self._rounds:
            first = _before(moves, start)[0]
            start, end = first, _before(moves, end - 1)[1] if end > start else first
        return start, end

    def own_span(self, start: int, end: int) -> Span:
        """Take a span of the source to this text."""
        places = range(len(self.text))
        return (
            bisect_right(places, start, key=lambda at: self.source_span(at, at + 1)[1]),
            bisect_left(places, end, key=lambda at: self.source_span(at, at + 1)[0]),
        )


def keeping(source: str, kept: Iterable[Edit]) -> Rewritten:
    """Make a text of the given edits alone, and drop all that lies between them."""
    edits: list[Edit] = []
    done = 0
    for start, end, new in kept:
        edits += (done, start, ""), (start, end, new)
        done = end
    return Rewritten(source).edited([*edits, (done, len(source), "")])
