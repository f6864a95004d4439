"""The chance that a set of options is good: each one wrong, grammatical and tempting.

It comes from the options' own chances. `benchmarks/distractors/fit.py` fits the weights to labelled options.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import exp, log, log1p, prod
from pathlib import Path

from quinductor_core.analysis.kinds import TIMES
from quinductor_core.analysis.sentence import base
from quinductor_core.items.distractors.lists import FAMILY, OPPOSITE
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.setting import Setting
from quinductor_core.items.distractors.shapes import ADJECTIVE
from quinductor_core.items.distractors.shelf import Found
from quinductor_core.items.distractors.slots import WHOLE, Slot, slot_signs

WEIGHTS = Path(__file__).with_name("chance.json")
BIAS = "bias"
# One model weighs an option. The other gives a slot's outlook, before any of its options is written.
OPTION, OUTLOOK = "option", "outlook"
# The options of a set stand or fall together, so three are as likely to be good as so many independent ones.
AS_IF = 1.8
# An outlook is of a slot's average option, and a set has its best three.
BEST_AS_IF = 1.4


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text("utf-8"))["weights"])


def number_signs(answer: Phrase, further_in: bool) -> dict[str, float]:
    """Give the signs of an answer's variants with other numbers."""
    return {
        "a number": 1,
        "a number: further in": further_in,
        "a number: of a time": answer.kind in TIMES,
        "a number: a year": bool(re.search(r"\d{4}", answer.text)),
        "a number: one of several": len(re.findall(r"\d+(?:[.,]\d+)*", answer.text)) > 1,
        "a number: in a clause": answer.is_clause,
        "a number: words that stay": log1p(sum(not lemma.isdecimal() for lemma in answer.content)),
    }


def _source(option: Option, part: Phrase) -> str:
    if part.is_clause:
        return "a clause"
    listed, in_text = FAMILY in option.signs or OPPOSITE in option.signs, option.signs.get("in the text")
    sort = "adjective" if part.tag == ADJECTIVE else "name" if part.named else "noun"
    return f"a {'listed' if listed else 'text' if in_text else 'stock'} {sort}"


def place_signs(slot: Slot, asked: Asked) -> dict[str, float]:
    """Give the signs that all of a slot's options share."""
    part, answer = slot.part, slot.answer
    words, first, last = part.sentence.tree.words, part.body[0], part.body[-1]
    beside = (*words[max(0, first.id - 2) : first.id - 1], *words[last.id : last.id + 1])
    return {
        **slot_signs(slot),
        f"{'a clause' if answer.is_clause else 'a phrase'} of the kind {answer.kind}": 1,
        f"in the role {part.role}": not part.is_clause,
        "whole": slot.how == WHOLE,
        "general": answer.general,
        "the answer's words": log1p(len(answer.content)),
        "a name of several words": part.named and len(part.body) > 1,
        "part of a name": not part.named and part.tag == ADJECTIVE and first.id > 1 and first.form[:1].isupper(),
        "beside a noun": any(word.upos in ("NOUN", "PROPN") for word in beside),
        "counted": bool(part.sentence.dependents(part.head, "nummod")),
        "definite": part.article == "Def",
        "plural": part.plural,
        "one of a list": base(part.head) == "conj" or bool(part.sentence.dependents(part.head, "conj")),
        "for a list": bool(part.dependents("conj")),
        "the answer's words are asked": len(answer.content & asked.words) / max(1, len(answer.content)),
        "the answer is often mentioned": log1p(len(asked.usage.mentions.get(part.lemma, ()))),
        "the part's share": len(part.content) / max(1, len(answer.content)),
        "the sentence has names": log1p(sum(word.upos == "PROPN" for word in words if word not in part.body)),
        "a long question": log1p(len(asked.words)),
    }


def glimpse_signs(setting: Setting, found: Sequence[Found]) -> dict[str, float]:
    """Give the signs of the first few terms for a slot, added up."""
    total: dict[str, float] = defaultdict(float)
    for one in found:
        source = one.group.how if one.group else "from the text" if one.phrase else "from the stock"
        own = {source: 1, "likeness": one.likeness, "cost of its form": one.cost, **setting.first_signs(one)}
        for name, value in own.items():
            total[name] += value
    return total


def option_signs(option: Option, slot: Slot) -> dict[str, float]:
    """Give all that is known of one option."""
    answer = slot.answer.text
    longer = log((len(option.text) + 4) / (len(answer) + 4))
    return {
        **option.signs,
        **option.context,
        _source(option, slot.part): 1,
        "merit": option.score,
        "another count of words": len(option.text.split()) != len(answer.split()),
        "shorter than the answer": max(0, -longer),
        "longer than the answer": max(0, longer),
    }


def log_odds(signs: Mapping[str, float], model: str = OPTION) -> float:
    """Weigh some of an option's signs."""
    weights = _weights()[model]
    return sum([weights[name] * value for name, value in signs.items() if value and name in weights])


def chance_of(total: float, model: str = OPTION) -> float:
    """Give an option's chance by the sum of its signs' weights."""
    return 1 / (1 + exp(-_weights()[model][BIAS] - total))


def outlook(signs: Mapping[str, float]) -> float:
    """Give the chance that a slot gets a good set, by its own signs and a glimpse of its terms."""
    return float(chance_of(log_odds(signs, OUTLOOK), OUTLOOK) ** BEST_AS_IF)


def set_chance(options: Iterable[Option]) -> float:
    """Give the chance that all of some options are good, as for a set of three. An empty set has none."""
    chances = [one.chance for one in options]
    return float(prod(chances) ** (AS_IF / len(chances))) if chances else 0
