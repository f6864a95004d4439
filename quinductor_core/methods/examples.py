"""Parsed examples, which every method starts from."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from quinductor_core.authoring.parses import Parses
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import Example
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, source_text


class Lost(Exception):  # noqa: N818 - an expected outcome, not an error
    """An example gives no template. The message is the reason, as the report words it."""


class Parsed(NamedTuple):
    """An example's sentence and question as trees, and the answer's words in the sentence."""

    sentence: Tree
    question: Tree
    answer: tuple[Word, ...]


def answer_words(tree: Tree, span: Span, stems: bool = False) -> tuple[Word, ...]:
    """Give the words of a span, without punctuation at its ends. With `stems`, it may stop before a word's ending."""
    start, end = span
    words = [word for word in tree.words if word.start < end and word.end > start]
    real = [place for place, word in enumerate(words) if word.upos != "PUNCT"]
    if not real:
        raise Lost("the answer is only punctuation")
    words = words[real[0] : real[-1] + 1]
    cut_off = source_text(tree, words[0].start, start) + ("" if stems else source_text(tree, end, words[-1].end))
    if any(character.isalnum() for character in cut_off):
        raise Lost("the answer is part of a word")
    return tuple(words)


def parse_examples(
    examples: Sequence[Example], parses: Parses, lost: Counter[str], progress: Progress | None = None
) -> list[Parsed]:
    """Parse each distinct sentence and question once, counting in `lost` why examples drop out."""
    text_parser = parses.text_parser
    located = list(locate(examples, text_parser.sentence_spans, lost))
    trees = parses.trees((text for one in located for text in (one.sentence, one.example.question.strip())), progress)
    parsed, stems = [], text_parser.pack.manifest.stem_answers
    for one in located:
        sentence, question = trees[one.sentence], trees[one.example.question.strip()]
        try:
            if sentence is None or question is None or all(word.upos == "PUNCT" for word in question.words):
                raise Lost("the question or its sentence has no words")
            parsed.append(Parsed(sentence, question, answer_words(sentence, one.answer, stems)))
        except Lost as reason:
            lost[str(reason)] += 1
    return parsed
