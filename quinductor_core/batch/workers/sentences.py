"""Has workers do a text parser's parsing."""

from abc import abstractmethod
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from quinductor_core.batch.workers.job import Job
from quinductor_core.batch.workers.ordering import Workers, in_order
from quinductor_core.errors import QuinductorError
from quinductor_core.parsing.text_parser import Batch, TextParser
from quinductor_core.trees.tree import Tree, Word, word_fields


def plain(tree: Tree) -> list[Any]:
    """Give a tree as values that JSON can hold, and that travel faster than the tree."""
    return [tree.text, list(map(word_fields, tree.words)), tree.multiword, tree.start, b64encode(tree.vectors).decode()]


def revived(values: list[Any]) -> Tree:
    """Undo `plain`."""
    text, words, multiword, start, vectors = values
    tokens = tuple((first, last) for first, last in multiword)
    return Tree(text, tuple(Word(*word) for word in words), tokens, start, b64decode(vectors))


class BatchJob(Job[Batch, list[Any]]):
    """Gives a plain value for each text of a batch, from a text parser like the given one."""

    def __init__(self, text_parser: TextParser) -> None:
        self._recipe = text_parser.pack, text_parser.settings, text_parser.preprocessing

    @staticmethod
    @abstractmethod
    def values(text_parser: TextParser, batch: Batch) -> list[Any]:
        """Do the work, in whichever process."""

    def start(self) -> None:
        """Load the text_parser."""
        self._text_parser = TextParser(*self._recipe)

    def __call__(self, item: Batch) -> list[Any]:
        """Do a batch."""
        return self.values(self._text_parser, item)

    def characters(self, item: Batch) -> int:
        """Measure a batch."""
        return sum(map(len, item.texts))

    def blank(self) -> Batch:
        """Give an empty batch."""
        return Batch([], None, proven=True)

    def lost(self, item: Batch, reason: str) -> list[Any]:
        """End the job, whose result would otherwise depend on how the texts were batched."""
        raise QuinductorError(
            f"The {len(item.texts)} sentences from '{item.texts[0][:60]}' on kill every worker that takes them "
            f"({reason}). Free some memory, or choose another parser."
        )


class Parsing(BatchJob):
    """Gives each sentence's plain tree, or None."""

    @staticmethod
    def values(text_parser: TextParser, batch: Batch) -> list[Any]:
        """Parse."""
        return [tree and plain(tree) for tree in text_parser.parse_batch(batch)]


def only_looks_up(text_parser: TextParser) -> bool:
    """Tell whether the parser's trees are made already, so that neither workers nor a cache would help."""
    return text_parser.parser.read("") is not None


def share_parsing(text_parser: TextParser, workers: Workers) -> None:
    """Send a text parser's batches to workers from now on."""

    def parse_batches(batches: Iterable[Batch]) -> Iterator[list[Tree | None]]:
        for _, trees in in_order(workers, Parsing(text_parser), batches):
            yield [tree and revived(tree) for tree in trees]

    if not only_looks_up(text_parser):
        text_parser.parse_elsewhere = parse_batches
