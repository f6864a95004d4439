"""The inflected forms of a pack's listed words. Thousands of words share a few tables of endings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from quinductor_core.items.distractors.phrases import folded
from quinductor_core.trees.spelling import shared_letters

LONGEST_PREFIX, NO_FORM = 2, -1

Edit = Sequence[str]
"""What a form adds before its lemma, cuts from its end, and adds there."""


def edit_between(lemma: str, form: str) -> tuple[str, str, str]:
    """Give the edit that makes a form of a lemma."""
    start = max(0, form.find(lemma[:2], 0, LONGEST_PREFIX + 2))
    stem = shared_letters(form[start:], lemma)
    return form[:start], lemma[stem:], form[start + stem :]


@dataclass(eq=False)
class Forms(Mapping[str, Mapping[str, str]]):
    """Each word's form in each of its `cells`, without a first capital. A table has an edit's number for each cell."""

    cells: Sequence[str]
    edits: Sequence[Edit]
    tables: Sequence[Sequence[int]]
    table_of: Mapping[str, int]

    @classmethod
    def of(cls, words: Mapping[str, Mapping[str, str]]) -> "Forms":
        """Find the tables of some words, whose forms are written out."""
        cells = sorted({name for own in words.values() for name in own})
        edits: dict[tuple[str, str, str], int] = {}
        tables: dict[tuple[int, ...], int] = {}

        def number(key: str, form: str) -> int:
            return edits.setdefault(edit_between(key, form[0].lower() + form[1:]), len(edits)) if form else NO_FORM

        table_of = {
            key: tables.setdefault(tuple(number(key, own.get(name, "")) for name in cells), len(tables))
            for key, own in words.items()
        }
        return cls(cells, list(edits), list(tables), table_of)

    def __getitem__(self, key: str) -> Mapping[str, str]:
        own = zip(self.cells, self.tables[self.table_of[key]], strict=True)
        edits = ((name, self.edits[number]) for name, number in own if number != NO_FORM)
        return {name: before + key.removesuffix(cut) + after for name, (before, cut, after) in edits}

    def __iter__(self) -> Iterator[str]:
        return iter(self.table_of)

    def __len__(self) -> int:
        return len(self.table_of)

    @cached_property
    def _by_ending(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, (_, _, after) in enumerate(self.edits):
            found[folded(after)].append(number)
        return found

    def lemma_of(self, text: str) -> str:
        """Give the word that a folded text is a form of, or ""."""
        for end in range(len(text), 0, -1):
            for number in self._by_ending.get(text[end:], ()):
                before, cut, _ = self.edits[number]
                table = self.table_of.get(key := text[len(before) : end] + cut)
                if table is not None and text.startswith(before) and number in self.tables[table]:
                    return key
        return ""
