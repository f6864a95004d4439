"""The `conllu` parser, for text that is already parsed."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten

from quinductor_adapters.normalise import build_tree, repaired_tree
from quinductor_adapters.parsers.lookup import Lookup
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.parsing.interfaces import Parser, ParserSetup
from quinductor_core.trees.conllu_format import read_trees
from quinductor_core.trees.tree import Tree

_OPENING = re.compile(r"\ufeff?(?:\s|#.*)*+(?:\d+(?:[-.]\d+)?\t.*\t|\Z)")

log = logging.getLogger(__name__)


def _read_file(path: Path) -> list[Tree]:
    text = read_text(path)
    try:
        trees = read_trees(text, repaired_tree)
    except QuinductorError as error:
        raise QuinductorError(f"{path}: {error}") from None
    if not trees:
        raise QuinductorError(f"{path} holds no sentence. Name a CoNLL-U file with --parser-model.")
    return trees


class ConlluParser(Parser):
    """Reads a CoNLL-U document as it is, and looks plain sentences up in the file given as its model."""

    def __init__(self, setup: ParserSetup) -> None:
        self._path = setup.model
        self._lookup = Lookup(_read_file(setup.model)) if setup.model else None
        self._any_found = False

    @property
    def version(self) -> str:
        """The name of the file that sentences are looked up in."""
        return self._path.name if self._path else ""

    def read(self, document: str) -> list[Tree] | None:
        """Give a CoNLL-U document's trees, or None for plain text that can be looked up."""
        if _OPENING.match(document):
            return read_trees(document, repaired_tree)
        if self._lookup is None:
            raise QuinductorError(
                "The conllu parser reads CoNLL-U, and this text is not: it should begin with comments or a word's "
                "ten tab-separated columns. Choose another --parser, or run `quinductor parse` on the text first."
            )
        return None

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Look each sentence up. Tools split sentences differently, so a miss stops the run only if all are misses."""
        if self._lookup is None:
            raise UsageError(
                "The conllu parser cannot parse plain sentences. "
                "Name a CoNLL-U file that holds their trees with --parser-model, or choose another --parser."
            )
        found = [self._lookup.find(sentence) for sentence in sentences]
        self._any_found = self._any_found or any(found)
        if missing := [sentence for sentence, tree in zip(sentences, found, strict=True) if tree is None]:
            first = shorten(missing[0], 80, placeholder="…")
            problem = f"{self._path} has no tree for {len(missing)} of {len(sentences)} sentences, such as '{first}'"
            if not self._any_found:
                raise QuinductorError(f"{problem}. Name the file that this text was parsed into.")
            log.warning("%s. They are left unparsed; add their trees to the file.", problem)
        return [tree or build_tree(sentence, []) for sentence, tree in zip(sentences, found, strict=True)]
