"""A web page, less what its site puts around the article."""

import re
from array import array
from dataclasses import replace
from itertools import accumulate, compress
from typing import NamedTuple

from quinductor_core.documents.document import MarkedUp
from quinductor_core.documents.markup.clutter import role_by_class, role_by_id
from quinductor_core.documents.markup.elements import Attributes
from quinductor_core.documents.markup.flow import Flow, Open
from quinductor_core.documents.rewriting import Rewriter

LINKED_SHARE = 0.9
ARTICLE_SHARE = 0.6
BOX_CHARACTERS = 600

_COOKIES = re.compile(r"cookie", re.IGNORECASE)
_SENTENCE = re.compile(r"[.!?。！？؟।]\W*\Z")


class _Part(NamedTuple):
    """An element, by the blocks in it. Elements of one `family` are siblings with the same name and classes."""

    first: int
    end: int
    role: str
    family: int
    by_id: bool


class Page(Flow):
    """A flow that notes what each element may be, and at the end keeps the article's blocks alone."""

    def __init__(self, source: str, name: str) -> None:
        super().__init__(source, name)
        self._parts: list[_Part] = []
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
        self._weights.append(line.length - line.linked)
        self._links.append(linked)
        if not linked and _SENTENCE.search(line.before):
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
            self._parts.append(_Part(first, end, role, hash((len(self.stack), parent.first, tag, classes)), not named))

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

    def _kept(self) -> bytearray:
        count, parts = len(self.blocks), self._parts
        mains = [part for part in parts if part.role == "main"]
        inside = [one for one in self._titles if not mains or any(part.first <= one[2] < part.end for part in mains)]
        title = min(inside)[2] if inside else -1
        kept = bytearray(not link or block.kind == "heading" for link, block in zip(self._links, self.blocks))
        sums = array("Q", accumulate(self._weights, initial=0))
        total = sum(sums[part.end] - sums[part.first] for part in mains) or sums[-1]
        innocent = {part.family for part in parts if not part.role and self.blocks[part.first].kind == "heading"}
        core = max(
            (one for one in parts if one.role in ("body", "main")),
            key=lambda one: sums[one.end] - sums[one.first],
            default=None,
        )
        for part in parts:
            weight = sums[part.end] - sums[part.first]
            wraps = (
                core and part.first <= core.first and core.end <= part.end and weight > total / 3
            ) or weight > 0.9 * total
            holds_title = part.first <= title < part.end
            if part.role in ("clutter", "header") and not wraps and not (part.by_id and part.family in innocent):
                if not (holds_title and part.role == "clutter"):
                    self._is_site = True
                    kept[part.first : part.end] = bytes(part.end - part.first)
        spans = [(part.first, part.end) for part in mains if any(kept[part.first : part.end])] or [(0, count)]
        sums = array("Q", accumulate((weight * keep for weight, keep in zip(self._weights, kept)), initial=0))
        total = sum(sums[end] - sums[first] for first, end in spans)
        large = [
            part
            for part in parts
            if sums[part.end] - sums[part.first] >= ARTICLE_SHARE * total > 0
            and any(first <= part.first < end for first, end in spans)
            and (part.role in ("body", "article") or (self._is_site and not mains and part.first <= title < part.end))
        ]
        if large:
            family = [part for part in parts if part.family == large[0].family]
            spans = [(min(family[0].first, title) if title >= 0 else family[0].first, family[-1].end)]
        chosen = bytearray(count)
        for first, end in spans:
            chosen[first:end] = kept[first:end]
        if title >= 0:
            chosen[title] = True
        return chosen

    def document(self) -> MarkedUp:
        """Give the article."""
        whole = super().document()
        kept = self._kept()
        if all(kept):
            return whole
        blocks, writer = tuple(compress(whole.blocks, kept)), Rewriter(whole.prose)
        for block in blocks:
            start, end = whole.prose.own_span(block.start, block.end)
            writer.copy(max(start, writer.done), end)
            writer.keep(writer.done, writer.done, "\n\n")
        return replace(whole, blocks=blocks, prose=writer.result())
