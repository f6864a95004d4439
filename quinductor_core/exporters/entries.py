"""A quiz's pairs, checked and made ready for any format."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.exporter import Quiz, one_line, options, writable
from quinductor_core.items.pair import Pair
from quinductor_core.plugins import registry

NAME_LENGTH = 60


class Entry(NamedTuple):
    """One question. `options` is empty for a short answer. `key` outlasts a change of answer, options or order."""

    key: str
    name: str
    question: str
    answer: str
    options: list[str]
    sentence: str
    language: str
    direction: str


def stable_name(*parts: object) -> str:
    """Give a name that is the same in every run."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def direction_of(text: str, default: str = "ltr") -> str:
    """Give the direction of most of a text's letters."""
    classes = Counter(map(unicodedata.bidirectional, text))
    lead = classes["R"] + classes["AL"] - classes["L"]
    return default if not lead else "rtl" if lead > 0 else "ltr"


def quiz_of(title: str, pairs: Iterable[Pair], seed: int = 0, *, passage: str = "", language: str = "") -> Quiz:
    """Make a quiz that has the language of most of its pairs, unless one is given, and runs in their direction."""
    listed = list(pairs)
    known = {pack.code: pack.manifest.direction for pack in registry().languages()}
    leftward = sum((known.get(pair.language) or direction_of(pair.question)) == "rtl" for pair in listed)
    languages = Counter(one_line(pair.language) for pair in listed)
    language = one_line(language) or max(languages, key=languages.__getitem__, default="")
    return Quiz(title, listed, "rtl" if 2 * leftward > len(listed) else "ltr", seed, passage=passage, language=language)


def title_of(quiz: Quiz) -> str:
    """Give a title that is one line, and not blank."""
    return one_line(quiz.title) or "Quiz"


def entries(quiz: Quiz) -> list[Entry]:
    """Make a quiz's entries, or say which pair cannot be one."""
    made, seen = [], Counter[tuple[str, str]]()
    for number, pair in enumerate(quiz.pairs, 1):
        question, answer, sentence = writable(pair.question), one_line(pair.answer), writable(pair.sentence)
        if not (question and answer):
            raise QuinductorError(f"Question {number} has no {'answer' if question else 'text'}. Add it, or drop it.")
        seen[question, sentence] += 1
        offered = [one_line(option) for option in options(pair, quiz.seed)]
        # A right-to-left sentence may be mostly Latin names, but a left-to-right one seldom has the reverse.
        mixed = quiz.direction == "rtl" and any(direction_of(letter) == "rtl" for letter in question)
        made.append(
            Entry(
                key=stable_name(question, sentence, seen[question, sentence]),
                name=f"{number:0{len(str(len(quiz.pairs)))}}. {one_line(question)[:NAME_LENGTH].rstrip()}",
                question=question,
                answer=answer,
                options=offered if len(offered) > 1 else [],
                sentence=sentence,
                language=one_line(pair.language),
                direction="rtl" if mixed else direction_of(question, quiz.direction),
            )
        )
    return made
