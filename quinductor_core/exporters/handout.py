"""What a worksheet prints, as HTML and as a Word file alike."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from quinductor_core.exporters.entries import Entry, Form, direction_in, entries, title_of, words_for
from quinductor_core.exporters.exporter import Quiz
from quinductor_core.exporters.passage import paragraphs
from quinductor_core.items.marking_words import marking_words

CHARACTERS_A_LINE = 50
MOST_LINES = 4
_INSTRUCTIONS = {
    Form.CHOICE: "choose",
    Form.TRUTH: "mark",
    Form.MATCHING: "write_letters",
    Form.ORDERING: "write_letters",
}


class Task(NamedTuple):
    """An item, its options with their letters, its lines to write on, and its `key` with any `others` wordings."""

    item: Entry
    lettered: list[tuple[str, str]]
    lines: int
    letter: str
    key: str
    others: str


class Printed(NamedTuple):
    """A paragraph of the passage."""

    text: str
    is_heading: bool
    direction: str


class Handout(NamedTuple):
    """A whole worksheet."""

    title: str
    language: str
    direction: str
    words: Mapping[str, str]
    instructions: str
    passage: list[Printed]
    tasks: list[Task]


def _latin(place: int) -> str:
    return (_latin(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


def _letters(count: int, words: Mapping[str, str]) -> Sequence[str]:
    """Give the pack's letters or, if those are too few, A to Z and then AA."""
    own = [letter.upper() for letter in words["letters"]]
    return own[:count] if count <= len(own) else [_latin(place) for place in range(count)]


def _task(item: Entry) -> Task:
    words = words_for(item.language)
    lettered = list(zip(_letters(len(item.options), words), item.options, strict=True))
    letter_of = {text: letter for letter, text in lettered}
    if item.parts:
        right = (letter_of[part.match if item.form == Form.MATCHING else part.text] for part in item.parts)
        return Task(item, lettered, 0, "", "\u2003".join(f"{n}–{one}" for n, one in enumerate(right, 1)), "")
    if item.options:
        return Task(item, lettered, 0, letter_of[item.answer] * (item.form == Form.CHOICE), item.answer, "")
    lines = min(2 + len(item.answer) // CHARACTERS_A_LINE, MOST_LINES) if item.form == Form.OPEN else int(not item.gap)
    others = " / ".join(item.wordings[1:])
    return Task(item, [], lines, "", item.answer, others and f"{words['also']}: {others}")


def handout_of(quiz: Quiz) -> Handout:
    """Lay a quiz out. A passage's first line is not repeated if it is the title."""
    title, words, items = title_of(quiz), words_for(quiz.language), entries(quiz)
    passage = [Printed(*one, direction_in(quiz, one.text)) for one in paragraphs(quiz.passage)]
    passage = passage[1:] if passage and passage[0].text.casefold() == title.casefold() else passage
    forms = {item.form for item in items}
    keys = ["read" if passage else "answer", *(key for form, key in _INSTRUCTIONS.items() if form in forms)]
    instructions = (" " * marking_words(quiz.language).spaced).join(words[key] for key in dict.fromkeys(keys))
    return Handout(title, quiz.language, quiz.direction, words, instructions, passage, [_task(item) for item in items])
