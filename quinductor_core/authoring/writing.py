"""Reads how a language is written from some examples and a page of it, for a new pack's manifest."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quinductor_core.datasets.reading import Example
from quinductor_core.packs.manifest import Punctuation
from quinductor_core.trees.marks import APOSTROPHES, CLOSERS, any_of

_APOSTROPHE = re.compile(rf"(\w+){any_of(APOSTROPHES)}(\w+)")
# A short word and a stop, after which the sentence goes on.
_ABBREVIATION = re.compile(r"(?<![\w.])((?:[^\W\d_]{1,4}\.){1,3}) (\w)")
_ORDINAL = re.compile(r"(?<![\w.,])\d{1,2}\. (\w)")
LONGEST_BEFORE_A_NUMBER = 3


class Writing(NamedTuple):
    """The manifest's fields of the same names. `position` is the question word's, and `stop` is the full stop."""

    direction: str
    position: str
    question_mark: str
    question_opener: str
    stop: str
    sentence_ends: str
    elisions: bool
    ordinal_stops: bool
    abbreviations: list[str]


def _usual_mark(ends: Iterable[str], default: str) -> str:
    """Give the punctuation mark that most of some characters are, if they are one."""
    [(mark, count)] = (counts := Counter(ends)).most_common(1) or [("", 0)]
    is_mark = bool(mark) and unicodedata.category(mark) == "Po" and mark not in CLOSERS
    return mark if is_mark and 2 * count > counts.total() else default


def _elides(text: str) -> bool:
    """Tell "l'acqua" from "Ankara'da": before the apostrophe stand a few small words, and not any name."""
    found = _APOSTROPHE.findall(text.lower())
    return len({before for before, _ in found}) < len({after for _, after in found})


def _abbreviations(text: str) -> list[str]:
    found = set()
    for word, following in _ABBREVIATION.findall(text):
        short = len(word) <= LONGEST_BEFORE_A_NUMBER + 1 and text.count(f" {word[:-1]} ") == 0
        if following.islower() or (following.isdigit() and short and word.islower()):
            found.add(word[:-1].lower())
    return sorted(found)


def _asks_last(example: Example) -> bool:
    words, known = example.question.lower().split(), example.context.lower()
    first, last = (word.strip("¿?؟？") in known for word in (words[0], words[-1]))
    return first and not last


def writing_of(examples: Sequence[Example], page: str) -> Writing:
    """Learn what the examples and the page show, and leave the rest as in English."""
    text, usual = "\n".join([page, *(one.context for one in examples)]), Punctuation()
    questions = [one.question.strip() for one in examples]
    mark = _usual_mark((question[-1] for question in questions), usual.question_mark)
    stop = _usual_mark((one.context.strip()[-1:] for one in examples), ".")
    sides = Counter(map(unicodedata.bidirectional, text))
    return Writing(
        direction="rtl" if sides["R"] + sides["AL"] > sides["L"] else "ltr",
        position="end" if 2 * sum(map(_asks_last, examples)) > len(examples) else "start",
        question_mark=mark,
        question_opener=_usual_mark((question[0] for question in questions), ""),
        stop=stop,
        sentence_ends="".join(dict.fromkeys(usual.sentence_ends + stop + mark)),
        elisions=_elides(text),
        ordinal_stops=any(map(str.islower, _ORDINAL.findall(text))),
        abbreviations=_abbreviations(text),
    )
