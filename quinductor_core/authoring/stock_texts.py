"""Chooses the texts that a pack's stock of options is derived from."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.decoding import read_text
from quinductor_core.trees.conllu_format import read_trees

# The passages are parsed as documents of about so many characters.
DOCUMENT = 6000


def _passages(path: Path) -> list[str]:
    """Give a treebank's sentences, or a data file's passages: each article's first, then each one's second."""
    if ".conllu" in path.suffixes:
        return [tree.text for tree in read_trees(read_text(path))]
    articles: dict[str, dict[str, None]] = defaultdict(dict)
    for example in read_examples(path):
        articles[example.title][example.context] = None
    return [passage for row in zip_longest(*articles.values()) for passage in row if passage]


def stock_texts(paths: Sequence[Path], held_out: Collection[str], characters: int) -> Iterator[str]:
    """Give the files' first passages that are not held out, a few to a text, up to some characters in all."""
    text = ""
    for passage in dict.fromkeys(passage for path in paths for passage in _passages(path)):
        if passage in held_out:
            continue
        if (characters := characters - len(passage)) < 0:
            break
        text += passage + "\n\n"
        if len(text) >= DOCUMENT:
            yield text
            text = ""
    if text:
        yield text
