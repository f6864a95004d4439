"""An answer with another number: its own, or else one further in, as in "a site that won 30 million users"."""

from collections.abc import Iterator
from random import Random

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.sentence import base
from quinductor_core.items.distractors.numbers import YEARS, varied
from quinductor_core.items.distractors.numerals import respelt
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import OptionRules

MOST_INNER = 3


def _further_in(answer: Phrase) -> Iterator[Phrase]:
    """Give each year, and each number with the noun that it counts. Those of a name or in brackets are left alone."""
    sentence = answer.sentence
    for word in answer.words if answer.kind != Kind.PREMISE else ():
        noun = sentence.tree.parent(word)
        # "One" further in is mostly an article, or says "one of".
        if word.upos != "NUM" or word.form == "1" or word.id in sentence.bracketed or word.start == word.end:
            continue
        if base(word) == "nummod" and noun and noun.upos == "NOUN" and noun.id > word.id and noun in answer.words:
            # In "the two countries", the number is not what the answer tells.
            if not any("Definite=Def" in one.features for one in sentence.dependents(noun, "det")):
                yield Phrase(sentence, answer.place, sentence.tree.words[word.id - 1 : noun.id], answer.endings, noun)
        elif word.form.isdecimal() and len(word.form) == 4 and int(word.form) in YEARS:
            yield Phrase(sentence, answer.place, [word], answer.endings, word)


def other_amounts(
    asked: Asked, count: int, chance: Random, rules: OptionRules, language: str
) -> tuple[list[str], bool]:
    """Give up to `count` variants of an answer, and whether their number is further in."""

    def variants(own: Asked) -> list[str]:
        return varied(own, count, chance, rules) or respelt(own, count, chance, rules, language)

    if texts := variants(asked):
        return texts, False
    answer = asked.answer
    for part in list(_further_in(answer))[:MOST_INNER]:
        if texts := variants(Asked(asked.question, asked.sentence, part, asked.usage)):
            before = answer.between(answer.words[0].start, part.words[0].start)
            after = answer.between(part.words[-1].end, max(word.end for word in answer.words))
            return [before + text + after for text in texts], True
    return [], False
