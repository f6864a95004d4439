"""Distractors that are the answer with another date or number."""

import re
import unicodedata
from collections.abc import Iterator
from random import Random

from quinductor_core.quiz.distractors.fitting import OWN_MARKER
from quinductor_core.quiz.distractors.phrases import Phrase, feature

_NUMBER = re.compile(r"\d{1,3}(?:[ \xa0\u202f]\d{3})+(?!\d)|\d+(?:[.,]\d+)*")
YEARS = range(1000, 2101)
# No year after this one is made up, unless the answer is later still.
LATEST_YEAR = 2024
DAYS, HOURS, WHOLE = 28, 23, 100
MAX_DIGITS = 15
# Within each of these runs, a counted noun or an ordinal keeps its ending in the languages that vary it.
_COUNTED = (range(2, 5), range(5, 11), range(11, 21))
_ORDINAL = (range(4, 21),)


def _value(number: str) -> int:
    return int("".join(filter(str.isdecimal, number)))


def _is_year(number: str) -> bool:
    return len(number) == 4 and number.isdecimal() and int(number) in YEARS


def _written(value: int, model: str) -> str:
    """Write a value in a model's digits, with its marks in the same places from the right."""
    zero = ord(model[0]) - unicodedata.decimal(model[0])
    digits = [chr(zero + int(digit)) for digit in str(value)]
    marks = [at for at, sign in enumerate(reversed(model)) if not sign.isdecimal()]
    for at in marks:
        digits = [chr(zero)] * (at + 1 - len(digits)) + digits if model[0] == chr(zero) or at < 3 else digits
        if len(digits) > at:
            digits.insert(len(digits) - at, model[-at - 1])
    return "".join(digits)


def _year_shifts(years: list[re.Match[str]], chance: Random) -> Iterator[int]:
    """Give steps in time. A decade or a century, which is a round year with an ending, moves by whole ones."""
    first, last = int(years[0][0]), max(int(year[0]) for year in years)
    ending = re.match(r"['’-]?[^\W\d]", years[0].string[years[0].end() :])
    unit = next((size for size in (100, 10) if ending and first % size == 0), 1)
    for sign in (-1, 1):
        shift = 0
        for _ in range(12):
            shift += sign * (unit if unit > 1 else chance.randint(2, 7))
            if last + shift <= max(last, LATEST_YEAR):
                yield shift


def _keeps_endings(old: int, new: int, runs: tuple[range, ...]) -> bool:
    if old > 20 and new > 20:
        return old % 10 == new % 10 and (old % 100 // 10 == 1) == (new % 100 // 10 == 1)
    return any(old in run and new in run for run in runs)


def _amount_shifts(answer: Phrase, number: re.Match[str], chance: Random) -> Iterator[int]:
    """Give steps to amounts that are as round as the answer's, and that the words around it still fit."""
    value, after = _value(number[0]), number.string[number.end() :]
    ordinal = re.match(r"-?[^\W\d]", after) and answer.head.upos == "ADJ" or re.match(r"-?[a-z]{1,2}\b", after)
    governed = answer.head.upos == "NOUN" and (answer.case == "Gen" or feature(answer.head, "Number") == "Sing")
    runs = _ORDINAL if ordinal else _COUNTED if governed and answer.case else ()
    unit: int = 10 ** (len(str(value)) - len(str(value).rstrip("0"))) if value else 1
    unit = max(1, unit // 2 if value <= 3 * unit else unit, 5 if value > 10 and value % 5 == 0 else 1)
    unit = max(unit, 10) if runs and value > 20 else unit
    step = unit * max(1, round(value * chance.uniform(0.12, 0.2) / unit)) if not ordinal else unit
    scale = value // max(1, _value(re.split("[.,]", number[0])[0]))
    share = "%" in after[:2] or (answer.kind == "Measure" and answer.head.upos == "NOUN" and value <= WHOLE)
    dated = answer.kind == "Time" and not answer.plural and value <= 31
    highest = DAYS if dated else WHOLE * scale - 1 if share and value < WHOLE * scale else 10 * value + 10
    for shift in range(-12 * step, 13 * step, step):
        new = value + shift
        if shift and 1 < new <= highest and (not runs or _keeps_endings(value, new, runs)):
            yield shift


def _varied_numbers(answer: Phrase) -> list[re.Match[str]]:
    """Find the numbers that an answer turns on: its years, or its one amount. Those of a name are left alone."""
    found = list(_NUMBER.finditer(answer.text))
    timed = answer.kind in OWN_MARKER or (not answer.kind and answer.head.upos == "NUM")
    years = [number for number in found if _is_year(number[0])]
    if years and timed and answer.kind != "Duration":
        cut_short = re.search(r"\d{4}\s?[-–/]\s?\d{1,2}(?!\d)", answer.text)
        return [] if cut_short else years
    own = "".join(word.form for word in (answer.head, *answer.dependents("nummod", "compound", "amod")))
    counts = answer.head.upos in ("NUM", "SYM") or timed or (not answer.named and answer.dependents("nummod"))
    if len(found) != 1 or not counts or not re.search(r"\d", own) or len(found[0][0]) > MAX_DIGITS:
        return []
    code = re.match(r"0\d", found[0][0]) or found[0][0].count(".") + found[0][0].count(",") > 3
    return [] if code or _value(found[0][0]) < 2 else found


def varied(answer: Phrase, count: int, chance: Random) -> list[str]:
    """Give up to `count` variants of an answer. It is as likely to be the least or the greatest as in between."""
    numbers = _varied_numbers(answer)
    if not numbers:
        return []
    dates = _is_year(numbers[0][0]) and answer.kind in (*OWN_MARKER, "") and answer.kind != "Duration"
    shifts = _year_shifts(numbers, chance) if dates else _amount_shifts(answer, numbers[0], chance)
    stated = {_value(number) for number in _NUMBER.findall(answer.sentence.tree.text) if len(number) <= MAX_DIGITS}
    free = sorted((shift for shift in shifts if _value(numbers[0][0]) + shift not in stated), key=abs)
    below, above = [shift for shift in free if shift < 0], [shift for shift in free if shift > 0]
    lower = min(len(below), max(chance.randint(0, count), count - len(above)))
    texts = []
    for shift in below[:lower] + above[: count - lower]:
        text = answer.text
        for number in reversed(numbers):
            text = text[: number.start()] + _written(_value(number[0]) + shift, number[0]) + text[number.end() :]
        texts.append(text)
    return texts
