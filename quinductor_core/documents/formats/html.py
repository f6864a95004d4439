"""Web pages."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import Document, MarkedUp
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.markup.page import Page
from quinductor_core.documents.markup.sizes import Syntax
from quinductor_core.documents.markup.tags import feed_html
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import whole

MAX_TAGS = 4_000_000

# A text that only speaks of a tag does not close it.
_IS_HTML = re.compile(
    r"</(?:[abipsu]|div|span|h[1-6]|li|td|em|strong|su[bp]|del|ins|strike|font|math|code|pre|blockquote|dd|body)>"
    r"|\S<br ?/?>|<br ?/?>[^ ]|\A\s*<p[ >](?! *[a-z]+ )"
    r"|\A(?![^<]*+<[a-z])[^<]*?&(?:[a-z]{2,8}|#x?[\da-f]{2,6});",
    re.I,
)
_WHOLE_PAGE = re.compile(r"<(?:body|main|article)\b", re.I)
# A little of a block's end tag is left, to count for the break between paragraphs.
_SYNTAX = Syntax(
    re.compile(r"<(?:(script|style|svg|template)\b(?:[^<]++|<(?!/\1))*+|!--(?:[^-]++|-(?!->))*+)", re.I),
    re.compile(r"</(?=p>)|</[tl](?=[di]>)|<[^<>]*+>\s*+|\n\s++|&#?\w++"),
    ">",
)


def _check_size(source: str, name: str) -> None:
    _SYNTAX.check_count(source, name, "<", MAX_TAGS, "tags")
    _SYNTAX.check_prose(source, name)


def html_document(source: str, name: str, flow: type[Flow] = Page) -> MarkedUp:
    """Read a page's article. With `Flow`, read all of it but menus, notes, scripts and hidden or struck text."""
    _check_size(source, name)
    page = flow(source, name)
    feed_html(page, 0, len(source))
    return page.document()


def field_document(text: str, name: str) -> Document:
    """Read a cell or a field, as HTML if it holds that. Without block elements, its line breaks count."""
    if not _IS_HTML.search(text):
        return Document(text, name)
    if _WHOLE_PAGE.search(text):
        return html_document(text, name)
    _check_size(text, name)
    flow = Flow(text, name)
    flow.keeps_lines = not re.search(r"<(?:p|div|br)\b", text, re.I)
    feed_html(flow, 0, len(text))
    return flow.document()


class HtmlReader(Reader):
    """Reads a page's article. Offsets point into its markup."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the page as one document."""
        yield html_document(decode(whole(stream, source), source), source)
