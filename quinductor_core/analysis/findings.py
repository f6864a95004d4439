"""What the annotators that read across sentences find."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from quinductor_core.trees.tree import Word

if TYPE_CHECKING:
    from quinductor_core.analysis.sentence import Sentence

WHOLE_LIST = "+"
"""Ends the key of an entity that is a phrase and all that are joined to it."""


class Stretch(NamedTuple):
    """Some words of a sentence that follow one another, and the one that heads them."""

    sentence: Sentence
    head: Word
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Referent:
    """What a reference stands for.

    `sort` is "pronoun", "possessive", "dropped", "description", "narrator", "reason" or "event". `name` is what a
    question says in its place, or "" if no name fits there, and `again` what it says a second time. `mention` is what
    an answer becomes, if it `fits` the reference's place.
    The name also replaces the words in `covers`. With `leaves`, that word stays in the reference's
    place, and the name follows the noun.
    """

    sort: str
    entity: str
    name: str
    mention: Stretch | None
    confidence: float
    again: str = ""
    covers: frozenset[int] = frozenset()
    leaves: str | None = None
    fits: bool = True


@dataclass(eq=False, slots=True)
class Utterance:
    """Words that the text gives as somebody's. `speaker` is the subject of the verb that says so, if one is found.

    `question` has the words that name the speaker, around `{question}` or else to follow the subject.
    Without it, nothing in the report is asked about.
    """

    quoted: bool
    speaker: tuple[Sentence, Word] | None = None
    confidence: float = 0
    entity: str = ""
    question: str = ""
