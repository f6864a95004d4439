"""Distractors that are the answer with another date or number."""

import os
import re
import time
import unicodedata
from itertools import accumulate
from random import Random

from quinductor_core.analysis.kinds import AMOUNTS, TIMES, Kind
from quinductor_core.analysis.sentence import base
from quinductor_core.items.distractors.phrases import Phrase, feature
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.wording import NEAR
from quinductor_core.packs.manifest import Runs

_NUMBER = re.compile(r"\d{1,3}(?:[ \xa0\u202f]\d{3})+(?!\d)|\d+(?:[.,]\d+)*")
_CLOCK = re.compile(r"(?<!\d)\d{1,2}(?=[:.h]\d\d(?!\d))")
YEARS = range(1000, 2101)
# The Buddhist era, which Thai texts count in, is 543 years ahead.
LATER_YEARS, BUDDHIST_LEAD = range(2101, 2700), 543
NEAR_YEARS, LONGEST_STEP = 15, 7
MONTHS, DAYS, HOURS, WHOLE = 12, 28, 23, 100
MAX_DIGITS, MAX_WORDS, MOST_NUMBERS = 15, 5, 3
# The two ends of a range have at most so many characters between them.
RANGE_JOINT = 5


def _value(number: str) -> int:
    return int("".join(filter(str.isdecimal, number)))


def _is_year(answer: Phrase, number: str) -> bool:
    """Tell whether a number is a year. A round one may count instead, as in "1000 years ago"."""
    if not (len(number) == 4 and number.isdecimal() and int(number) in YEARS):
        return number.isdecimal() and int(number) in LATER_YEARS and answer.kind in (Kind.YEAR, Kind.TIME)
    if answer.text == number:
        return answer.kind in (Kind.YEAR, Kind.TIME) or int(number) % 50 > 0
    nouns = (answer.sentence.tree.parent(word) for word in answer.words if word.form == number)
    if int(number) % 100 == 0 and any(noun and feature(noun, "Number") == "Plur" for noun in nouns):
        return False
    return not (answer.kind in (Kind.DURATION, *AMOUNTS) or (answer.plural and answer.kind not in TIMES))


def _written(value: int, model: str) -> str:
    """Write a value in a model's digits, with its marks in the same places from the right."""
    zero = ord(model[0]) - unicodedata.decimal(model[0])
    digits = [chr(zero + int(digit)) for digit in str(value)]
    marks = {at: sign for at, sign in enumerate(reversed(model)) if not sign.isdecimal()}
    if marks and max(marks) % 4 == 3:
        marks[max(marks) + 4] = marks[max(marks)]
    for at, sign in marks.items():
        if at < 3 or (model[0] == chr(zero) and at < len(model)):
            digits = [chr(zero)] * (at + 1 - len(digits)) + digits
        if len(digits) > at:
            digits.insert(len(digits) - at, sign)
    return "".join(digits)


def _this_year() -> int:
    """Give the clock's year, or that of SOURCE_DATE_EPOCH, by which programs agree to give reproducible output."""
    pinned = os.environ.get("SOURCE_DATE_EPOCH", "")
    return time.gmtime(int(pinned) if re.fullmatch("[0-9]{1,11}", pinned) else None).tm_year


