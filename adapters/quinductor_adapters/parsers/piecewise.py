"""A base for parsers that take batches, but not sentences of any length."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from threading import Lock

from quinductor_adapters.normalise import RawToken, build_tree
from quinductor_core.parsing.interfaces import Parser
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree

# Where to cut, best first: a space after punctuation, any space, punctuation in unspaced text, anywhere.
_CUTS = tuple(map(re.compile, (r"(?<=[^\w\s])\s", r"\s", r"(?<=[^\w\s])\w", r"(?s).")))


def _shifted(token: RawToken, characters: int, words: int) -> RawToken:
    return RawToken(
        token.form,
        [word._replace(head=word.head and word.head + words) for word in token.words],
        token.span and (token.span[0] + characters, token.span[1] + characters),
    )


class PiecewiseParser(Parser):
    """Cuts an overlong sentence up, and joins the pieces' trees under one root. Threads take turns."""

    def __init__(self) -> None:
        self._lock = Lock()

    @abstractmethod
    def _fits(self, text: str) -> bool:
        """Tell whether the library can take a text whole."""

    @abstractmethod
    def _annotate(self, pieces: Sequence[str]) -> list[list[RawToken]]:
        """Give each piece's tokens, with heads and spans that count from the piece's start."""

    def _pieces(self, sentence: str, start: int, end: int) -> Iterator[Span]:
        text = sentence[start:end]
        if len(text) < 3 or self._fits(text):
            if text.strip():
                yield end - len(text.lstrip()), start + len(text.rstrip())
            return
        third = len(text) // 3
        cut = next(found.start() for cut in _CUTS if (found := cut.search(sentence, start + third, end - third)))
        yield from self._pieces(sentence, start, cut)
        yield from self._pieces(sentence, cut, end)

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Parse all the sentences in one call to the library."""
        with self._lock:
            spans = [list(self._pieces(sentence, 0, len(sentence))) for sentence in sentences]
            texts = [sentence[a:b] for sentence, own in zip(sentences, spans, strict=True) for a, b in own]
            annotated = iter(self._annotate(texts) if texts else ())
        trees = []
        for sentence, own in zip(sentences, spans, strict=True):
            tokens: list[RawToken] = []
            for (start, _), piece in zip(own, islice(annotated, len(own)), strict=True):
                before = sum(len(token.words) for token in tokens)
                tokens += [_shifted(token, start, before) for token in piece]
            trees.append(build_tree(sentence, tokens))
        return trees
