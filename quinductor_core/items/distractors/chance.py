"""The chance that a set of options is good: each one wrong, grammatical and tempting.

It is the product of the options' own chances. `benchmarks/distractors/fit.py` fits the weights to labelled sets.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from math import exp, log, log1p, prod
from pathlib import Path

from quinductor_core.analysis.kinds import TIMES, Kind
from quinductor_core.analysis.sentence import base
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.related import FAMILY, OPPOSITE
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.shapes import ADJECTIVE
from quinductor_core.items.distractors.slots import WHOLE, Slot

WEIGHTS = Path(__file__).with_name("chance.json")


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8"))["weights"])


def number_signs(answer: Phrase) -> dict[str, float]:
    """Give the signs of an answer's variants with other numbers."""
    return {
        "a number": 1,
        "a number: of a time": answer.kind in TIMES,
        "a number: a year": bool(re.search(r"\d{4}", answer.text)),
        "a number: one of several": len(re.findall(r"\d+(?:[.,]\d+)*", answer.text)) > 1,
        "a number: in a clause": answer.is_clause,
        "a number: words that stay": log1p(sum(not lemma.isdecimal() for lemma in answer.content)),
    }


def phrase_signs(option: Option, slot: Slot, asked: Asked) -> dict[str, float]:
    """Give all that is known of an option. Its source changes what some of its signs mean."""
    part, answer, own = slot.part, slot.answer, option.signs
    listed, in_text = FAMILY in own or OPPOSITE in own, own.get("in the text")
    source = "clause" if part.is_clause else "listed" if listed else "text" if in_text else "stock"
    source += " name" * (part.named and not listed and not part.is_clause)
    longer = log((len(option.text) + 4) / (len(answer.text) + 4))
    shared = {
        "": 1,
        "whole": slot.how == WHOLE,
        "in a gap": any(slot.around),
        "likeness": own.get("likeness", 0),
        "words that stay": own["words that stay"],
        "the answer's words": log1p(len(answer.content)),
        "solid": option.context.get("solid", 0),
        "topic": option.context.get("topic", 0),
        "of a person": part.kind == Kind.PERSON,
        "general": answer.general,
    }
    return {
        **own,
        **option.context,
        **{f"{source}: {name}".removesuffix(": "): value for name, value in shared.items()},
        f"{'a clause' if answer.is_clause else 'a phrase'} of the kind {answer.kind}": 1,
        f"in the role {part.role}": not part.is_clause,
        "merit": option.score,
        "a listed name": listed and part.named,
        "an adjective": part.tag == ADJECTIVE,
        "a listed adjective": listed and part.tag == ADJECTIVE,
        "a name of several words": part.named and len(part.body) > 1,
        "part of a name": not part.named and answer.text[1:] != answer.text[1:].lower(),
        "another count of words": len(option.text.split()) != len(answer.text.split()),
        "shorter than the answer": max(0, -longer),
        "longer than the answer": max(0, longer),
        "one of a list": base(part.head) == "conj" or (slot.how != WHOLE and bool(answer.dependents("conj"))),
        "for a list": bool(part.dependents("conj")),
        "the answer's words are asked": len(answer.content & asked.words) / max(1, len(answer.content)),
        "the answer is often mentioned": log1p(len(asked.usage.mentions.get(part.lemma, ()))),
        "a long question": log1p(len(asked.words)),
    }


def chance_of(signs: Mapping[str, float]) -> float:
    """Weigh one option's signs."""
    weights = _weights()
    return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in signs.items())))


def set_chance(options: Iterable[Option]) -> float:
    """Give the chance that all of some options are good, as for a set of three. An empty set has none."""
    chances = [one.chance for one in options]
    return float(prod(chances) ** (3 / len(chances))) if chances else 0
