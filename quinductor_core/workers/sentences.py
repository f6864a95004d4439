"""Has workers do an analyser's parsing."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from quinductor_core.analyser import Analyser, Batch
from quinductor_core.errors import QuinductorError
from quinductor_core.trees.tree import Tree, Word, word_fields
from quinductor_core.workers.job import Job
from quinductor_core.workers.ordering import Workers, in_order


def plain(tree: Tree) -> list[Any]:
    """Give a tree as values that JSON can hold, and that travel faster than the tree."""
    return [tree.text, list(map(word_fields, tree.words)), tree.multiword, tree.start]


def revived(values: list[Any]) -> Tree:
    """Undo `plain`."""
    text, words, multiword, start = values
    return Tree(text, tuple(Word(*word) for word in words), tuple((first, last) for first, last in multiword), start)


class BatchJob(Job[Batch, list[Any]]):
    """Gives a plain value for each text of a batch, from an analyser like the given one."""

    def __init__(self, analyser: Analyser) -> None:
        self._recipe = analyser.pack, analyser.settings, analyser.preprocessing

    @staticmethod
    @abstractmethod
    def values(analyser: Analyser, batch: Batch) -> list[Any]:
        """Do the work, in whichever process."""

    def start(self) -> None:
        """Load the analyser."""
        self._analyser = Analyser(*self._recipe)

    def __call__(self, item: Batch) -> list[Any]:
        """Do a batch."""
        return self.values(self._analyser, item)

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
    def values(analyser: Analyser, batch: Batch) -> list[Any]:
        """Parse."""
        return [tree and plain(tree) for tree in analyser.parse_batch(batch)]


def only_looks_up(analyser: Analyser) -> bool:
    """Tell whether the parser's trees are made already, so that neither workers nor a cache would help."""
    return analyser.parser.read("") is not None


def share_parsing(analyser: Analyser, workers: Workers) -> None:
    """Send an analyser's batches to workers from now on."""

    def parse_batches(batches: Iterable[Batch]) -> Iterator[list[Tree | None]]:
        for _, trees in in_order(workers, Parsing(analyser), batches):
            yield [tree and revived(tree) for tree in trees]

    if not only_looks_up(analyser):
        analyser.parse_elsewhere = parse_batches
