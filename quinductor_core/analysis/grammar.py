"""A language's grammar at work: it rewrites a tree, labels its words and inflects them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from quinductor_core.analysis.grammar_file import GrammarFile
from quinductor_core.analysis.kinds import KIND
from quinductor_core.analysis.reshaping import Reshaper
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.errors import QuinductorError, RuleSyntaxError, suggest
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.index import GuardIndex
from quinductor_core.trees.tree import Tree, Word

FILE = "grammar.toml"
# Combining accents, and the vowels and final consonants of Hangul.
_PART_OF_A_LETTER = re.compile("[\u0300-\u036f\u1160-\u11ff]")


@lru_cache(maxsize=4096)
def _labels_and_kind(*found: str) -> tuple[frozenset[str], int | None]:
    """Divide what a word's guards call it into labels, and the rank of the first kind."""
    ranks = set(filter(str.isdigit, found))
    return frozenset(found) - ranks, min(map(int, ranks), default=None)


class Grammar:
    """A loaded `grammar.toml`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = read_versioned(GrammarFile, path, 1)
        self.in_place = file.in_place
        self.particles = [particle.lower() for particle in file.particles]
        self.phrases = [phrase.lower() for phrase in file.phrases]
        self._lists = {f"@{name}": words.split() for name, words in file.words.items()}
        self._reshaper = Reshaper(file.splits, file.rewrites, self._guard)
        self.inflections = {
            name: [(self._guard(rule), changes) for rule, changes in one.rules]
            for name, one in file.inflections.items()
        }
        self._agreement = {word.lower(): name for name, one in file.inflections.items() for word in one.after}
        self.kinds = [kind.name for kind in file.kinds]
        named = [*file.labels.items(), *((str(rank), kind.when) for rank, kind in enumerate(file.kinds))]
        self._index = GuardIndex(self._guard(rule, name) for name, rules in named for rule in rules)

    def _expanded(self, condition: Condition) -> Condition:
        for value in condition.values:
            if value.startswith("@") and value not in self._lists:
                raise QuinductorError(f"{self.path}: no word list is called {value}. {suggest(value, self._lists)}")
        values = tuple(word for value in condition.values for word in self._lists.get(value, [value]))
        return replace(condition, values=values)

    def _guard(self, rule: str, name: str = "holds") -> Guard:
        try:
            guard = Guard.parse(f"{rule} -> {name}")
        except RuleSyntaxError as error:
            raise QuinductorError(f"{self.path}: in '{rule}', column {error.column}: {error.problem}.") from None
        return Guard(tuple(map(self._expanded, guard.conditions)), guard.templates)

    def agreement(self, phrase: Iterable[str]) -> str:
        """Name the inflection that verbs take when a question phrase is their subject, or give ""."""
        return next((self._agreement[word] for word in phrase if word in self._agreement), "")

    def inflect(self, tree: Tree, word: Word, inflection: str) -> str:
        """Give a word's form after the first rule that fits it. It is "" if the grammar says that there is none."""
        if inflection not in self.inflections:
            raise QuinductorError(f"A template uses the inflection '{inflection}'. Add it to {self.path}.")
        for guard, changes in self.inflections[inflection]:
            for pattern, replacement in changes if guard.holds(tree, word) else ():
                decomposed = _PART_OF_A_LETTER.search(pattern.pattern)
                if found := pattern.fullmatch(unicodedata.normalize("NFD" if decomposed else "NFC", word.form)):
                    return unicodedata.normalize("NFC", found.expand(replacement))
        return word.form

    def _labels(self, tree: Tree, word: Word) -> frozenset[str]:
        found = [guard.templates[0] for guard in self._index.passing(tree, word)] if word.upos != "PUNCT" else []
        plain, rank = _labels_and_kind(*found)
        return plain if rank is None else plain | {KIND + self.kinds[rank]}

    def read(self, tree: Tree) -> Sentence:
        """Split a tree's words, rewrite it, one rewrite after another, and label it. A word gets its first kind."""
        tree = self._reshaper.reshaped(tree)
        return Sentence(tree, {word.id: self._labels(tree, word) for word in tree.words}, self.in_place)
