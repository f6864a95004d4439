"""Edit scripts: how a word's form becomes its lemma."""

from difflib import SequenceMatcher
from typing import NamedTuple

from quinductor_core.trees.spelling import shared_letters

LOWER, AS_FORM, CAPITALISED = CASINGS = range(3)


class Edit(NamedTuple):
    """Swaps one beginning and one ending of a lower-cased form."""

    old_prefix: str
    new_prefix: str
    old_suffix: str
    new_suffix: str

    @classmethod
    def between(cls, form: str, lemma: str) -> "Edit":
        """Find the edit that keeps the longest shared stretch, preferring a shared beginning."""
        form, lemma = form.lower(), lemma.lower()
        if form == lemma:
            return cls("", "", "", "")
        shared = shared_letters(form, lemma)
        i, j, size = SequenceMatcher(None, form, lemma, autojunk=False).find_longest_match()
        if shared >= 2 or size < 3:
            return cls("", "", form[shared:], lemma[shared:])
        return cls(form[:i], lemma[:j], form[i + size :], lemma[j + size :])

    def apply(self, form: str) -> str | None:
        """Give the lower-cased lemma, or None if the edit does not fit the form."""
        form = form.lower()
        end = len(form) - len(self.old_suffix)
        if end < len(self.old_prefix) or not (form.startswith(self.old_prefix) and form.endswith(self.old_suffix)):
            return None
        return self.new_prefix + form[len(self.old_prefix) : end] + self.new_suffix or None


def casing_of(form: str, lemma: str) -> int:
    """Classify how a lemma is capitalised."""
    if lemma == lemma.lower():
        return LOWER
    return AS_FORM if recase(form, lemma.lower(), AS_FORM) == lemma else CAPITALISED


def recase(form: str, lemma: str, casing: int) -> str:
    """Give a lower-cased lemma its capitals back."""
    if casing == CAPITALISED:
        return lemma[:1].upper() + lemma[1:]
    if casing == AS_FORM:
        kept = (old if old.lower() == new else new for old, new in zip(form, lemma, strict=False))
        return "".join(kept) + lemma[len(form) :]
    return lemma
