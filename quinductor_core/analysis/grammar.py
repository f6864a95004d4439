"""A language's grammar at work: it rewrites a tree, labels its words and inflects them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from quinductor_core.analysis.dictionary import Dictionary
from quinductor_core.analysis.grammar_file import FORMAT, GrammarFile, Naming, ReferenceRule
from quinductor_core.analysis.kinds import KIND
from quinductor_core.analysis.reshaping import Reshaper
from quinductor_core.analysis.sentence import NO_LABELS, Sentence
from quinductor_core.errors import QuinductorError, RuleSyntaxError, suggest
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.index import GuardIndex
from quinductor_core.trees.tree import Tree, Word

FILE = "grammar.toml"
LEMMA, NOTHING = "<lemma>", "<nothing>"
"""Replacements in an inflection: the word's lemma, and no word at all."""
# Combining accents, and the vowels and final consonants of Hangul.
_PART_OF_A_LETTER = re.compile("[\u0300-\u036f\u1160-\u11ff]")


@lru_cache(maxsize=4096)
def _as_labels(kinds: tuple[str, ...], *found: str) -> frozenset[str]:
    """Turn what a word's guards call it into labels. A number is a kind's rank, and only the first kind counts."""
    ranks = set(filter(str.isdigit, found))
    return frozenset(found) - ranks | {KIND + kinds[rank] for rank in sorted(map(int, ranks))[:1]}


def _inflections_used(file: GrammarFile) -> Iterator[str]:
    yield from (one.inflection for one in file.rewrites)
    yield from (name for one in file.references for name in (one.inflection, one.leaves, one.again))
    yield file.reports.inflection if file.reports else ""


def matched(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Match a whole text. It is decomposed first if the pattern has a part of a letter."""
    return pattern.fullmatch(unicodedata.normalize("NFD" if _PART_OF_A_LETTER.search(pattern.pattern) else "NFC", text))


class Grammar:
    """A loaded `grammar.toml`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = read_versioned(GrammarFile, path, FORMAT)
        self.understands, self.reports, self.links = file.format > 1, file.reports, file.links
        self._dictionary = Dictionary(file.dictionary) if file.dictionary else None
        self.in_place, self.few_examples = file.in_place, file.few_examples
        self.particles = [particle.lower() for particle in file.particles]
        self.phrases = [phrase.lower() for phrase in file.phrases]
        self._lists = {f"@{name}": words.split() for name, words in file.words.items()}
        self._reshaper = Reshaper(file.splits, file.rewrites, self._guard, self.inflect)
        self.inflections = {
            name: [(self._guard(rule), changes) for rule, changes in one.rules]
            for name, one in file.inflections.items()
        }
        self._agreement = {word.lower(): name for name, one in file.inflections.items() for word in one.after}
        self._checked = {name for name, one in file.inflections.items() if one.checked}
        self._references = file.references
        self._reference_index = GuardIndex(
            self._guard(rule, str(rank)) for rank, one in enumerate(file.references) for rule in one.when
        )
        namings = [*file.references, *filter(None, [file.reports])]
        self._fits = {rule: self._guard(rule) for one in namings for rule in one.fits}
        for name in _inflections_used(file):
            if name and name not in self.inflections:
                raise QuinductorError(f"{path}: no inflection is called '{name}'. {suggest(name, self.inflections)}")
        self.kinds = tuple(kind.name for kind in file.kinds)
        named = [*file.labels.items(), *((str(rank), kind.when) for rank, kind in enumerate(file.kinds))]
        self._index = GuardIndex(self._guard(rule, name) for name, rules in named for rule in rules)

    def _expanded(self, condition: Condition) -> Condition:
        if not (names := [value for value in condition.values if value.startswith("@")]):
            return condition
        for name in names:
            if name not in self._lists:
                raise QuinductorError(f"{self.path}: no word list is called {name}. {suggest(name, self._lists)}")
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

    def inflect(self, tree: Tree, word: Word, inflection: str, form: str | None = None) -> str:
        """Give a word's form after the first rule that fits it, or "" if it has none. `form` stands in for its own."""
        if form not in (None, word.form):
            word = replace(word, form=str(form))
        if inflection not in self.inflections:
            raise QuinductorError(f"A template uses the inflection '{inflection}'. Add it to {self.path}.")
        refused = False
        for guard, changes in self.inflections[inflection]:
            for pattern, replacement in changes if guard.holds(tree, word) else ():
                if found := matched(pattern, word.form):
                    form = self.lemma(word) if replacement == LEMMA else found.expand(replacement)
                    form = unicodedata.normalize("NFC", form)
                    # A replacement that is written out in full is the grammar's own word.
                    made_up = inflection in self._checked and form != word.form and "\\" in replacement
                    if not (made_up and self._dictionary) or self._dictionary.has(word, form):
                        return form
                    refused = True
        return "" if refused else word.form

    def lemma(self, word: Word) -> str:
        """Give the lemma to write in a question. It is "" if the grammar's dictionary doubts it."""
        return self._dictionary.lemma(word) if self._dictionary else word.lemma

    def reference_rule(self, tree: Tree, word: Word) -> ReferenceRule | None:
        """Give the first rule that takes a word for a reference."""
        guards = self._reference_index.passing(tree, word)
        return self._references[min(int(guard.templates[0]) for guard in guards)] if guards else None

    def fits(self, naming: Naming, tree: Tree, word: Word) -> bool:
        """Tell whether the mention that a word heads needs no inflection."""
        return any(self._fits[rule].holds(tree, word) for rule in naming.fits) or not (naming.fits or naming.inflection)

    def _labels(self, tree: Tree, word: Word, hopeful: int) -> frozenset[str]:
        if word.upos == "PUNCT" or not (left := self._index.possible(tree, word) & hopeful):
            return NO_LABELS
        return _as_labels(self.kinds, *[guard.templates[0] for guard in self._index.passing(tree, word, left)])

    def read(self, tree: Tree) -> Sentence:
        """Split a tree's words, rewrite it, one rewrite after another, and label it. A word gets its first kind."""
        tree = self._reshaper.reshaped(tree)
        hopeful = self._index.hopeful(tree)
        return Sentence(tree, {word.id: self._labels(tree, word, hopeful) for word in tree.words}, self.in_place)
