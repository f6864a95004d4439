"""Refuses markup that is past a limit, far sooner than parsing it would tell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quinductor_core.documents.streams import check_length, most_characters
from quinductor_core.errors import TooLargeError

STRETCH = 1 << 18


class Syntax(NamedTuple):
    """A format's `opaque` stretches, such as scripts, and its other `markup`. A text may be cut after `cut`."""

    opaque: re.Pattern[str]
    markup: re.Pattern[str]
    cut: str = "\n"

    def _stretches(self, text: str) -> Iterator[str]:
        at = 0
        while at < len(text):
            stop = text.find(self.cut, at + STRETCH) + 1 or len(text)
            skipped = self.opaque.search(text, at, stop)
            yield text[at : skipped.start() if skipped else stop]
            at = (self.opaque.match(text, skipped.start()) or skipped).end() if skipped else stop

    def check_prose(self, text: str, name: str) -> None:
        """Refuse a text with too much prose."""
        length = 0
        for stretch in self._stretches(text) if len(text) > most_characters() else ():
            check_length(length := length + len(self.markup.sub("", stretch)), name)

    def check_count(self, text: str, name: str, mark: str, limit: int, things: str) -> None:
        """Refuse a text with too many of the things that each have a `mark`."""
        count = 0
        for stretch in self._stretches(text) if text.count(mark) > limit else ():
            if (count := count + stretch.count(mark)) > limit:
                raise TooLargeError(f"{name} has more than {limit:,} {things}, the most for one document. Split it.")
