"""A rough score that finds the candidates for an option or a swap. `chance` then weighs the options."""

from collections.abc import Mapping
from math import exp, log

from quinductor_core.analysis.kinds import Kind
from quinductor_core.items.distractors.setting import Setting
from quinductor_core.items.distractors.shapes import NAME, NOUN
from quinductor_core.items.distractors.shelf import Found
from quinductor_core.items.distractors.slots import INNER

# Rounded from a logistic regression on model-labelled options for the tuning texts. Those of the lists were chosen.
WEIGHTS = {
    "of the answer's family": 2.4,
    "the answer's opposite": 3.2,
    "likeness": 2.0,
    "likeness of a name": 1.1,
    "likeness of class": 0.65,
    "likeness as of a synonym": -1.5,
    "in the text": 0.45,
    "in the same role": 0.4,
    "under the same word": 0.3,
    "listed with it elsewhere": 1.4,
    "a phrase for a phrase": 0.8,
    "shares a word": -0.6,
    "cost of its form": -2.0,
    "of another kind": -0.4,
    "of another tag": -0.4,
    "solid answer": 0.4,
    "noun of a thing": -0.6,
    "noun of a time": -1.2,
    "name of a thing": -1.8,
    "noun, whole": -0.7,
    "noun, head": -0.7,
    "noun, inner": -0.5,
    "name, whole": -0.3,
    "name, head": -0.5,
    "name, inner": 0.8,
    "a strange name": -5.0,
    "a strange name further in": -1.2,
    "a well-known name": 0.5,
    "adjective, whole": -0.5,
    "adjective, quality": -1.3,
    "clause, whole": 1.0,
    "clause's fit": 2.5,
    "its modifiers stay": -0.6,
    "words that stay": -0.65,
    "in a gap": -0.3,
}
BIAS = -0.9
# A name that the text lacks is strange unless it is so like the answer's.
SURE_NAME = 0.6


def term_signs(setting: Setting, found: Found) -> dict[str, float]:
    """Give the signs by which a term is scored."""
    (usage, _, _, shelf, space, topic, _), slot, shape = setting.known, setting.slot, setting.shape
    part, phrase, well_known = slot.part, found.phrase, shelf is not None and found.key in shelf.known
    key, common = found.key.split(), shape.tag != NAME
    in_the_text = phrase is not None or all(lemma in usage.mentions for lemma in key)
    signs = {"in the text": in_the_text, "cost of its form": found.cost, "likeness": found.likeness}
    if found.group:
        return {found.group.how: 1, **signs}
    same_role, stranger = phrase is not None and phrase.role == part.role, not (common or in_the_text)
    return signs | {
        "in the same role": same_role,
        "under the same word": bool(same_role and phrase and phrase.governor.lemma == part.governor.lemma),
        "listed with it elsewhere": (phrase.lemma if phrase else found.key) in usage.fellows.get(part.lemma, ()),
        "shares a word": not part.content.isdisjoint(key),
        "words more or fewer": abs(log(len(key) / len(part.key.split()))),
        "a phrase for a phrase": phrase is not None and common and min(len(key), len(part.key.split())) > 1,
        "likeness of a name": found.likeness * (not common),
        "a strange name": stranger * max(0, SURE_NAME - found.likeness) * (0.4 if shape.kind == Kind.PERSON else 1),
        "a strange name further in": stranger and slot.how == INNER and (shape.kind != Kind.PLACE or not well_known),
        "a well-known name": stranger and well_known,
        "likeness as of a synonym": max(0, found.likeness - 0.5) * common,
        "likeness of class": space.same_class(setting.vector, found.vector) if shape.tag == NOUN else 0,
        "solid answer": setting.solidity,
        "on the text's topic": float(found.vector @ topic),
        "of another tag": shape.tag != found.shape.tag,
        "of another kind": shape.kind != found.shape.kind,
    }


def merit(signs: Mapping[str, float]) -> float:
    """Weigh an option's signs and its slot's."""
    return 1 / (1 + exp(-BIAS - sum(WEIGHTS.get(name, 0) * value for name, value in signs.items())))
