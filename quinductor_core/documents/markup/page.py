"""A web page, less what its site puts around the article."""

import re
from array import array
from dataclasses import replace
from itertools import compress

from quinductor_core.documents.document import MarkedUp
from quinductor_core.documents.markup.article import Outline, PagePart
from quinductor_core.documents.markup.clutter import role_by_class, role_by_id
from quinductor_core.documents.markup.elements import Attributes
from quinductor_core.documents.markup.flow import Flow, Open
from quinductor_core.documents.rewriting import Rewriter
from quinductor_core.trees.marks import SENTENCE_END

LINKED_SHARE = 0.9
BOX_CHARACTERS = 600

_READ_ON = re.compile(r"(?:…|\.\.\.)\]?\s*\w[\w\s]{2,20}[\s»›→>]*\Z")
_COOKIES = re.compile(r"cookie", re.IGNORECASE)


class Page(Flow):
    """A flow that notes what each element may be, and at the end keeps the article's blocks alone."""

    def __init__(self, source: str, name: str) -> None:
        super().__init__(source, name)
        self._parts: list[PagePart] = []
        # For each block: its length outside links, and whether it is a link and nothing else.
        self._weights, self._links = array("I"), bytearray()
        self._titles: list[tuple[bool, bool, int]] = []
        self._is_site = False
        self._last_sentence = self._last_button = self._last_form = -1

    def open(self, tag: str, attributes: Attributes, start: int, end: int) -> None:
        """Take a start tag, and note the signs of a site's furniture."""
        self._is_site |= tag in ("nav", "footer", "aside")
        if tag == "input" and attributes.get("type") in ("email", "password"):
            self._last_form = start
        elif tag == "button":
            self._last_button = start
        super().open(tag, attributes, start, end)

    def _in_content(self) -> bool:
        return bool(self.inside["main"] or self.inside["article"])

    def added(self) -> None:
        """Weigh a block."""
        line, place = self.line, len(self.blocks) - 1
        linked = line.linked >= LINKED_SHARE * line.length and line.length - line.linked < 10
        linked |= 0 < line.linked < 25 and bool(_READ_ON.search(line.before))
        self._weights.append(line.length - line.linked)
        self._links.append(linked)
        if not linked and SENTENCE_END.search(line.before):
            self._last_sentence = place
        if self.blocks[-1].kind == "heading" and self.blocks[-1].level == 1:
            self._titles.append((not self._in_content(), linked or bool(self.inside["header"]), place))

    def ended(self, element: Open) -> None:
        """Note an element that holds blocks, with the role that its names and its content suggest."""
        first, end, tag, attributes = element.first, len(self.blocks), element.tag, element.attributes
        if len(self._weights) > end:
            self._weights[first:] = array("I", [sum(self._weights[first:])])
            self._links[first:] = [all(self._links[first:])]
        if first == end or tag in ("html", "body"):
            return
        classes = attributes.get("class", "")
        classes = re.sub(r"\bauthor-\S+", "", classes) if tag == "article" else classes
        named = role_by_class(f"{classes} {attributes.get('itemprop', '')} {attributes.get('data-testid', '')} {tag}")
        role = named or ("id" in attributes and role_by_id(attributes["id"], self._in_content())) or ""
        if tag == "main" or attributes.get("role") == "main":
            role = "main"
        elif tag == "header" and not (self._in_content() or self.inside["section"]):
            role = "header"
        elif role == "navigation":
            role = "clutter" if self._last_sentence < first else ""
        elif end - first == 1 and self.blocks[first].kind == "heading":
            role = ""
        elif role != "clutter" and self._is_box(element):
            role = named = "clutter"
        elif tag == "article" and not role:
            role = "article"
        if role or end - first > 1:
            parent = self.stack[-1]
            self._parts.append(
                PagePart(first, end, role, hash((len(self.stack), parent.first, tag, classes)), not named)
            )

    def _is_box(self, element: Open) -> bool:
        """Tell a teaser, a sign-up form or a notice on cookies by what it holds."""
        first, end = element.first, len(self.blocks)
        if end - first > 6 or sum(self._weights[first:]) > BOX_CHARACTERS or element.tag in ("p", "tr", "table"):
            return False
        blocks = self.blocks[first:]
        if self._last_form >= element.start:
            return True
        if self._last_button >= element.start and not self._in_content():
            return bool(_COOKIES.search(self.source, blocks[0].start, blocks[-1].end))
        headings = [first + place for place, block in enumerate(blocks) if block.kind == "heading"]
        return end - first > 1 and len(headings) == 1 and bool(self._links[headings[0]])

    def document(self) -> MarkedUp:
        """Give the article."""
        whole = super().document()
        kept = Outline(self.blocks, self._weights, self._links, self._parts).article(self._titles, self._is_site)
        if all(kept):
            return whole
        blocks, writer = tuple(compress(whole.blocks, kept)), Rewriter(whole.prose)
        for block in blocks:
            start, end = whole.prose.own_span(block.start, block.end)
            writer.copy(max(start, writer.done), end)
            writer.keep(writer.done, writer.done, "\n\n")
        return replace(whole, blocks=blocks, prose=writer.result())
