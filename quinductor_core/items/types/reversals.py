"""Turns a claim round by one word: a verb, an adverb or a preposition for its opposite, or a denial taken away."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import TIMES, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import base
from quinductor_core.items.draft import text_of
from quinductor_core.items.types.statement import Statement
from quinductor_core.trees.marks import APOSTROPHES
from quinductor_core.trees.tree import Word, ancestors

STEM = "-"
_TURNED = ("VERB", "AUX", "ADV", "ADP", "ADJ", "SCONJ", "PART")
_CLAUSES = ("acl", "advcl", "ccomp", "csubj", "conj", "appos", "nsubj", "flat", "compound")
_VOWELS = frozenset("aeiouéèêh")


class Reversal(NamedTuple):
    """Some words of a claim, and what takes their place."""

    phrase: Stretch
    text: str
    denied: bool


@cache
def _table(listed: str) -> dict[str, str]:
    """Read "rose/fell, is not>is". A slash goes both ways, and an arrow one way."""
    table: dict[str, str] = {}
    for pair in listed.split(","):
        first, both_ways, second = (part.strip() for part in pair.partition("/" if "/" in pair else ">"))
        table |= {first: second} | ({second: first} if both_ways == "/" else {})
    return table


def _opposite(text: str, table: dict[str, str]) -> str | None:
    """Give a listed form's opposite, or else that of its stem with the same ending."""
    stems = (end for end in range(len(text), 1, -1) if text[:end] + STEM in table and " " not in text[end:])
    if text in table or (end := next(stems, None)) is None:
        return table.get(text)
    return table[text[:end] + STEM].removesuffix(STEM) + text[end:]


def _is_asserted(statement: Statement, word: Word) -> bool:
    """Tell whether a word is part of what the main clause asserts, and not of what it takes for granted."""
    path = [word, *ancestors(statement.sentence.tree, word)]
    if statement.head not in path or statement.sentence.has(word, Label.FIXED):
        return False
    path = path[: path.index(statement.head)]
    inside = path[:1] if base(word) == "mark" and len(path) == 2 else path
    return len(path) <= 3 and not any(base(one) in _CLAUSES for one in inside)


def _is_bare_denial(statement: Statement, own: tuple[Word, ...]) -> bool:
    """Tell whether no other word leans on a denial, as "any", "yet", "but" and "until" do."""
    sentence = statement.sentence
    for word in (word for word in statement.words if word not in own and not is_implied(word)):
        definite = word.upos in ("DET", "PRON") and word.features & {"PronType=Art", "PronType=Prs"}
        if word.upos in ("ADV", "CCONJ", "SCONJ", "PUNCT", "DET", "PRON") and not definite:
            return False
    timed = any(kind_of(sentence.labels, one) in TIMES for one in sentence.dependents(statement.head, "obl"))
    return sentence.marked(statement.head, Label.NEGATION) and not timed


def _fits(before: Word | None, old: str, new: str) -> bool:
    """Tell whether the word before can stay as it is, as "a" and "que" cannot before a vowel."""
    if before is None or not new or (old[0] in _VOWELS) == (new[0] in _VOWELS):
        return True
    return before.form[-1:] not in APOSTROPHES and not (before.upos in ("DET", "PRON", "ADP") and len(before.form) < 3)


def reversals_of(statement: Statement, listed: str) -> Iterator[Reversal]:
    """Give the places where a claim has one of a pack's listed forms, of one word or two."""
    sentence, table = statement.sentence, _table(listed)
    words = [word for word in statement.words if not is_implied(word)]
    denials = [word for word in words if sentence.has(word, Label.NEGATION)]
    for place, word in enumerate(words):
        if word.upos not in _TURNED or not _is_asserted(statement, word) or sentence.dependents(word, "conj"):
            continue
        for own in dict.fromkeys([tuple(words[place : place + 2]), (word,)]):
            phrase = Stretch(sentence, word, own)
            old = text_of(phrase).lower()
            if (new := _opposite(old, table)) is None or any(one not in own for one in denials):
                continue
            both_said = not denials and new in sentence.tree.text.lower()
            fits = _fits(words[place - 1] if place else None, old, new)
            if fits and not both_said and (not denials or _is_bare_denial(statement, own)):
                yield Reversal(phrase, new, bool(denials))
            break
