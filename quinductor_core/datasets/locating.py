"""Finds the sentence that holds each example's answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from quinductor_core.datasets.reading import Example
from quinductor_core.trees.spans import Span


class Located(NamedTuple):
    """An example, the sentence that answers it, and the answer's span in that sentence."""

    example: Example
    sentence: str
    answer: Span


def _tokens(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _occurrences(example: Example) -> list[Span]:
    """Trust the file's offset if the answer stands there. Otherwise look for it, as whole words if possible."""
    given, start = example.answers[0], example.answer_start
    answer = given.strip()
    if start is not None and start >= 0 and example.context.startswith(given, start):
        start += given.index(answer)
        return [(start, start + len(answer))]
    spaced = r"\s+".join(map(re.escape, answer.split()))
    for pattern in (rf"(?<!\w){spaced}(?!\w)", rf"(?i)(?<!\w){spaced}(?!\w)", rf"(?i){spaced}"):
        if found := [match.span() for match in re.finditer(pattern, example.context)]:
            return found
    return []


def _locate(example: Example, sentences: Sequence[Span]) -> Located | str:
    if not example.question.strip():
        return "the question is empty"
    if not example.answers:
        return "it has no answer"
    occurrences = _occurrences(example)
    if not occurrences:
        return "the answer is not in the context"
    options = [
        Located(example, example.context[begin:stop], (start - begin, end - begin))
        for start, end in occurrences
        for begin, stop in sentences
        if begin <= start and end <= stop
    ]
    asked = _tokens(example.question)
    return max(options, key=lambda one: len(asked & _tokens(one.sentence)), default="the answer spans sentences")


def locate(examples: Iterable[Example], split: Callable[[str], list[Span]], lost: Counter[str]) -> Iterator[Located]:
    """Locate each example, counting in `lost` why the others fail. `split` finds a context's sentences."""
    sentences: dict[str, list[Span]] = {}
    for example in examples:
        if example.context not in sentences:
            sentences[example.context] = split(example.context)
        found = _locate(example, sentences[example.context])
        if isinstance(found, str):
            lost[found] += 1
        else:
            yield found
