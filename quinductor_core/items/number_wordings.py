"""The other ways to write a number: in words or digits, with or without groups, and with either decimal mark."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from quinductor_core.items.marking_words import MarkingWords
from quinductor_core.items.normal_form import keyboard, normal_form

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

MAX_DIGITS, MAX_NUMBER_WORDS = 15, 7
YEARS = range(1000, 2101)
_READ = (*range(101), *range(200, 1000, 100), *range(1000, 10000, 1000), *range(10_000, 100_001, 10_000), 1_000_000)
_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,:/]\d+)*")
_PLAIN_RULES = re.compile(r"spellout-(numbering|cardinal)(-(masculine|feminine|neuter|reale|verbose|native\S*))?")
_YEAR_RULES = "spellout-numbering-year"


def _split(number: str, words: MarkingWords) -> tuple[str, str] | None:
    """Give a number's whole digits and its decimals, or None for a date, a time or a code."""
    groups = re.escape(words.groups + " ")
    grouped = re.fullmatch(rf"([1-9]\d{{0,2}}([{groups}])\d{{3}}(?:\2\d{{3}})*)(?:(?!\2)[.,](\d+))?", number)
    if grouped:
        whole, decimals = re.sub(r"\D", "", grouped[1]), grouped[3] or ""
    elif plain := re.fullmatch(r"(0|[1-9]\d*)(?:[.,](\d+))?", number):
        whole, decimals = plain[1], plain[2] or ""
    else:
        return None
    unclear = len(decimals) == 3 and number[-4] != words.decimal
    return None if unclear or len(whole + decimals) > MAX_DIGITS else (whole, decimals)


def value_of(text: str, words: MarkingWords) -> int | float | None:
    """Give the value of a text that is one number in digits."""
    text = keyboard(text)
    if not (parts := _split(text.removeprefix("-"), words)):
        return None
    value = float(".".join(parts)) if parts[1] else int(parts[0])
    return -value if text.startswith("-") else value


@cache
def speller_for(language: str) -> "RbnfEngine | None":
    """Give CLDR's rules for spelling numbers, if it has the language."""
    from unicode_rbnf import RbnfEngine

    code = language.replace("_", "-").partition("-")[0]
    return RbnfEngine.for_language(code) if code in RbnfEngine.get_supported_languages() else None


@lru_cache(maxsize=4096)
def _spelt(value: int, language: str, every_case: bool = False) -> tuple[str, ...]:
    """Give CLDR's words for a whole number. It lacks some languages."""
    if not (engine := speller_for(language)):
        return ()
    names = [name for name in engine.rulesets if _PLAIN_RULES.fullmatch(name)]
    if every_case:
        names += [name for name in engine.rulesets if name.startswith("spellout-cardinal-") and name not in names]
    elif value in YEARS and _YEAR_RULES in engine.rulesets:
        names.insert(0, _YEAR_RULES)
    texts = engine.format_number(value, ruleset_names=names).text_by_ruleset if names else {}
    return tuple(dict.fromkeys(texts[name].replace("\xad", "") for name in names if name in texts))


@cache
def _values(language: str) -> dict[str, int]:
    return {normal_form(text): value for value in reversed(_READ) for text in _spelt(value, language, True)}


@cache
def _lengths(language: str) -> list[int]:
    return sorted(set(map(len, _values(language))), reverse=True)


def _pieces(form: str, language: str) -> Iterator[str]:
    """Give the numbers in a text that begins with one, each as long as it can be."""
    start, values = 0, _values(language)
    while start < len(form):
        stretches = (form[start : start + length] for length in _lengths(language))
        if piece := next(filter(values.__contains__, stretches), ""):
            yield piece
        elif not start:
            return
        start += len(piece) or 1


def _value_in_words(text: str, language: str) -> int | None:
    """Read a number as the sum of the small and round ones in it, if that sum is indeed spelt so."""
    form, values = normal_form(text), _values(language)
    pieces = list(_pieces(form, language))
    if form in values or len(pieces) < 2 or not form.endswith(pieces[-1]):
        return values.get(form)
    value = sum(values[piece] for piece in pieces)
    return value if form in map(normal_form, _spelt(value, language, True)) else None


def _in_digits(text: str, language: str, spaced: bool) -> Iterator[str]:
    """Write a text's number in digits, if it has just one. Within a phrase, the word for 1 is often an article."""
    units = list(re.finditer(r"[^\s.,;:]+" if spaced else r"\w", text))
    found: list[tuple[int, int, int]] = []
    for place, first in enumerate(units):
        for last in reversed(units[place : place + MAX_NUMBER_WORDS]):
            free = not found or first.start() >= found[-1][1]
            if free and (value := _value_in_words(text[first.start() : last.end()], language)) is not None:
                found.append((first.start(), last.end(), value))
    if len(found) == 1:
        [(start, end, value)] = found
        if value != 1 or end - start == len(text):
            yield f"{text[:start]}{value}{text[end:]}"


def _respelt(whole: str, decimals: str, words: MarkingWords) -> Iterator[str]:
    """Give a number with other marks. A point is understood everywhere, unless it could be read as a group's."""
    own = words.decimal or "."
    for mark in (own,) if len(decimals) == 3 and "." in words.groups else (own, "."):
        yield whole + mark + decimals if decimals else whole
    for group in words.groups:
        yield f"{int(whole):,}".replace(",", group) + (own + decimals if decimals else "")


def number_wordings(text: str, language: str, words: MarkingWords, numeral: bool) -> Iterator[str]:
    """Give a text with its number written in other ways. With `numeral`, it may have one in words."""
    text = keyboard(text) if re.search(r"\d", text) else text
    numbers = list(_NUMBER.finditer(text))
    if not numbers and numeral:
        yield from _in_digits(text, language, words.spaced)
    for number in numbers:
        if not (parts := _split(number[0], words)):
            continue
        before, after, value = text[: number.start()], text[number.end() :], int(parts[0])
        year = number[0].isdecimal() and value in YEARS
        if not year:
            yield from (before + other + after for other in _respelt(*parts, words))
        alone = not (before or after) if year else not (words.spaced and (before[-1:] + after[:1]).strip())
        if alone and len(numbers) == 1 and not parts[1] and not before.endswith("-"):
            yield from (before + spelt + after for spelt in _spelt(value, language))
