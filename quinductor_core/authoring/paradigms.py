"""Inflects a pack's listed words as the words of real texts are inflected."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from os.path import commonprefix

from quinductor_core.items.distractors.phrases import folded
from quinductor_core.items.distractors.related import Forms, Listed, cell, listed_groups
from quinductor_core.items.distractors.rules import Rules
from quinductor_core.items.distractors.shapes import ADJECTIVE, Shape

LONGEST_ENDING, LONGEST_CUT, LEAST_SEEN = 5, 4, 8

Edit = tuple[str, str, str]
"""What a form adds before its lemma, cuts from its end, and adds there."""
LemmaOf = Callable[[str], str | None]


def _edit(lemma: str, form: str) -> Edit | None:
    start = form.find(lemma[:2])
    stem = len(commonprefix([form[start:], lemma]))
    fits = 0 <= start <= 2 and len(lemma) - stem <= LONGEST_CUT
    return (form[:start], lemma[stem:], form[start + stem :]) if fits else None


class _Analogies:
    """The edits that each cell has after each ending of a lemma."""

    def __init__(self, seen: Iterable[tuple[str, str, Shape]], lemma_of: LemmaOf | None) -> None:
        self._lemma_of = lemma_of
        self._edits: dict[tuple[str, str, str], Counter[Edit]] = defaultdict(Counter)
        self.cells: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
        self._whole: dict[tuple[str, str], str] = {}
        for lemma, form, name, gender in dict.fromkeys(
            (lemma, folded(form), cell(shape), shape.gender * (shape.tag != ADJECTIVE)) for lemma, form, shape in seen
        ):
            self.cells[name.endswith("*")][name] += 1
            self._whole.setdefault((lemma, name), form)
            if edit := _edit(lemma, form):
                for size in range(len(edit[1]), min(LONGEST_ENDING, len(lemma)) + 1):
                    for own in {gender, ""}:
                        self._edits[name, own, lemma[len(lemma) - size :]][edit] += 1

    def _is_a_form(self, form: str, word: Listed) -> bool:
        if self._lemma_of is None or form == word.text:
            return True
        # A dictionary may list a feminine as a lemma of its own.
        lemma, own = self._lemma_of(form) or "", word.text.lower()
        feminine = not word.gender and lemma[:-1] in (own, own[:-1]) and word.tag != "NOUN"
        return bool(lemma) and (lemma in (own, self._lemma_of(word.text)) or feminine)

    def form(self, word: Listed, name: str) -> str:
        """Give a word's form in a cell, by the lemmas that end most like it. A dictionary, if any, must have it."""
        lemma, votes = folded(word.text), Counter[Edit]()
        for size in range(min(LONGEST_ENDING, len(lemma)) + 1):
            edits = self._edits.get((name, word.gender, lemma[len(lemma) - size :]), Counter())
            for edit, count in edits.items():
                votes[edit] += round(100 * (1 + size) * count / (edits.total() + 2))
        ranked = votes.most_common(6 if self._lemma_of else 1)
        forms = [before + word.text[: len(word.text) - len(cut)] + after for (before, cut, after), _ in ranked]
        # The parser's wrong features make the lemma itself a rare vote in every cell.
        forms = [form for rank, form in enumerate(forms) if form != word.text or rank == 0]
        seen = self._whole.get((lemma, name), lemma)
        forms += [word.text[0] + seen[1:]] * (seen != lemma and seen[0] == lemma[0])
        return next((form for form in forms if self._is_a_form(form, word)), "")


def listed_forms(rules: Rules, seen: Iterable[tuple[str, str, Shape]], lemma_of: LemmaOf | None) -> Forms:
    """Give each listed word's forms. `seen` has single words of real texts, each as lemma, form and shape."""
    if not rules.agreement:
        return {}
    analogies = _Analogies(seen, lemma_of)
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for word in (word for words, _ in listed_groups(rules) for word in words if " " not in word.text):
        for adjective in (word.tag == ADJECTIVE,) if word.tag or word.gender else (True, False):
            cells = sorted(name for name, count in analogies.cells[adjective].items() if count >= LEAST_SEEN)
            found[folded(word.text)] |= {name: form for name in cells if (form := analogies.form(word, name))}
    return dict(found)
