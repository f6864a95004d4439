"""Chooses the blocks of a page that make its article."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from quinductor_core.documents.blocks import Block

ARTICLE_SHARE = 0.6
WRAPPER_SHARE = 0.9


class PagePart(NamedTuple):
    """An element, by the blocks in it. Elements of one `family` are siblings with the same name and classes."""

    first: int
    end: int
    role: str
    family: int
    by_id: bool

    def holds(self, place: int) -> bool:
        """Tell whether a block is in it."""
        return self.first <= place < self.end


class Outline:
    """A page's blocks, each with its length outside links and whether it is only a link, and its elements."""

    def __init__(
        self, blocks: list[Block], weights: Sequence[int], links: Sequence[int], parts: list[PagePart]
    ) -> None:
        self._blocks, self._weights, self._parts = blocks, weights, parts
        self._kept = bytearray(not link or block.kind == "heading" for link, block in zip(links, blocks, strict=True))
        self._sum()
        self._mains = [part for part in parts if part.role == "main" and self._weight(part)][-10:]

    def _sum(self) -> None:
        self._sums = array("Q", accumulate(map(mul, self._weights, self._kept), initial=0))

    def _weight(self, part: PagePart) -> int:
        return self._sums[part.end] - self._sums[part.first]

    def _total(self) -> int:
        return max(map(self._weight, self._mains), default=0) or self._sums[-1]

    def _in_main(self, place: int) -> bool:
        return not self._mains or any(main.holds(place) for main in self._mains)

    def _drop_clutter(self, title: int) -> bool:
        """Drop the clutter, and tell whether there was any.

        A name such as `sidebar-layout` may belong to an element around the article. An id may name one of a row of
        sections, such as a restaurant's "menu".
        """
        parts, total = self._parts, self._total()
        sections = {part.family for part in parts if not part.role and self._blocks[part.first].kind == "heading"}
        core = max((part for part in parts if part.role in ("body", "main")), key=self._weight, default=None)
        core = core if core and 3 * self._weight(core) > total else None
        found = False
        for part in parts:
            wraps = core and part.holds(core.first) and core.end <= part.end
            wraps = wraps or (self._weight(part) > WRAPPER_SHARE * total and not (core and not core.holds(part.first)))
            wraps = wraps or (part.role == "clutter" and part.holds(title))
            is_section = part.by_id and part.family in sections and self._blocks[part.first].kind == "heading"
            if part.role in ("clutter", "header") and not wraps and not is_section:
                self._kept[part.first : part.end], found = bytes(part.end - part.first), True
        self._sum()
        return found

    def article(self, titles: list[tuple[bool, bool, int]], is_site: bool) -> bytearray:
        """Tell for each block whether it is kept. `titles` end in the top headings' places, the likeliest least."""
        title = min((one for one in titles if self._in_main(one[2])), default=(-1,))[-1]
        is_site |= self._drop_clutter(title)
        spans = [(main.first, main.end) for main in self._mains if self._weight(main)] or [(0, len(self._kept))]
        least = max(1.0, ARTICLE_SHARE * self._total())
        # Inner elements end first, so this finds the smallest that holds most of the prose.
        for part in self._parts:
            guessed = is_site and not self._mains and part.holds(title)
            if (
                (part.role in ("body", "article") or guessed)
                and self._weight(part) >= least
                and self._in_main(part.first)
            ):
                family = [one for one in self._parts if one.family == part.family]
                spans = [(min(family[0].first, title) if title >= 0 else family[0].first, family[-1].end)]
                break
        chosen = bytearray(len(self._kept))
        for first, end in spans:
            chosen[first:end] = self._kept[first:end]
        if title >= 0:
            chosen[title] = True
        return chosen
