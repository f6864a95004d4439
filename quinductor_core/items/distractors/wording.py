"""Writes an option in the answer's form, and spells it to fit the words on either side."""

import re
import unicodedata
from itertools import takewhile

from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.templates.rendering import capital_by_position, capitalised, uncapitalised

# So many characters on either side of an option can depend on it.
NEAR = 12


def cased_as(answer: str, text: str, dotless_i: bool = False) -> str:
    """Give a text a capital if the answer has one, unless its first word is spelt like "iPod"."""
    first = next((place for place, letter in enumerate(text) if letter.isalnum()), 0)
    capital = next((letter.isupper() for letter in answer if letter.isalnum()), False)
    mixed = any(map(str.isupper, takewhile(str.isalpha, text[first:])))
    return text[:first] + capitalised(text[first:], dotless_i) if capital and not mixed else text


def plain_text(phrase: Phrase) -> str:
    """Give a phrase's body, with no capital that only opened its sentence."""
    text = phrase.between(phrase.body[0].start, phrase.body[-1].end)
    first = phrase.body[0]
    return uncapitalised(text, first.lemma[:1] == "ı") if capital_by_position(phrase.sentence.tree, first) else text


def _decomposed(text: str, rules: OptionRules) -> str:
    """Take letters apart, if the rules speak of Hangul's final consonants."""
    patterns = (*rules.clashes, *(pattern for pattern, _ in rules.mends))
    return unicodedata.normalize("NFD", text) if any("\\u11" in one.pattern for one in patterns) else text


def spelt(before: str, new: str, after: str, rules: OptionRules, around: tuple[str, str] = ("", "")) -> str:
    """Join a new part to the rest of an option, and mend the joints. `around` stands beside it and cannot change.

    The result is "" if they clash.
    """
    if not (rules.mends or rules.clashes):
        return before + new + after
    left, right = around[0][-NEAR:], around[1][:NEAR]
    parts = [_decomposed(part, rules) for part in (left, before, new, after, right)]
    text, start, end = "".join(parts), len(parts[0] + parts[1]), len("".join(parts[:3]))

    def at_a_joint(pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return [one for one in pattern.finditer(text) if any(one.start() <= at <= one.end() for at in (start, end))]

    for pattern, replacement in rules.mends:
        for found in reversed(at_a_joint(pattern)):
            mended = found.expand(replacement)
            text = text[: found.start()] + mended + text[found.end() :]
            start, end = (at + (len(mended) - len(found[0])) * (at >= found.end()) for at in (start, end))
    if any(map(at_a_joint, rules.clashes)) or not (text.startswith(parts[0]) and text.endswith(parts[4])):
        return ""
    text = text[len(parts[0]) : len(text) - len(parts[4])]
    return text if parts[2] == new and parts[1] == before and parts[3] == after else unicodedata.normalize("NFC", text)


def mended(text: str, rules: OptionRules) -> str:
    """Fit the ending after each number of an option to that number: "1981'de", where the answer had "1976'da"."""
    for number in reversed(list(re.finditer(r"\d+(?=['’])", text))):
        text = spelt(text[: number.start()], number[0], text[number.end() :], rules) or text
    return text
