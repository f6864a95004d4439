"""A quiz's pairs, checked and made ready for any format."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from quinductor_core.errors import QuinductorError
from quinductor_core.exporters.exporter import Quiz, one_line, options, writable
from quinductor_core.exporters.truth import truth_of
from quinductor_core.items.marking import is_typable, number_of, wordings_of
from quinductor_core.items.pair import BLANK, GAP, MATCHING, ORDERING, TRUE_FALSE, Pair, Part
from quinductor_core.items.types.parts import shuffled
from quinductor_core.packs.words import words_of
from quinductor_core.plugins import registry

NAME_LENGTH = 60
MOST_NAMED = 10
# Platforms strip tags from a name, and some of their screens show its entities, so it gets look-alikes.
_LOOK_ALIKES = str.maketrans("<>\\", "＜＞＼")


class Form(StrEnum):
    """How an item is answered. An `OPEN` answer is too long to type, so a person compares it."""

    CHOICE = "choice"
    TRUTH = "truth"
    TYPED = "typed"
    NUMBER = "number"
    OPEN = "open"
    MATCHING = "matching"
    ORDERING = "ordering"


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One item. `key` outlasts a change of answer, options or order, and `place` counts from 1.

    `options` are what is offered, in the order to show: choices, the words for true and false, right sides or steps.
    An item with `parts` has its instruction for a `question`. `gap` is the text before and after a blank.
    `wordings` start with the answer, and `number` is its value in plain digits.
    """

    key: str
    place: int
    name: str
    form: Form
    question: str
    answer: str
    sentence: str
    language: str
    direction: str
    options: Sequence[str] = ()
    wordings: Sequence[str] = ()
    number: str = ""
    gap: tuple[str, str] | None = None
    parts: Sequence[Part] = ()


def words_for(language: str) -> Mapping[str, str]:
    """Give all the words that an export prints in a language."""
    return {**words_of(language, "items"), **words_of(language, "sheet")}


def plain_name(text: str) -> str:
    """Give a text as a name that needs no escaping in a platform's lists."""
    return one_line(text).translate(_LOOK_ALIKES)


def stable_name(*parts: object) -> str:
    """Give a name that is the same in every run."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def direction_of(text: str, default: str = "ltr") -> str:
    """Give the direction of most of a text's letters."""
    classes = Counter(map(unicodedata.bidirectional, text))
    lead = classes["R"] + classes["AL"] - classes["L"]
    return default if not lead else "rtl" if lead > 0 else "ltr"


def direction_in(quiz: Quiz, text: str) -> str:
    """Give the direction of one of a quiz's texts."""
    # A right-to-left sentence may be mostly Latin names, but a left-to-right one seldom has the reverse.
    mixed = quiz.direction == "rtl" and any(direction_of(letter) == "rtl" for letter in text)
    return "rtl" if mixed else direction_of(text, quiz.direction)


def quiz_of(title: str, pairs: Iterable[Pair], seed: int = 0, *, passage: str = "", language: str = "") -> Quiz:
    """Make a quiz that has the language of most of its pairs, unless one is given, and runs in their direction."""
    listed = list(pairs)
    known = {pack.code: pack.manifest.direction for pack in registry().languages()}
    leftward = sum((known.get(pair.language) or direction_of(pair.question)) == "rtl" for pair in listed)
    languages = Counter(one_line(pair.language) for pair in listed)
    language = one_line(language) or max(languages, key=languages.__getitem__, default="")
    title = title or words_for(language)["quiz"]
    return Quiz(title, listed, "rtl" if 2 * leftward > len(listed) else "ltr", seed, passage=passage, language=language)


def title_of(quiz: Quiz) -> str:
    """Give a title that is one line, and not blank."""
    return one_line(quiz.title) or words_for(quiz.language)["quiz"]


