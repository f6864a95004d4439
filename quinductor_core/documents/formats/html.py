"""Web pages."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from typing import BinaryIO

from quinductor_core.documents.decoding import decode, glimpse
from quinductor_core.documents.document import WRAP, Document, MarkedUp
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.rewriting import Edit, Rewritten, keeping
from quinductor_core.documents.streams import check_length, whole


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_NO_PROSE = _names(
    "aside button dialog footer iframe math nav noscript object rp rt script select style svg template textarea title"
)
_NO_PROSE_ROLES = _names(
    "banner complementary contentinfo dialog doc-footnote doc-noteref doc-pagebreak doc-toc footnote navigation "
    "noteref pagebreak search toc"
)
_NO_PROSE_CLASSES = _names(
    "breadcrumb breadcrumbs cookie-banner cookie-notice footer footnote-ref footnotes headerlink menu mw-editsection "
    "nav navbar navbox references sidebar sr-only toc visually-hidden"
)
_HOLDERS = _names("html body main article")
_NOT_SHOWN = re.compile(r"display\s*:\s*none")
_CHARSET = re.compile(rb"(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_OPENING = re.compile(r"(?:<\?xml[^>]*+>\s*+|<!--[^>]*+>\s*+)*+<(?:!doctype html|html|head|body|p|h1|div)[\s>]", re.I)
_PIECE = re.compile(r"&#?\w+;?|&|[\r\n][\r\n \t]*|[^&\r\n]+")


def _is_no_prose(tag: str, attributes: dict[str, str]) -> bool:
    roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}".split()
    classes = f"{attributes.get('class', '')} {attributes.get('id', '')}".lower().split()
    return tag not in _HOLDERS and (
        tag in _NO_PROSE
        or "hidden" in attributes
        or bool(_NOT_SHOWN.search(attributes.get("style", "")))
        or not _NO_PROSE_ROLES.isdisjoint(roles)
        or not _NO_PROSE_CLASSES.isdisjoint(classes)
    )


class _Prose(HTMLParser):
    """Gathers what a reader of the page sees, each piece with its place in the source."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._source = source
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", source))]
        self._open: list[tuple[str, str]] = []
        self._counts: Counter[str] = Counter()
        self._text_start: int | None = None
        self.everything: list[Edit] = []
        self.main: list[Edit] = []

    def _keep(self, start: int, end: int, text: str) -> None:
        if not self._counts["#hidden"]:
            self.everything.append((start, end, text))
            if self._counts["#main"]:
                self.main.append((start, end, text))

    def _here(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def flush(self, end: int | None = None) -> None:
        """Keep the text that has run up to here. It is cut from the source, where entities have their own length."""
        if self._text_start is not None:
            for piece in _PIECE.finditer(self._source, self._text_start, self._here() if end is None else end):
                wrap = piece[0][0] in "\r\n" and not self._counts["pre"]
                self._keep(*piece.span(), WRAP if wrap else unescape(piece[0]))
        self._text_start = None

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._here()

    def _mark(self, tag: str) -> None:
        self.flush()
        if tag in _BLOCKS or tag == "br":
            self._keep(self._here(), self._here(), "\n" if tag == "br" else "\n\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li", "dd", "dt", "td", "tr", "rt", "rp") and self._open and self._open[-1][0] == tag:
            self.handle_endtag(tag)
        self._mark(tag)
        attributes = {name: value or "" for name, value in attrs}
        in_main = self._counts["#main"] or self._counts["article"]
        footnote = tag == "a" and self._counts["sup"]
        hidden = _is_no_prose(tag, attributes) or footnote or (tag == "header" and not in_main)
        kind = "#hidden" if hidden else "#main" if "main" in (tag, attributes.get("role")) else "#"
        if tag not in _VOID:
            self._open.append((tag, kind))
            self._counts.update((tag, kind))

    def handle_endtag(self, tag: str) -> None:
        self.flush()
        while self._counts[tag]:
            closed = self._open.pop()
            self._counts.subtract(closed)
            if closed[0] == tag:
                break
        self._mark("" if tag == "br" else tag)

    def _no_text(self, data: str) -> None:
        self.flush()

    handle_comment = handle_decl = handle_pi = unknown_decl = _no_text  # type: ignore[assignment]


def html_prose(source: str) -> Rewritten:
    """Give a page's main text, or all of its text if it marks none as that, less menus, notes and scripts."""
    parser = _Prose(source)
    # The parser holds back a last stretch of text unless a tag follows.
    parser.feed(f"{source}<p>")
    has_main = any(text.strip() for _, _, text in parser.main)
    return keeping(source, parser.main if has_main else parser.everything)


def decode_html(data: bytes, name: str) -> str:
    """Decode a page. As in browsers, Latin-1 stands for the Windows code page that extends it."""
    stated = _CHARSET.search(data[:2048])
    try:
        declared = codecs.lookup(stated[1].decode()).name if stated else "utf"
        b"a".decode(declared, "replace")
    except (LookupError, UnicodeError):
        declared = "utf"
    supersets = {"iso8859-1": "cp1252", "ascii": "cp1252", "shift_jis": "cp932", "euc_kr": "cp949"}
    return decode(data, name, None if declared.startswith("utf") else supersets.get(declared, declared))


class HtmlReader(Reader):
    """Reads a page's prose. Offsets point into its markup."""

    extensions = (".html", ".htm", ".xhtml")

    def recognises(self, head: bytes) -> bool:
        """Look for an opening tag."""
        return bool(_OPENING.match(glimpse(head)))

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the page as one document."""
        text = decode_html(whole(stream, source), source)
        prose = html_prose(text)
        check_length(len(prose.text), source)
        yield MarkedUp(text, source, prose=prose)