def _year_shifts(years: list[re.Match[str]], stated: set[int], chance: Random) -> list[int]:
    """Give steps in time, first to the document's own years. A round year with an ending is a decade or a century.

    What is past stays past, and what is to come stays so. Near the present the steps shrink, to fit on both sides.
    """
    first, last = int(years[0][0]), max(int(year[0]) for year in years)
    ending = re.match(r"['’-]?[^\W\d]", years[0].string[years[0].end() :])
    unit = next((size for size in (100, 10) if ending and first % size == 0), 1)
    own = [
        year - first for year in sorted(stated) if 0 < abs(year - first) <= NEAR_YEARS and (year - first) % unit == 0
    ]
    chance.shuffle(own)
    now = _this_year() + BUDDHIST_LEAD * (first in LATER_YEARS)
    room = first - now if first > now else max(0, now - last)
    longest = max(1, min(LONGEST_STEP, room // 3))
    steps = accumulate(unit if unit > 1 else chance.randint(min(2, longest), longest) for _ in range(12))
    shifts = own + [step * sign for step in steps for sign in (-1, 1)]
    return [shift for shift in shifts if (-shift if first > now else shift) <= room]


def _keeps_endings(old: int, new: int, runs: Runs) -> bool:
    if old > 20 and new > 20:
        return old % 10 == new % 10 and (old % 100 // 10 == 1) == (new % 100 // 10 == 1)
    return any(first <= old <= last and first <= new <= last for first, last in runs)


def _step(value: int, chance: Random) -> int:
    """Give about a sixth of a value, as a number that is as round."""
    unit: int = 10 ** (len(str(value)) - len(str(value).rstrip("0")))
    unit = max(1, unit // 2 if value <= 3 * unit else unit, 5 if value > 10 and value % 5 == 0 else 1)
    return unit * max(1, round(value * chance.uniform(0.12, 0.2) / unit))


def _highest(answer: Phrase, number: str) -> int:
    """Give the most that an amount can be. A small one may be a day, an hour or a percentage in any words."""
    parts = re.split("[.,]", number)
    value, whole = _value(number), _value(parts[0])
    if (_is_date(answer) or (answer.kind == Kind.TIME and _CLOCK.search(answer.text))) and value <= 31:
        return max(value, MONTHS if value <= MONTHS else HOURS if value <= HOURS else DAYS)
    scale: int = 10 ** (len(parts[-1]) * (whole != value))
    share = value < WHOLE * scale or answer.kind == Kind.MEASURE or "%" in answer.text
    return WHOLE * scale if share and scale < 1000 and value <= WHOLE * scale else 10 * value


def _is_date(answer: Phrase) -> bool:
    """Tell whether a time's number says which one it is, and counts nothing."""
    return answer.kind == Kind.TIME and not any(feature(word, "Number") == "Plur" for word in answer.core)


def amount_shifts(answer: Phrase, number: str, rest: str, chance: Random) -> list[int]:
    """Give steps to amounts that the words around a number still fit, the shortest first. `rest` is what follows it."""
    value = _value(number)
    suffixed = re.match(r"-?[^\W\d]", rest) and number.isdecimal()
    ordinal = suffixed and any(word.upos == "ADJ" and re.match(r".*\d", word.form) for word in answer.core)
    noun = answer.governor if answer.counts else answer.head
    case = feature(noun, "Case")
    governed = noun.upos == "NOUN" and case and (case == "Gen" or feature(noun, "Number") != "Plur")
    runs = answer.endings.ordinal if ordinal else answer.endings.counted if governed else ()
    step = (1 if value <= 31 else chance.randint(3, 9)) if _is_date(answer) and value < YEARS.start else 0
    decade = answer.kind == Kind.TIME and 31 < value < WHOLE and value % 10 == 0
    step = 10 if decade else step or _step(value, chance)
    if runs:
        step = 1 if value <= 20 else step + -step % 10
    shifts = (sign * step * times for times in range(1, 13) for sign in (-1, 1))
    allowed = range(2, (WHOLE - 1 if decade else _highest(answer, number)) + 1)
    return [one for one in shifts if value + one in allowed and (not runs or _keeps_endings(value, value + one, runs))]


def either_side(shifts: list[int], count: int, chance: Random) -> list[int]:
    """Take up to `count` steps, so that the answer is as likely to be the least or the greatest as in between."""
    below, above = [shift for shift in shifts if shift < 0], [shift for shift in shifts if shift > 0]
    lower = min(len(below), max(chance.randint(0, count), count - len(above)))
    return below[:lower] + above[: count - lower]


def is_long(answer: Phrase) -> bool:
    """Tell whether an answer is about more than its number."""
    return sum(not lemma.isdecimal() for lemma in answer.content) > MAX_WORDS


def _holds_amount(answer: Phrase) -> bool:
    """Tell whether an answer has an amount further in, as "a loss of 7 million" has."""
    words = answer.sentence.tree.words
    digits = (word for word in answer.core if base(word) in ("nummod", "compound") and _NUMBER.match(word.form))
    counted = (words[word.head - 1] for word in digits)
    measured = any(noun.upos in ("NOUN", "NUM", "SYM") and noun.id > answer.core[0].id for noun in counted)
    return answer.kind in AMOUNTS or (measured and answer.role != "nsubj")


def _varied_numbers(answer: Phrase) -> list[re.Match[str]]:
    """Find the numbers that an answer turns on: its years, or its last amount. Those of a name are left alone."""
    found, timed = list(_NUMBER.finditer(answer.text)), answer.kind in TIMES
    # A condition with another limit, as "if you are under 15" for "under 18", often holds too.
    if answer.kind == Kind.PREMISE or (answer.named and not timed):
        return []
    if years := [number for number in found if _is_year(answer, number[0])]:
        cut_short = re.search(r"\d{4}\s?[-–/]\s?\d{1,2}(?![\d/-])", answer.text)
        return [] if cut_short or (is_long(answer) and not timed) else years
    if not found or len(found) > MOST_NUMBERS or (is_long(answer) and not (timed or answer.digits)):
        return []
    if not (timed or answer.digits or _holds_amount(answer)):
        return []
    chosen = found[-1]
    number, before = chosen[0], answer.text[: chosen.start()]
    code = len(number) > MAX_DIGITS or re.match(r"0\d", number) or re.search(r"[.,]\d{1,2}[.,]", number)
    if answer.kind == Kind.TIME and (clock := _CLOCK.search(answer.text)):
        return [clock]
    return [] if code or re.search(r"[A-Z][.-]?$", before) or _value(number) == 0 else [chosen]


def _decimals(number: str) -> int:
    return len(found[1]) if (found := re.search(r"[.,](\d{1,2})$", number)) else 0


def _lower_end(answer: Phrase, number: re.Match[str]) -> int:
    """Give the start of the range that a number ends, as in "from 7 to 15", or else 0."""
    earlier = _NUMBER.findall(answer.text[: number.start()])[-1:]
    # "From 7.5 to 15" starts at 7 in the units of its end.
    starts = (_value(one) * 10 ** _decimals(number[0]) // 10 ** _decimals(one) for one in earlier)
    return next((one for one in starts if one < _value(number[0]) and not _is_date(answer)), 0)


def _range_start(answer: Phrase, number: re.Match[str]) -> re.Match[str] | None:
    """Give the number that opens a range such as "5 to 10", if it is written like the `number` that ends it."""
    if not _lower_end(answer, number):
        return None
    *_, start = _NUMBER.finditer(answer.text, 0, number.start())
    alike = _decimals(start[0]) == _decimals(number[0])
    return start if alike and number.start() - start.end() <= RANGE_JOINT else None


def _stated(asked: Asked) -> tuple[set[int], set[int]]:
    """Give the numbers near an answer: those of the sentences that may answer its question, and the others."""
    rivals: set[int] = set()
    others: set[int] = set()
    for sentence, rival in asked.around():
        numbers = _NUMBER.findall(sentence.tree.text)
        (rivals if rival else others).update(_value(number) for number in numbers if len(number) <= MAX_DIGITS)
    return rivals, others


def _side(answer: Phrase, number: re.Match[str], rules: OptionRules) -> int:
    """Give 1 if only a greater number is wrong, as for "more than 50", -1 if only a lesser one is, and else 0."""
    tree, start = answer.sentence.tree, answer.words[0].start
    before = answer.between(max(tree.start, start - NEAR), start) + " " + answer.text[: number.start()]
    end = max(word.end for word in answer.words)
    after = answer.text[number.end() :] + " " + answer.between(end, min(tree.words[-1].end, end + NEAR))
    around = " ".join(f"{before}#{after}".casefold().split())
    above, below = (any(one.search(around) for one in own) for own in (rules.at_least, rules.at_most))
    return above - below


def varied(asked: Asked, count: int, chance: Random, rules: OptionRules) -> list[str]:
    """Give up to `count` variants of an answer."""
    answer = asked.answer
    numbers = _varied_numbers(answer)
    if not numbers:
        return []
    value, (rivals, others) = _value(numbers[0][0]), _stated(asked)
    if _is_year(answer, numbers[0][0]):
        shifts = _year_shifts(numbers, others, chance)
    else:
        shifts = amount_shifts(answer, numbers[0][0], answer.text[numbers[0].end() :], chance)
    lowest = _lower_end(answer, numbers[0])
    # A word after "1" is in the singular, where a language has one.
    if (
        value == 1
        and any(feature(word, "Number") for word in answer.sentence.tree.words if word.upos in ("VERB", "AUX"))
        and not _is_date(answer)
    ):
        return []
    free = [shift for shift in dict.fromkeys(shifts) if value + shift not in rivals and value + shift > lowest]
    side = 0 if _is_year(answer, numbers[0][0]) else _side(answer, numbers[0], rules)
    free, texts = [shift for shift in free if shift * side >= 0], []
    # A range that overlaps the answer is partly right, so both ends move if there is room.
    if len(numbers) == 1 and not side and (start := _range_start(answer, numbers[0])):
        apart = [one for one in shifts if abs(one) >= value - lowest and lowest + one > 0 and value + one not in rivals]
        if len(apart) >= count:
            numbers, free = [start, *numbers], apart
    for shift in either_side(free, count, chance):
        text = answer.text
        for number in reversed(numbers):
            text = text[: number.start()] + _written(_value(number[0]) + shift, number[0]) + text[number.end() :]
        texts.append(text)
    return texts
