"""The stretch of clean text around each sentence, which a data set gives as a question's context."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from quinductor_core.trees.tree import Tree

# A longer paragraph is cut between sentences, or a text without line breaks would be copied into every record.
PASSAGE_CHARACTERS = 3000


class Passage(NamedTuple):
    """A paragraph or a part of one, and its offset in the cleaned text."""

    text: str
    start: int


def _runs(text: str, trees: Iterable[Tree]) -> Iterator[list[Tree]]:
    run: list[Tree] = []
    for tree in trees:
        end = tree.start + len(tree.text)
        if run and (end - run[0].start > PASSAGE_CHARACTERS or text.find("\n", run[-1].start, end) >= 0):
            yield run
            run = []
        # Input that came parsed has no cleaned text to take a paragraph from.
        if text.startswith(tree.text, tree.start):
            run.append(tree)
    if run:
        yield run


def passages_by_sentence(text: str, trees: Iterable[Tree]) -> dict[int, Passage]:
    """Give the passage of each sentence that stands in the text, by the sentence's offset."""
    found = {}
    for run in _runs(text, trees):
        passage = Passage(text[run[0].start : run[-1].start + len(run[-1].text)], run[0].start)
        found.update({tree.start: passage for tree in run})
    return found
