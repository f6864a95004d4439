"""The kinds of answer: the one vocabulary that packs' grammars, the ranker and the distractors share."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache

from quinductor_core.analysis.labels import Labels
from quinductor_core.errors import suggest
from quinductor_core.trees.tree import Word

KIND = "Kind="


class Kind(StrEnum):
    """What an answer can be. docs/clause-method.md has an example of each."""

    PERSON = "Person"
    ROLE = "Role"
    GROUP = "Group"
    ANIMAL = "Animal"
    NAME = "Name"
    PLACE = "Place"
    THING = "Thing"
    THINGS = "Things"
    UNSURE = "Unsure"
    TIME = "Time"
    YEAR = "Year"
    DURATION = "Duration"
    FREQUENCY = "Frequency"
    AGE = "Age"
    MEASURE = "Measure"
    MONEY = "Money"
    ACTION = "Action"
    MEANS = "Means"
    OCCASION = "Occasion"
    PREMISE = "Premise"
    PURPOSE = "Purpose"
    REASON = "Reason"
    STATEMENT = "Statement"


TIMES = (Kind.TIME, Kind.YEAR, Kind.DURATION, Kind.FREQUENCY, Kind.AGE)
AMOUNTS = (Kind.MEASURE, Kind.MONEY)
SAME_KIND: dict[str, str] = {Kind.THINGS: Kind.THING, Kind.UNSURE: Kind.THING, Kind.ROLE: Kind.PERSON}
"""Kinds that differ from another only in their question word."""


@lru_cache(maxsize=4096)
def _kind_among(labels: frozenset[str]) -> str:
    return next((label.removeprefix(KIND) for label in labels if label.startswith(KIND)), "")


def kind_of(labels: Labels, word: Word) -> str:
    """Give a word's kind, or "" if it has none. A grammar may have kinds of its own, beside those of `Kind`."""
    return _kind_among(labels[word.id])


def with_kind(labels: frozenset[str], kind: str) -> frozenset[str]:
    """Give a word's labels with another kind."""
    return frozenset(label for label in labels if not label.startswith(KIND)) | {KIND + kind}


def misspelt_kind(name: str) -> str | None:
    """Give the kind that a name outside the vocabulary is very like, if there is one."""
    return None if name in set(Kind) else next(iter(get_close_matches(name.title(), list(Kind), n=1, cutoff=0.8)), None)


def undeclared_kinds(names: Iterable[str]) -> dict[str, str]:
    """Word a problem for each name that is outside the vocabulary."""
    return {
        name: f"the kind '{name}' is none of Quinductor's, so the ranker has no weights for it. {suggest(name, Kind)}"
        for name in names
        if name not in set(Kind)
    }
