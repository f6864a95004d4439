"""Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import WRAP, Document, MarkedUp
from quinductor_core.documents.formats.html import html_prose
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.rewriting import Edit, keeping
from quinductor_core.documents.streams import check_length, whole

if TYPE_CHECKING:
    from markdown_it.token import Token

_LINE_END = re.compile(r"\r\n|[\r\n]")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\r?\n(?:[^\r\n]*\r?\n){1,100}?(?:\1|\.\.\.)\r?\n")
_TARGET = r"(?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])?"
_LINK_END = re.compile(rf"\]{_TARGET}")
_IMAGE = re.compile(rf"!\[[^\[\]]*+\]{_TARGET}")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]:?")


def _inline(source: str, block: Token, at: int, stop: int) -> Iterator[Edit]:
    """Find a block's pieces of text in the source, in order. The library gives only the block's lines."""
    ends = {end for _, end in paragraph_spans(block.content, typeset=True)}
    closes_paragraph = (found.start() in ends for found in re.finditer("\n", block.content))
    for token in block.children or ():
        if token.type in ("softbreak", "hardbreak") and (found := _LINE_END.search(source, at, stop)):
            at = found.end()
            yield *found.span(), "\n\n" if next(closes_paragraph, False) else WRAP
        elif token.type == "image" or (token.type == "link_close" and token.markup != "autolink"):
            skipped = (_IMAGE if token.type == "image" else _LINK_END).search(source, at, stop)
            at = skipped.end() if skipped else at
        elif written := (token.markup if token.type == "text_special" else token.content):
            start = source.find(written, at, stop)
            if start < 0:
                start, written = at, ""
            at = start + len(written)
            if token.type != "html_inline":
                yield start, at, token.content
            elif written.startswith("<br"):
                yield start, at, WRAP


def _pieces(source: str) -> Iterator[Edit]:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(source)
    done = front.end() if front else 0
    starts = [done, *(found.end() for found in _LINE_END.finditer(source, done)), len(source)]
    for block in MarkdownIt().enable(["table", "strikethrough"]).disable("text_join").parse(source[done:]):
        if block.map and block.type in ("inline", "html_block"):
            start, stop = max(done, starts[block.map[0]]), starts[block.map[1]]
            for edit in (_inline if block.type == "inline" else _html)(source, block, start, stop):
                done = edit[1]
                yield edit
            yield done, done, "\n\n"


def _html(source: str, _: Token, start: int, stop: int) -> Iterator[Edit]:
    prose = html_prose(source[start:stop])
    for found in re.finditer(r"\w+|(?s:.)", prose.text):
        begin, end = prose.source_span(*found.span())
        yield start + begin, start + end, found[0]


class MarkdownReader(Reader):
    """Reads CommonMark and its tables, less code blocks, pictures and front matter. Offsets point into the markup."""

    extensions = (".md", ".markdown")

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        text = decode(whole(stream, source), source)
        check_length(len(text), source)
        prose = keeping(text, _pieces(text.replace("\0", " ")))
        notes = ((*found.span(), "") for found in _FOOTNOTE.finditer(prose.text))
        yield MarkedUp(text, source, prose=prose.edited(notes))
