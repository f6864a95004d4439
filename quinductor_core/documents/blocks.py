"""A document's structure: its blocks, and the stretches that are marked in them."""

from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["heading", "prose", "list_item", "table", "caption", "note", "code", "exercise"]


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a paragraph, a table's row or the like. Every span counts in its document's `text`.

    A heading's `level` is 1 at the top, and a table's header row has level 1. `bold` and `terms` are the spans of
    bold text and of defined terms, and `cells` those of a table row's cells. Text outside every block is not read.
    A term is defined by the rest of its block or, if it fills its block, by the next one.
    """

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    bold: tuple[tuple[int, int], ...] = ()
    terms: tuple[tuple[int, int], ...] = ()
    cells: tuple[tuple[int, int], ...] = ()
