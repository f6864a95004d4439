"""Numbered questions, for people to read."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import BinaryIO

from quinductor_core.exporters.exporter import BulkExporter, Quiz, options
from quinductor_core.exporters.truth import cued
from quinductor_core.items.pair import Pair
from quinductor_core.packs.words import words_of


def _worded(pair: Pair, key: str, value: str) -> str:
    return words_of(pair.language, "items")[key].replace(f"{{{key}}}", value)


def _text_block(pair: Pair, number: int, seed: int) -> str:
    """Write a pair for people: the question, any options, and the answer with its letter and page."""
    asked, *lines = [*cued(pair).question.split("\n"), pair.answer]
    if pair.parts:
        lines[-1] = _worded(pair, "answer", pair.answer)
    elif pair.distractors:
        shuffled = options(pair, seed)
        listed = [f"{letter}) {option}" for letter, option in zip(ascii_lowercase, shuffled, strict=False)]
        lines[-1:] = [*listed, _worded(pair, "answer", listed[shuffled.index(pair.answer)])]
    if pair.page is not None:
        lines[-1] += f" ({_worded(pair, 'page', str(pair.page))})"
    indent = " " * (len(str(number)) + 2)
    return "".join([f"{number}. {asked}\n", *(f"{indent}{line}\n" for line in lines), "\n"])


def numbered_text(pairs: Iterable[Pair], seed: int) -> str:
    """Write pairs, numbered from 1."""
    return "".join(_text_block(pair, number, seed) for number, pair in enumerate(pairs, 1))


class PlainText(BulkExporter):
    """What `generate` prints by default. It claims no extension, since a .txt file could as well be GIFT."""

    media_type = "text/plain; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8."""
        stream.write(numbered_text(quiz.pairs, quiz.seed).encode(errors="replace"))
