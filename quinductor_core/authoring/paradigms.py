"""Inflects a pack's listed words as the words of real texts are inflected."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from quinductor_core.items.distractors.forms import Forms, edit_between
from quinductor_core.items.distractors.lists import Listed, groups_in
from quinductor_core.items.distractors.phrases import folded
from quinductor_core.items.distractors.related import cell
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import ADJECTIVE, Shape

LONGEST_ENDING, LONGEST_CUT, LEAST_SEEN, MOST_GUESSES = 5, 4, 8, 12

Edit = tuple[str, str, str]
"""What a form adds before its lemma, cuts from its end, and adds there."""
LemmaOf = Callable[[str], str | None]


def _edit(lemma: str, form: str) -> Edit | None:
    before, cut, after = edit_between(lemma, form)
    return (before, cut, after) if form.startswith(before + lemma[:2]) and len(cut) <= LONGEST_CUT else None


class _Analogies:
    """The edits that each cell has after each ending of a lemma."""

    def __init__(self, seen: Iterable[tuple[str, str, Shape]], lemma_of: LemmaOf | None) -> None:
        self._lemma_of = cache(lemma_of) if lemma_of else None
        self._edits: dict[tuple[str, str, str], Counter[Edit]] = defaultdict(Counter)
        self.cells: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
        self._whole: dict[tuple[str, str], str] = {}
        self._ranked = cache(self._likely_edits)
        for lemma, form, name, gender in dict.fromkeys(
            (lemma, folded(form), cell(shape), shape.gender * (shape.tag != ADJECTIVE)) for lemma, form, shape in seen
        ):
            self.cells[name.endswith("*")][name] += 1
            self._whole.setdefault((lemma, name), form)
            if edit := _edit(lemma, form):
                for size in range(len(edit[1]), min(LONGEST_ENDING, len(lemma)) + 1):
                    for own in {gender, ""}:
                        self._edits[name, own, lemma[len(lemma) - size :]][edit] += 1

    def _listed(self, forms: list[str], word: Listed) -> str:
        """Give the first form that the dictionary has for a word. It may list a feminine as a lemma of its own."""
        if (lemma_of := self._lemma_of) is None:
            return next(iter(forms), "")
        own = {word.text.lower(), lemma_of(word.text) or word.text}
        found = [form for form in forms if form == word.text or lemma_of(form) in own]
        if not word.gender and word.tag != "NOUN":
            stems = (word.text, word.text[:-1])
            found += [form for form in forms[:1] if (lemma_of(form) or "")[:-1] in stems]
        return next(iter(found), "")

    def _likely_edits(self, name: str, gender: str, ending: str) -> list[Edit]:
        votes = Counter[Edit]()
        for size in range(len(ending) + 1):
            if edits := self._edits.get((name, gender, ending[len(ending) - size :])):
                total = edits.total()
                for edit, count in edits.items():
                    votes[edit] += round(100 * (1 + size) * count / (total + 2))
        return [edit for edit, _ in votes.most_common(MOST_GUESSES if self._lemma_of else 1)]

    def _guesses(self, word: Listed, name: str) -> list[str]:
        """Give a word's likely forms in a cell, by the lemmas that end most like it. One that was seen comes first."""
        lemma, ending = word.key, word.key[-LONGEST_ENDING:]
        while ending and (name, word.gender, ending) not in self._edits:
            ending = ending[1:]
        ranked = self._ranked(name, word.gender, ending)
        forms = [before + word.text[: len(word.text) - len(cut)] + after for before, cut, after in ranked]
        seen = self._whole.get((lemma, name), lemma)
        return [word.text[0] + seen[1:]] * (seen != lemma and seen[0] == lemma[0]) + forms

    def forms(self, word: Listed, cells: list[str]) -> dict[str, str]:
        """Give a word's form in each cell that has one. A later guess counts only if no other cell has that form."""
        guesses = {name: self._guesses(word, name) for name in cells}
        first = {name: self._listed(own[:1], word) for name, own in guesses.items()}
        taken = {word.text, *first.values()}
        later = {name: [form for form in own if form not in taken] for name, own in guesses.items()}
        return {name: form for name in cells if (form := first[name] or self._listed(later[name], word))}


def listed_forms(rules: OptionRules, seen: Iterable[tuple[str, str, Shape]], lemma_of: LemmaOf | None) -> Forms:
    """Give each listed word's forms. `seen` has single words of real texts, each as lemma, form and shape."""
    if not rules.agreement:
        return Forms.of({})
    analogies = _Analogies(seen, lemma_of)
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for word in dict.fromkeys(word for group in groups_in(rules) for word in group.words if " " not in word.text):
        for adjective in (word.tag == ADJECTIVE,) if word.tag or word.gender else (True, False):
            cells = sorted(name for name, count in analogies.cells[adjective].items() if count >= LEAST_SEEN)
            found[word.key] = analogies.forms(word, cells) | found[word.key]
    return Forms.of(found)
