"""The text of the block that is being read, with its raised, lowered and marked stretches."""

from collections.abc import Callable
from typing import NamedTuple

from quinductor_core.documents.notation import CONTEXT, UNREADABLE
from quinductor_core.documents.rewriting import Rewriter, Rewritten
from quinductor_core.documents.streams import check_length
from quinductor_core.trees.spans import Span


class _Waiting(NamedTuple):
    """A piece whose wording depends on the text after it."""

    start: int
    end: int
    write: Callable[[str], str]
    formula: bool


class Line:
    """Writes pieces of a source as prose, and notes where the current block and its marks stand in the source."""

    def __init__(self, source: str, name: str) -> None:
        self.writer, self._name = Rewriter(Rewritten(source)), name
        self.before = ""
        self.start = self.end = -1
        self.length = self.linked = 0
        self.marks: dict[str, list[Span]] = {"bold": [], "term": []}
        self.depths = {"bold": 0, "term": 0, "link": 0}
        self._waiting: _Waiting | None = None

    def write(self, start: int, end: int, text: str) -> None:
        """Add a piece."""
        if self._waiting:
            self.settle(text)
        core = text.strip()
        if not (core or (text and self.start >= 0)):
            return
        start = max(start, self.writer.done)
        end = max(start, end)
        self.writer.keep(start, end, text)
        check_length(self.writer.length, self._name)
        self.before = (self.before + text[-CONTEXT:])[-CONTEXT:]
        if not core:
            return
        if end - start == len(text):
            start += len(text) - len(text.lstrip())
            end = start + len(core)
        for mark, spans in self.marks.items():
            if self.depths[mark]:
                spans.append((spans.pop()[0] if spans and spans[-1][1] == self.end else start, end))
        self.start, self.end = start if self.start < 0 else self.start, end
        self.length += len(core)
        self.linked += len(core) if self.depths["link"] else 0

    def wait(self, start: int, end: int, write: Callable[[str], str]) -> None:
        """Add a piece that is worded once the text after it is known."""
        self._waiting = _Waiting(start, end, write, False)

    def formula(self, start: int, end: int, text: str) -> None:
        """Add a formula. MathJax leaves each twice, drawn and as its source, and the readable one is taken."""
        if self._waiting and self._waiting.formula:
            earlier = self._waiting.write("")
            if earlier == UNREADABLE or text == UNREADABLE or earlier.replace(" ", "") == text.replace(" ", ""):
                start, text, self._waiting = self._waiting.start, text if earlier == UNREADABLE else earlier, None
        self.settle(text)
        apart = " " if self.before[-1:].isdigit() and text[0].isdigit() else ""
        self._waiting = _Waiting(start, end, lambda _: apart + text, True)

    def settle(self, after: str = "") -> None:
        """Write the piece that is waiting."""
        if waiting := self._waiting:
            self._waiting = None
            self.write(waiting.start, waiting.end, waiting.write(after))

    def finish(self) -> None:
        """End a block that has text."""
        self.writer.keep(self.writer.done, self.writer.done, "\n\n")
        self.before, self.start, self.end, self.length, self.linked = "", -1, -1, 0, 0
        for spans in self.marks.values():
            spans.clear()
