"""Options from a pack's lists of opposites, and of words that make a family, such as the months or the metals."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from quinductor_core.items.distractors.phrases import feature, folded
from quinductor_core.items.distractors.rules import Rules
from quinductor_core.trees.tree import Word

FAMILY, OPPOSITE = "of the answer's family", "the answer's opposite"


@lru_cache(maxsize=16)
def relatives(rules: Rules) -> dict[str, dict[str, str]]:
    """Give each listed word its relatives as they are written, and how each is related."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for how, lines in ((FAMILY, rules.families), (OPPOSITE, rules.opposites)):
        for line in lines:
            groups = [group.split() for group in line.split(",")] if how == OPPOSITE else [line.split()]
            for words in ([word.replace("_", " ") for word in group] for group in groups):
                for word in words:
                    found[folded(word)] |= {other: how for other in words if other != word}
    return dict(found)


def by_analogy(word: Word, lemma: str, other: str) -> str:
    """Inflect another lemma as a word's is inflected, or give "" if the two may not go alike."""
    form = folded(word.form)
    if form == lemma:
        return other
    stem = len(commonprefix([form, lemma]))
    cut, added = lemma[stem:], form[stem:]
    if stem < 2 or len(cut) > 3 or feature(word, "Degree") in ("Cmp", "Sup"):
        return ""
    # The letter before an ending often chooses it.
    return other[: len(other) - len(cut)] + added if other.endswith(lemma[stem - 1 :]) else ""


def related_forms(word: Word, key: str, rules: Rules) -> Iterator[tuple[str, str, str]]:
    """Give each relative of a term in the term's own form, with its lemma and how it is related."""
    known = relatives(rules)
    key = key if key in known or " " in key else folded(word.form)
    for other, how in known.get(key, {}).items():
        if form := other if " " in key else by_analogy(word, key, other):
            yield form, folded(other), how
