"""Chunks: glyphs that are drawn one after another, close together, on one baseline and in one size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from quinductor_core.documents.formats.pdf.glyphs import Glyph

WIDEST_SPACE = 0.5


@dataclass(slots=True, eq=False)
class Chunk:
    """Some glyphs, and where they lie together."""

    glyphs: list[Glyph]
    left: float
    right: float
    baseline: float
    size: float

    @property
    def text(self) -> str:
        """The glyphs' characters, without spaces."""
        return "".join(glyph.text for glyph in self.glyphs)

    def distance(self, other: "Chunk") -> float:
        """Give the width between two chunks, which is negative if they overlap."""
        return max(self.left, other.left) - min(self.right, other.right)


def chunks_of(glyphs: Iterable[Glyph]) -> list[Chunk]:
    """Group glyphs, in the order of drawing."""
    chunks: list[Chunk] = []
    for glyph in glyphs:
        last, size = chunks[-1] if chunks else None, glyph.size
        if (
            last
            and abs(glyph.baseline - last.baseline) < 0.06 * size
            and abs(size - last.size) < 0.04 * size
            and last.left - WIDEST_SPACE * size < glyph.right
            and glyph.left < last.right + WIDEST_SPACE * size
        ):
            last.glyphs.append(glyph)
            last.left, last.right = min(last.left, glyph.left), max(last.right, glyph.right)
        else:
            chunks.append(Chunk([glyph], glyph.left, glyph.right, glyph.baseline, size))
    return chunks


class Levels:
    """Finds a page's chunks by their height."""

    def __init__(self, chunks: Iterable[Chunk]) -> None:
        self._chunks = sorted(chunks, key=attrgetter("baseline"))
        self._baselines = [chunk.baseline for chunk in self._chunks]
        self.largest = max((chunk.size for chunk in self._chunks), default=0.0)

    def between(self, low: float, high: float) -> list[Chunk]:
        """Give the chunks whose baseline is in a range, from the lowest."""
        return self._chunks[bisect_left(self._baselines, low) : bisect_right(self._baselines, high)]
