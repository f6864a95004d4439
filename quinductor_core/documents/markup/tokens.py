"""Feeds Markdown to a flow, as the elements that it stands for."""

import re
from array import array
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from quinductor_core.documents.document import WRAP, MarkedUp
from quinductor_core.documents.markup.dialects import plain_markdown
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.markup.tags import feed_html
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.documents.tex import FORMULA, formula_text
from quinductor_core.trees.spans import Span

_LINE_END = re.compile(r"\r\n|[\r\n]")
_TARGET = r"(?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])?"
_LINK_END = re.compile(rf"\]{_TARGET}")
_IMAGE = re.compile(rf"!\[[^\[\]]*+\]{_TARGET}")
_LABEL = re.compile(r"^[ >]*+\[([^\]\n^][^\]\n]{0,200})\]:", re.MULTILINE)
_MARKED = re.compile(r"[\n!$&*<\[\\^_`~]")
_EXTENSION = re.compile(
    r"(?P<note>\[\^[^\]\s]{1,40}\]:?|\^\[[^\[\]]*+\])|(?<=\S)\^(?P<sup>[^\s^\[]{1,20})\^"
    r"|(?<=[\w)])~(?P<sub>[^\s~]{1,12})~(?!~)|(?<![^\s(])~(?P<s>[^\s~](?:[^~\n]{0,200}[^\s~(/-])?)~(?![\w~])"
    r"|(?<=\d)(?P<span>\*)(?=\d)"
)
# Elsewhere, a backslash before a bracket only says that it opens no link.
_IS_FORMULA = re.compile(r"\$|\\begin|\\[(\[](?:.*(?:\\[A-Za-z]|[\^=])|\s*[a-z]\s*\\\)|.*[*+_].*\\\)$)", re.DOTALL)


def _extension(state: StateInline, silent: bool) -> bool:
    """Read a formula, a note's mark, raised, lowered or struck text, or a sign of multiplication."""
    found = FORMULA.match(state.src, state.pos, state.posMax)
    text = formula_text(found) if found and _IS_FORMULA.match(found[0]) else None
    tag = "span"
    if text is None and (found := _EXTENSION.match(state.src, state.pos, state.posMax)):
        tag = found.lastgroup or ""
        text = "" if tag == "note" else found[tag]
    if text is None or not found:
        return False
    if not silent:
        token = state.push("extension", tag, 0)
        token.markup, token.content = found[0], text
    state.pos = found.end()
    return True


@cache
def _parser(jsx: bool) -> MarkdownIt:
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable(["code", "html_block"] if jsx else [])
    parser.inline.ruler.before("escape", "extension", _extension)
    return parser


class _Passing(list[Token]):
    """Hands each token on when the next comes. Kept, they would take a hundred times the text's memory."""

    def __init__(self, take: Callable[[Token], None]) -> None:
        self._take, self._last = take, Token("", "", 0)

    def append(self, token: Token) -> None:
        self._take(self._last)
        self._last = token


class _Markdown:
    """Finds each token's text in the source, in order. The library gives only a block's lines."""

    def __init__(self, flow: Flow, jsx: bool) -> None:
        self._flow, self._parser = flow, _parser(jsx)
        self._text = plain_markdown(flow.source, jsx)
        self._starts = array("I", [0])
        self._starts.extend(found.end() for found in _LINE_END.finditer(self._text))
        self._starts.append(len(self._text))
        self._at = self._stop = 0
        labels = (normalizeReference(found[1]) for found in _LABEL.finditer(self._text))
        self._env = {"references": {label: {"href": "", "title": ""} for label in labels}}

    def feed(self) -> None:
        tokens = _Passing(self._block)
        self._parser.block.parse(self._text.replace("\r\n", "\n").replace("\r", "\n"), self._parser, {}, tokens)
        tokens.append(Token("", "", 0))

    def _find(self, written: str) -> Span:
        lines, start = written.split("\n"), -1
        for line in lines:
            line = line.strip() if len(lines) > 1 else line
            if (found := self._text.find(line, self._at, self._stop)) >= 0:
                start, self._at = found if start < 0 else start, found + len(line)
        return self._at if start < 0 else start, self._at

    def _write(self, written: str, text: str) -> None:
        start, end = self._find(written)
        if end - start != len(text) or self._flow.source.startswith(text, start):
            self._flow.text(start, end, text)
            return
        # Something in it was blanked out, and the words around that must keep their own places.
        for piece in re.finditer(r"\w+|[^\u2060]", text):
            self._flow.text(start + piece.start(), start + piece.end(), piece[0])

    def _skip(self, pattern: re.Pattern[str]) -> Span:
        found = pattern.search(self._text, self._at, self._stop)
        start, self._at = found.span() if found else (self._at, self._at)
        return start, self._at

    def _block(self, token: Token) -> None:
        flow = self._flow
        if token.map and not token.nesting:
            self._at, self._stop = max(self._at, self._starts[token.map[0]]), self._starts[token.map[1]]
        if token.nesting > 0:
            flow.open(token.tag, {}, self._at, self._at)
        elif token.nesting < 0:
            flow.close(token.tag, self._at)
        elif token.type == "inline":
            self._inline(token.content)
        elif token.type == "html_block":
            feed_html(flow, self._at, self._stop)
            flow.end_block()
        elif token.type in ("fence", "code_block"):
            flow.code(self._at, self._stop)

    def _inline(self, content: str) -> None:
        flow = self._flow
        if not _MARKED.search(content):
            self._write(content, content)
            return
        if re.match(r"\[\^[^\]\s]+\]:", content):
            flow.stack[-1].kind = "note"
        ends = {end for _, end in paragraph_spans(content, typeset=True)} if "\n" in content else set()
        closes_paragraph = (found.start() in ends for found in re.finditer("\n", content))
        for token in self._parser.inline.parse(content, self._parser, self._env, []):
            if token.type in ("softbreak", "hardbreak"):
                flow.text(*self._skip(_LINE_END), "\n\n" if next(closes_paragraph, False) else WRAP)
            elif token.type == "image":
                flow.open("img", {}, *self._skip(_IMAGE))
            elif token.type == "link_close" and token.markup != "autolink":
                self._skip(_LINK_END)
            elif token.type in ("strong_open", "strong_close", "s_open", "s_close"):
                self._block(token)
            elif token.type == "extension":
                flow.element(token.tag, *self._find(token.markup), token.content)
            elif token.type == "html_inline":
                start, end = self._find(token.content)
                feed_html(flow, start, end, self._text[start:end])
            elif token.content:
                self._write(token.markup if token.type == "text_special" else token.content, token.content)
            for _ in range((token.markup if token.type == "extension" else token.content).count("\n")):
                next(closes_paragraph, False)


def read_markdown(text: str, name: str, jsx: bool) -> MarkedUp:
    """Give the document of a Markdown text."""
    flow = Flow(text, name)
    _Markdown(flow, jsx).feed()
    return flow.document()
