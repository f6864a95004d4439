"""reStructuredText, with the directives and roles of Sphinx."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

from quinductor_core.documents.blocks import BlockKind
from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import WRAP, Document
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.markup.roles import feed_inline, substitutions
from quinductor_core.documents.markup.sizes import Syntax
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, whole
from quinductor_core.trees.spans import Span

_LINE = re.compile(r"([ \t]*+)([^\r\n]*+)(?:\r\n|[\r\n]|\Z)")
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1+\s*")
_EXPLICIT = re.compile(r"\.\.(?: +(?:(?P<name>[\w:+.-]+?) ?::(?!\S) *|(?P<note>\[[^\]\s]+\]) +)?|$)|__ ")
_ITEM = re.compile(r"(?:(?:[-*+•]|\(?(?:\d{1,3}|#|[a-z]|[ivx]{1,4})[.)])(?: +|$))+|\|(?: +|$)")
_FIELD = re.compile(r":[^:`\n]+:(?: +|$)")
_BORDER = re.compile(r"\+[-=+]+\+\s*|=+(?: +=+)+\s*")
_CODE = re.compile(
    r".*(?:code|code-block|literal|literalinclude|python\d?|test|setup|cleanup|output|execute|plot|console|prompt)"
)
_UNREAD = re.compile(
    r"math|raw|toctree|image|contents|index|meta|include|csv-table|autosummary|graphviz|digraph|mermaid|uml|todo|role|"
    r"highlight|productionlist|tikz|header|footer|bibliography"
)
_SPOKEN = re.compile(r"note|warning|tip|hint|important|caution|attention|danger|error|seealso|admonition|topic|rubric")
_SYNTAX = Syntax(re.compile(r"::\s*\n(?:[ \t].*\n|\n)*+"), re.compile(r"[-=*`]{2,}|\n\s+"))
_KINDS: dict[str, BlockKind] = {"figure": "caption", "exercise": "exercise", "mchoice": "exercise"}


class _Lines:
    """Reads a text from top to bottom, a construct at a time."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._text, self._at = flow, flow.source, 0
        self._names = substitutions(flow.source)
        self._adornments: list[tuple[str, bool]] = []
        self._scopes: list[tuple[int, BlockKind]] = []

    def _peek(self) -> tuple[int, re.Match[str]]:
        line = _LINE.match(self._text, self._at)
        assert line
        return len(line[1].expandtabs()), line

    def _pass(self, indent: int, blanks: bool = True) -> int:
        """Pass the lines that are indented further than `indent`, and give the end of the last."""
        end = self._at
        while self._at < len(self._text):
            depth, line = self._peek()
            if (depth <= indent) if line[2] else not blanks:
                break
            self._at, end = line.end(), line.end(2) if line[2] else end
        return end

    def _write(self, tag: str, start: int, end: int, kind: BlockKind | None = None) -> None:
        self._flow.open(tag, {}, start, start)
        element = self._flow.stack[-1]
        element.kind = kind or (self._scopes[-1][1] if self._scopes and tag[0] != "h" else element.kind)
        feed_inline(self._flow, start, end, self._names)
        self._flow.close(tag, end)

    def _paragraph(self, tag: str, start: int, line: re.Match[str], indent: int, kind: BlockKind | None = None) -> None:
        end, stop = line.end(2), self._at
        if (last := self._pass(indent, blanks=False)) > stop:
            end = last
        text = self._text[start:end].rstrip()
        literal = text.endswith("::")
        self._write(tag, start, start + len(text) - (literal and (1 if text[-3:-2].strip() else 2)), kind)
        if literal and (code := (self._at, self._pass(len(line[1].expandtabs()) + start - line.start(2))))[1] > code[0]:
            self._flow.code(*code)

    def _explicit(self, found: re.Match[str], line: re.Match[str], indent: int) -> None:
        name, start = (found["name"] or "").lower(), line.start(2) + found.end()
        if found["note"] or (_SPOKEN.fullmatch(name) and found.end() < len(line[2])):
            if _FIELD.match(self._peek()[1][2]):
                self._write("p", start, line.end(2))
            else:
                self._paragraph("p", start, line, indent, "note" if found["note"] else None)
        elif _CODE.fullmatch(name):
            self._flow.code(line.start(2), self._pass(indent))
        elif not name or _UNREAD.fullmatch(name):
            self._pass(indent, blanks=line[2].strip() != ".." or bool(self._peek()[1][2]))
        elif not _SPOKEN.fullmatch(name):
            self._pass(indent, blanks=False)
            self._scopes += [(indent, _KINDS[name])] if name in _KINDS else []

    def _table(self, border: re.Match[str], indent: int) -> None:
        grid = border[2][0] == "+"
        edges = [one.start() for one in re.finditer(r"\+" if grid else "=+", border[2])] + [10**6] * (not grid)
        rows: list[list[list[Span]]] = []
        ruled = True
        for line in _LINE.finditer(self._text, self._at, self._pass(indent - 1, blanks=False)):
            if not line[2] or re.fullmatch(r"[-=+ ]+", line[2]):
                ruled = True
                continue
            base, end = line.start() + len(border[1]), line.end(2)
            bars = [base + one.start() for one in re.finditer(r"(?<!\S)\||\|(?!\S)", self._text[base:end])]
            cuts = bars if grid and len(bars) == len(edges) else [min(base + edge, end) for edge in edges]
            cells = [(min(start + grid, stop), stop) for start, stop in pairwise(cuts)]
            if ruled or not (grid or self._text[slice(*cells[0])].isspace()):
                rows.append([[] for _ in cells])
            for lines, cell in zip(rows[-1], cells, strict=True):
                lines += [cell] if self._text[slice(*cell)].strip() else []
            ruled = False
        # Cells whose lines alternate in the source cannot be read in order.
        for row in (row for row in rows if (spans := [one for cell in row for one in cell]) == sorted(spans)):
            self._flow.open("tr", {}, border.end(), border.end())
            for lines in row:
                self._flow.open("td", {}, border.end(), border.end())
                for start, end in lines:
                    self._flow.text(start, start, WRAP)
                    feed_inline(self._flow, start, end, self._names)
            self._flow.close("tr", border.end())

    def feed(self) -> None:
        overlined = False
        while self._at < len(self._text):
            indent, line = self._peek()
            self._at, text = line.end(), line[2].rstrip()
            deeper, following = self._peek()
            while text and self._scopes and indent <= self._scopes[-1][0]:
                self._scopes.pop()
            is_rule = bool(_RULE.fullmatch(text)) and text not in ("..", "::")
            if not text or is_rule:
                pass
            elif _BORDER.fullmatch(text):
                self._table(line, indent)
            elif _RULE.fullmatch(following[2]) and len(following[2]) >= min(4, len(text)) and deeper <= indent:
                if (style := (following[2][0], overlined)) not in self._adornments:
                    self._adornments.append(style)
                self._write(f"h{min(6, 1 + self._adornments.index(style))}", *line.span(2))
                self._at = following.end()
            elif found := _EXPLICIT.match(text):
                self._explicit(found, line, indent)
            elif text.startswith(">>>"):
                self._flow.code(line.start(2), self._pass(indent - 1, blanks=False))
            elif found := _FIELD.match(text):
                self._pass(indent, blanks=False)
            elif found := _ITEM.match(text):
                tag, start = "p" if text[0] == "|" else "li", line.start(2) + found.end()
                self._paragraph(tag, start, line, indent + len(found[0].rstrip()))
            elif following[2] and deeper > indent and not text.endswith("::"):
                self._write("dt", *line.span(2))
            else:
                self._paragraph("p", line.start(2), line, indent - 1)
            overlined = is_rule


class RstReader(Reader):
    """Reads the prose, less comments, fields, code and the directives that hold none. Offsets point into the markup."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        text = decode(whole(stream, source), source)
        check_length(len(text), source, fixed=True)
        _SYNTAX.check_prose(text, source)
        flow = Flow(text, source)
        _Lines(flow).feed()
        yield flow.document()