def _with_parts(item: Entry, pair: Pair) -> Entry:
    parts = [Part(one_line(part.text), one_line(part.match)) for part in pair.parts]
    sides = [part.match if pair.type == MATCHING else part.text for part in parts]
    if len(parts) < 2 or not all(sides) or not all(part.text for part in parts):
        raise QuinductorError(f"Question {item.place} needs two or more parts, none blank. Complete it, or drop it.")
    offered = [sides[place] for place in shuffled(len(parts), pair.parts)]
    instruction = item.question.partition("\n")[0]
    if pair.type == ORDERING:
        return replace(item, form=Form.ORDERING, question=instruction, parts=parts, options=offered)
    return replace(item, form=Form.MATCHING, question=instruction, parts=parts, options=[*dict.fromkeys(offered)])


def _statement(item: Entry, pair: Pair) -> Entry:
    both = [words_for(pair.language)[key] for key in ("true", "false")]
    if (truth := truth_of(pair)) is None:
        raise QuinductorError(
            f"Question {item.place} is true or false, but its answer is '{item.answer}'. Make it {' or '.join(both)}."
        )
    return replace(item, form=Form.TRUTH, answer=both[not truth], options=both)


def _asked(item: Entry, pair: Pair, seed: int) -> Entry:
    before, blank, after = item.question.partition(BLANK)
    if pair.type == GAP and blank:
        item = replace(item, gap=(before, after.lstrip("_")))
    item = replace(item, wordings=[one for one in dict.fromkeys(map(one_line, wordings_of(pair))) if one])
    if len(offered := [one_line(option) for option in options(pair, seed)]) > 1:
        return replace(item, form=Form.CHOICE, options=offered)
    if (number := number_of(pair)) is not None:
        return replace(item, form=Form.NUMBER, number=format(Decimal(str(number)), "f"))
    return replace(item, form=Form.TYPED) if is_typable(pair) else item


def entries(quiz: Quiz) -> list[Entry]:
    """Make a quiz's entries, or say which pair cannot be one. A plugin's kind is a plain question."""
    made, seen = [], Counter[tuple[str, str]]()
    for place, pair in enumerate(quiz.pairs, 1):
        question, answer, sentence = writable(pair.question), one_line(pair.answer), writable(pair.sentence)
        if not (question and answer):
            raise QuinductorError(f"Question {place} has no {'answer' if question else 'text'}. Add it, or drop it.")
        seen[question, sentence] += 1
        item = Entry(
            key=stable_name(question, sentence, seen[question, sentence]),
            place=place,
            name=f"{place:0{len(str(len(quiz.pairs)))}}. {plain_name(question)[:NAME_LENGTH].rstrip()}",
            form=Form.OPEN,
            question=question,
            answer=answer,
            sentence=sentence,
            language=one_line(pair.language),
            direction=direction_in(quiz, question),
        )
        if pair.parts and pair.type in (MATCHING, ORDERING):
            made.append(_with_parts(item, pair))
        else:
            made.append(_statement(item, pair) if pair.type == TRUE_FALSE else _asked(item, pair, quiz.seed))
    return made


def as_matching(item: Entry) -> Entry:
    """Make an ordering item one that matches each place with its step."""
    parts = [Part(f"{place}.", part.text) for place, part in enumerate(item.parts, 1)]
    return replace(item, form=Form.MATCHING, parts=parts, options=[*dict.fromkeys(item.options)])


def note(quiz: Quiz, places: Iterable[int], sentence: str) -> None:
    """Say what became of some items, if there are any. They are named where the sentence has `{items}`."""
    if listed := [str(place) for place in dict.fromkeys(places)]:
        named = ", ".join(listed[:MOST_NAMED] + ["…"] * (len(listed) > MOST_NAMED))
        quiz.notes.append(sentence.format(items=f"{len(listed)} items ({named})" if listed[1:] else f"item {named}"))


def places(items: Iterable[Entry], *forms: Form) -> list[int]:
    """Give the places of the items of some forms."""
    return [item.place for item in items if item.form in forms]
