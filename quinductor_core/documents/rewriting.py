"""Text that was edited, and that can say where each part of it came from."""

import io
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from quinductor_core.trees.spans import Span

Edit = tuple[int, int, str]
"""A span, and what replaces it."""


@dataclass(frozen=True, slots=True)
class _Round:
    """Each edit's span in the new text, and its span in the old. Arrays take a tenth of the memory of tuples."""

    starts: "array[int]"
    ends: "array[int]"
    old_starts: "array[int]"
    old_ends: "array[int]"

    def before(self, at: int) -> Span:
        """Give the span that one character had."""
        place = bisect_right(self.starts, at) - 1
        if place >= 0 and at < self.ends[place]:
            return self.old_starts[place], self.old_ends[place]
        at += self.old_ends[place] - self.ends[place] if place >= 0 else 0
        return at, at + 1

    def after(self, start: int, end: int) -> Span:
        """Give the span of all that was made from an old span."""
        place = bisect_right(self.old_ends, start)
        start += self.ends[place - 1] - self.old_ends[place - 1] if place else 0
        start = min(start, self.starts[place]) if place < len(self.starts) else start
        place = bisect_left(self.old_starts, end) - 1
        return start, self.ends[place] + max(0, end - self.old_ends[place]) if place >= 0 else end


@dataclass(frozen=True, slots=True)
class Rewritten:
    """A text, and the rounds of edits that made it from its source."""

    text: str
    _rounds: tuple[_Round, ...] = ()

    def edited(self, edits: Iterable[Edit]) -> "Rewritten":
        """Apply edits that come in order and do not overlap."""
        writer, done = Rewriter(self), 0
        for start, end, new in edits:
            writer.copy(done, start)
            writer.keep(start, end, new)
            done = end
        if not (done or writer.length):
            return self
        writer.copy(done, len(self.text))
        return writer.result()

    def source_span(self, start: int, end: int) -> Span:
        """Take a span of this text to the source."""
        for moves in self._rounds:
            first = moves.before(start)[0]
            start, end = first, moves.before(end - 1)[1] if end > start else first
        return start, end

    def own_span(self, start: int, end: int) -> Span:
        """Take a span of the source to this text."""
        for moves in reversed(self._rounds):
            start, end = moves.after(start, end)
        return min(start, len(self.text)), min(end, len(self.text))


class Rewriter:
    """Makes a new text of the pieces that it is given in order, and drops all that lies between them."""

    def __init__(self, old: Rewritten) -> None:
        self._old, self._new = old, io.StringIO(newline="")
        self._moves = _Round(array("I"), array("I"), array("I"), array("I"))
        self.done = self.length = 0

    def _move(self, length: int, start: int, end: int) -> None:
        moves = self._moves
        moves.starts.append(self.length)
        moves.ends.append(self.length + length)
        moves.old_starts.append(start)
        moves.old_ends.append(end)

    def copy(self, start: int, end: int) -> None:
        """Keep a span as it is."""
        if start < end:
            if start > self.done:
                self._move(0, self.done, start)
            self.length += self._new.write(self._old.text[start:end])
            self.done = end

    def keep(self, start: int, end: int, new: str) -> None:
        """Put new text in the place of a span."""
        if new:
            if start > self.done:
                self._move(0, self.done, start)
            if end - start != len(new) or (len(new) > 1 and not self._old.text.startswith(new, start)):
                self._move(len(new), start, end)
            self.length += self._new.write(new)
            self.done = end

    def result(self) -> Rewritten:
        """Give the new text."""
        if self.done < len(self._old.text):
            self._move(0, self.done, len(self._old.text))
        rounds = self._old._rounds
        return Rewritten(self._new.getvalue(), (self._moves, *rounds) if self._moves.starts else rounds)
