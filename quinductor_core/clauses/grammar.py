"""A language's `grammar.toml`: guards that label words. docs/clause-method.md says what each label does."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from quinductor_core.errors import QuinductorError, RuleSyntaxError, suggest
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.index import GuardIndex
from quinductor_core.trees.tree import Tree, Word
from quinductor_core.validation import Strict, read_versioned

FILE = "grammar.toml"
KIND = "Kind="
UNKNOWN_NAME = f"{KIND}Name"

Labels = Mapping[int, frozenset[str]]


class Label(StrEnum):
    """The labels that core acts on."""

    ALTERNATIVE = "Alternative"
    ANAPHOR = "Anaphor"
    ASIDE = "Aside"
    ASSERTED = "Asserted"
    CONDITION = "Condition"
    FIXED = "Fixed"
    INTERROGATIVE = "Interrogative"
    LIGHT = "Light"
    NEGATION = "Negation"
    POSSESSIVE = "Possessive"
    RELATIVE = "Relative"
    SUPPOSITION = "Supposition"
    VAGUE = "Vague"


class _Kind(Strict):
    name: Annotated[str, Field(pattern=r"^\w+$")]
    when: list[str]


class _GrammarFile(Strict):
    format: Literal[1]
    words: dict[str, str] = Field(default_factory=dict)
    labels: dict[Label, list[str]]
    inflections: dict[str, list[tuple[re.Pattern[str], str]]] = Field(default_factory=dict)
    kinds: list[_Kind] = Field(default_factory=list)


def kind_of(labels: Labels, word: Word) -> str:
    """Give a word's kind, or "" if it has none."""
    return next((label.removeprefix(KIND) for label in labels[word.id] if label.startswith(KIND)), "")


class Grammar:
    """Labels the words of a tree. A word has any number of labels, and the first kind that fits it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = read_versioned(_GrammarFile, path, 1)
        self._lists = {f"@{name}": words.split() for name, words in file.words.items()}
        self.inflections = file.inflections
        self._kinds = [KIND + kind.name for kind in file.kinds]
        named = [*file.labels.items(), *((str(rank), kind.when) for rank, kind in enumerate(file.kinds))]
        self._index = GuardIndex(self._guard(rule, name) for name, rules in named for rule in rules)

    def _expanded(self, condition: Condition) -> Condition:
        for value in condition.values:
            if value.startswith("@") and value not in self._lists:
                raise QuinductorError(f"{self.path}: no word list is called {value}. {suggest(value, self._lists)}")
        values = tuple(word for value in condition.values for word in self._lists.get(value, [value]))
        return replace(condition, values=values)

    def _guard(self, rule: str, name: str) -> Guard:
        try:
            guard = Guard.parse(f"{rule} -> {name}")
        except RuleSyntaxError as error:
            raise QuinductorError(f"{self.path}: in '{rule}', column {error.column}: {error.problem}.") from None
        return Guard(tuple(map(self._expanded, guard.conditions)), guard.templates)

    def inflect(self, text: str, inflection: str) -> str:
        """Rewrite a word by the first of an inflection's patterns that matches all of it."""
        if inflection not in self.inflections:
            raise QuinductorError(f"A template uses the inflection '{inflection}'. Add it to {self.path}.")
        for pattern, replacement in self.inflections[inflection]:
            if found := pattern.fullmatch(text):
                return found.expand(replacement)
        return text

    def label(self, tree: Tree, names: dict[str, str] | None = None) -> Labels:
        """Label each word, by its id.

        `names` is a document's memory. It learns the kind of a full name, and gives it to the last part of that
        name when it later stands alone.
        """
        labels = {}
        names = {} if names is None else names
        for word in tree.words:
            found = {guard.templates[0] for guard in self._index.passing(tree, word)} if word.upos != "PUNCT" else set()
            ranks = {name for name in found if name.isdigit()}
            kinds = [self._kinds[min(map(int, ranks))]] if ranks else []
            parts = tree.children(word, "flat") + tree.children(word, "flat:name")
            if kinds == [UNKNOWN_NAME] and not parts:
                kinds = [names.get(word.form, UNKNOWN_NAME)]
            elif kinds and parts and word.deprel.partition(":")[0] != "flat":
                names.setdefault(parts[-1].form, kinds[0])
            labels[word.id] = frozenset(found - ranks).union(kinds)
        return labels
