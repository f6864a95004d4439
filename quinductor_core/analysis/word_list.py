"""Looks forms up in one of simplemma's word lists, decoding only the parts that are asked for.

A list is a row of records, sorted by form. Each has the number of bytes that its form shares with the one before, the
rest of the form, and its lemma as a change to the form. The library decodes them all before it answers, which takes
seconds for the longest lists, where a quiz needs a few dozen forms.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from threading import Lock

SIGNATURE = b"SMFC1"
BACKWARDS = 1
# In the place of the number of bytes to cut from the form: the lemma of the record before, or one written in full.
SAME_LEMMA, WHOLE_LEMMA = 254, 255
SHORT_BYTES = 400
DEPTH_STEP, MAX_DEPTH = 3, 30


@cache
def _sharing(depth: int) -> re.Pattern[bytes]:
    """Match the short records that share at least `depth` bytes with the one before."""
    counted = "|".join(rf"\x{length:02x}" + "." * length for length in (*range(1, 21), 0))
    record = rf"[\x{depth:02x}-\x7f](?:{counted})(?:\x{SAME_LEMMA:02x}|[^\x{SAME_LEMMA:02x}](?:{counted}))"
    # Without the empty look-ahead, Python before 3.11.5 ends the match inside a record that it gave up on.
    return re.compile(rf"(?:{record}|(?!))*+".encode(), re.DOTALL)


class WordList:
    """An unpacked list, cut into stretches of forms that begin alike. A long one is cut again when it is needed."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._direction = -1 if data[len(SIGNATURE)] & BACKWARDS else 1
        _, start = self._number(len(SIGNATURE) + 1)
        # Each stretch's first form, where it starts, and by how many of the forms' first bytes it was cut.
        self._firsts, self._starts, self._depths = [self._record(start, b"")[0]], [start, len(data)], [0]
        self._lock = Lock()

    def _number(self, at: int) -> tuple[int, int]:
        """Read a number of seven bits a byte, and give where it ends."""
        if (byte := self._data[at]) < 0x80:
            return byte, at + 1
        rest, end = self._number(at + 1)
        return rest << 7 | byte & 0x7F, end

    def _record(self, at: int, before: bytes) -> tuple[bytes, bytes | None, int]:
        """Give a record's form, its lemma unless that is the same as before, and where it ends."""
        shared, at = self._number(at)
        length, at = self._number(at)
        form, cut = before[:shared] + self._data[at : at + length], self._data[at + length]
        if cut == SAME_LEMMA:
            return form, None, at + length + 1
        length, at = self._number(at + length + 1)
        stem = b"" if cut == WHOLE_LEMMA else form[: len(form) - cut]
        return form, stem + self._data[at : at + length], at + length

    def _cut(self, place: int) -> None:
        """Cut a stretch where its forms differ in the next few bytes, but leave short parts together."""
        at, end, depth = self._starts[place], self._starts[place + 1], self._depths[place] + DEPTH_STEP
        form, skip = self._firsts[place], _sharing(depth).match
        firsts: list[bytes] = []
        starts: list[int] = []
        while at < end:
            found, _, after = self._record(at, form)
            after = skip(self._data, after, end).end()  # type: ignore[union-attr]
            if not starts or self._data[at] < depth:
                form = found
                if not starts or after - starts[-1] > SHORT_BYTES:
                    firsts.append(form)
                    starts.append(at)
            at = after
        self._firsts[place : place + 1], self._starts[place : place + 1] = firsts, starts
        self._depths[place : place + 1] = [depth] * len(starts)

    def _records(self, place: int) -> Iterator[tuple[bytes, bytes | None]]:
        at, form = self._starts[place], self._firsts[place]
        while at < self._starts[place + 1]:
            form, lemma, at = self._record(at, form)
            yield form, lemma

    def _back_from(self, form: bytes) -> Iterator[tuple[bytes, bytes | None]]:
        """Give the records from a form, or from where it would be, back to the first."""
        bisect, bound = bisect_right, form
        while (place := bisect(self._firsts, bound) - 1) >= 0:
            if self._starts[place + 1] - self._starts[place] > SHORT_BYTES and self._depths[place] < MAX_DEPTH:
                self._cut(place)
            else:
                yield from reversed(list(takewhile(lambda record: record[0] <= form, self._records(place))))
                bisect, bound = bisect_left, self._firsts[place]

    def get(self, form: str) -> str | None:
        """Give a form's lemma, or None if it is not listed."""
        wanted = form.encode()[:: self._direction]
        with self._lock:
            records = self._back_from(wanted)
            found, lemma = next(records, (None, None))
            if found != wanted:
                return None
            while lemma is None:
                _, lemma = next(records, (b"", b""))
        return lemma[:: self._direction].decode()
