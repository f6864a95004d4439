"""Feeds HTML to a flow."""

import re
from html import unescape
from html.parser import HTMLParser

from quinductor_core.documents.document import WRAP
from quinductor_core.documents.markup.elements import VOID
from quinductor_core.documents.markup.flow import Flow

_PIECE = re.compile(r"&#?\w+;?|&|[\r\n][\r\n \t]*|[^&\r\n]+")


class _Tags(HTMLParser):
    def __init__(self, flow: Flow, start: int) -> None:
        super().__init__()
        self._flow, self._text = flow, -1
        self.offset_in_source = self._at = start

    def updatepos(self, i: int, j: int) -> int:
        """Note where the next tag or text begins. The parser itself counts only lines and columns."""
        self._at = self.offset_in_source + j
        return j

    def flush(self, end: int) -> None:
        """Hand over the text that has run up to here. It is cut from the source, where entities have their length."""
        flow, start, self._text = self._flow, self._text, -1
        if start < 0:
            return
        if flow.stack[-1].tag == "style":
            flow.styles.add(flow.source[start:end])
        elif not flow.inside["#hidden"]:
            for piece in _PIECE.finditer(flow.source, start, end):
                wrap = piece[0][0] in "\r\n" and not (flow.keeps_lines or flow.inside["pre"])
                flow.text(*piece.span(), WRAP if wrap else unescape(piece[0]))

    def handle_data(self, data: str) -> None:
        if self._text < 0:
            self._text = self._at

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.flush(self._at)
        attributes = {name: value or "" for name, value in attrs}
        self._flow.open(tag, attributes, self._at, self._at + len(self.get_starttag_text() or ""))

    def handle_endtag(self, tag: str) -> None:
        self.flush(self._at)
        if tag not in VOID:
            self._flow.close(tag, self._flow.source.find(">", self._at) + 1)

    def _no_text(self, data: str) -> None:
        self.flush(self._at)

    handle_comment = handle_decl = handle_pi = unknown_decl = _no_text  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Take Word's `<![if …]>` and the like for comments, as browsers do."""
        return self.parse_bogus_comment(i)


def feed_html(flow: Flow, start: int, end: int, tag: str = "") -> None:
    """Read a stretch of a flow's source as HTML, or a `tag` that stands for that stretch."""
    parser = _Tags(flow, start)
    parser.feed(tag or flow.source[start:end])
    # The parser holds back a last stretch of text, and a tag or a comment that is never closed.
    rest = end - len(parser.rawdata)
    if not parser.rawdata.startswith("<"):
        parser.handle_data("")
        rest = end
    parser.flush(rest)
