"""A rough score that finds the candidates for an option or a swap. `chance` then weighs the options."""

from collections.abc import Mapping
from math import exp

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


def merit(signs: Mapping[str, float]) -> float:
    """Weigh an option's signs and its slot's."""
    return 1 / (1 + exp(-BIAS - sum(WEIGHTS.get(name, 0) * value for name, value in signs.items())))
