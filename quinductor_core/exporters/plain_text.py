"""Numbered questions, for people to read."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import BinaryIO

from quinductor_core.exporters.exporter import BulkExporter, Quiz, options
from quinductor_core.items.pair import Pair


def _text_block(pair: Pair, number: int, seed: int) -> str:
    """Write a pair for people: the question, any options, and the answer with its letter and page."""
    lines = [pair.answer]
    if pair.distractors:
        shuffled = options(pair, seed)
        lines = [f"{letter}) {option}" for letter, option in zip(ascii_lowercase, shuffled, strict=False)]
        lines.append(f"Answer: {lines[shuffled.index(pair.answer)]}")
    if pair.page is not None:
        lines[-1] += f" (page {pair.page})"
    indent = " " * (len(str(number)) + 2)
    return "".join([f"{number}. {pair.question}\n", *(f"{indent}{line}\n" for line in lines), "\n"])


def numbered_text(pairs: Iterable[Pair], seed: int) -> str:
    """Write pairs, numbered from 1."""
    return "".join(_text_block(pair, number, seed) for number, pair in enumerate(pairs, 1))


class PlainText(BulkExporter):
    """What `generate` prints by default. It claims no extension, since a .txt file could as well be GIFT."""

    media_type = "text/plain; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8."""
        stream.write(numbered_text(quiz.pairs, quiz.seed).encode(errors="replace"))
