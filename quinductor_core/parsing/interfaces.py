"""What segmenter and parser plugins implement."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quinductor_core.packs.pack import LanguagePack
from quinductor_core.trees.tree import Tree


@dataclass(frozen=True, slots=True)
class Token:
    """A stretch of a sentence, and its syntactic words: one, or several for a multiword token."""

    start: int
    end: int
    words: tuple[str, ...]


class Segmenter(ABC):
    """Splits text into sentences and tokens."""

    @abstractmethod
    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Give each sentence's start and end, in order."""

    @abstractmethod
    def tokens(self, sentence: str) -> list[Token]:
        """Give a sentence's tokens, in order."""


@dataclass(frozen=True, slots=True)
class ParserSetup:
    """What a parser is made from. `model` and `package` are the user's or the pack's, or None for the parser's own."""

    pack: LanguagePack
    segmenter: Segmenter
    model: Path | None
    device: str
    cache_dir: Path
    package: str | None = None


class Parser(ABC):
    """Gives sentences their trees."""

    @property
    def version(self) -> str:
        """Which library and weights these are, for the record that models and scores keep."""
        return ""

    @abstractmethod
    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Give one tree for each sentence, with spans that count from the sentence's start.

        A sentence is one line, is not blank, and has no space at either end.
        """

    def adapt(self, sentences: Sequence[str], say: Callable[[str], None]) -> None:
        """Get ready for a pack that is being built, given some of its language, and `say` how well that is read."""
        return

    def read(self, document: str) -> list[Tree] | None:
        """Give a whole document's trees, if this parser's input is already annotated; otherwise None."""
        return None
