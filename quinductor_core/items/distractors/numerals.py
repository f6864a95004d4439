"""Distractors that are the answer with another number in words."""

from collections import defaultdict
from functools import cache
from random import Random

from quinductor_core.analysis.kinds import AMOUNTS, TIMES
from quinductor_core.items.distractors.numbers import amount_shifts, either_side, is_long
from quinductor_core.items.distractors.phrases import Phrase, feature, folded
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.wording import cased_as
from quinductor_core.items.number_wordings import speller_for
from quinductor_core.trees.tree import Word

SPELT = range(2, 100)


@cache
def _series(language: str) -> list[dict[int, str]]:
    """Give CLDR's small cardinals in each of a language's genders and cases. It lacks some languages."""
    series: dict[str, dict[int, str]] = defaultdict(dict)
    if engine := speller_for(language):
        for value in SPELT:
            for name, text in engine.format_number(value).text_by_ruleset.items():
                series[name][value] = text
    return list(series.values())


def _counted_on(answer: Phrase, own: Word, every: list[dict[int, str]], chance: Random) -> list[tuple[int, str]]:
    """Give the steps to other numbers, each with its one word. That must be the same in every series with `own`."""
    places = [(value, one) for one in every for value, text in one.items() if text == own.form.lower()]
    if not places:
        return []
    value = places[0][0]
    shifts = amount_shifts(answer, str(value), "", chance)
    spelt = ((shift, {series.get(value + shift, "") for _, series in places}) for shift in shifts)
    return [(shift, text) for shift, (text, *others) in spelt if text and " " not in text and not others]


def _agreement(numeral: Word, noun: Word) -> tuple[str, ...]:
    return feature(numeral, "Case"), feature(numeral, "Gender"), feature(noun, "Case"), feature(noun, "Number")


def _in_the_text(answer: Phrase, own: Word, asked: Asked) -> list[str]:
    """Give the document's numerals that agree as the answer's does."""
    noun = answer.governor if own is answer.head else answer.head
    found = {
        folded(word.lemma): word.form.lower()
        for sentence, _ in asked.around()
        for word in sentence.tree.words
        if word.deprel == "nummod" and not (sentence.tree.children(word) or any(map(str.isdecimal, word.form)))
        if _agreement(word, sentence.tree.words[word.head - 1]) == _agreement(own, noun)
    }
    return list(found.values())


def respelt(asked: Asked, count: int, chance: Random, rules: OptionRules, language: str) -> list[str]:
    """Give up to `count` variants of an amount in words, such as "three years"."""
    answer = asked.answer
    numerals = [word for word in answer.core if word.upos == "NUM"]
    counting = [answer.head] if answer.counts else answer.dependents("nummod")
    if answer.kind in (*TIMES, *AMOUNTS) or answer.head.upos in ("ADV", "ADJ", "NUM"):
        counting = numerals
    # In "the two countries", the number is not what the answer tells.
    aside = answer.named or answer.article == "Def" or answer.dependents("conj", "det") or answer.is_clause
    if len(numerals) != 1 or numerals != counting or answer.digits or aside or is_long(answer):
        return []
    [own] = numerals
    rivals = {folded(word.form) for sentence, rival in asked.around() if rival for word in sentence.tree.words}
    listed = [
        {value: word for value, word in zip(SPELT, line.split(), strict=False) if word != "-"}
        for line in rules.numerals
    ]
    if counted := _counted_on(answer, own, listed, chance) or _counted_on(answer, own, _series(language), chance):
        words = {shift: text for shift, text in counted if folded(text) not in rivals}
        drawn = [words[shift] for shift in either_side(list(words), count, chance)]
    elif answer.counts or answer.kind in (*TIMES, *AMOUNTS):
        others = [text for text in _in_the_text(answer, own, asked) if folded(text) not in rivals]
        drawn = chance.sample(others, min(count, len(others)))
    else:
        return []
    before, after = answer.between(answer.words[0].start, own.start), answer.between(own.end, answer.words[-1].end)
    return [cased_as(answer.text, before + numeral + after) for numeral in drawn]
