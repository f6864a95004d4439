"""A labelled sentence, and the questions about its structure that hold for any language in UD."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from quinductor_core.analysis.labels import Label, Labels
from quinductor_core.trees.marks import BRACKETS, DOUBLE_MARKS, SEPARATORS, single_quoted
from quinductor_core.trees.tree import Tree, Word

if TYPE_CHECKING:
    from quinductor_core.analysis.findings import Referent, Utterance
    from quinductor_core.analysis.terms import Terms
    from quinductor_core.analysis.vectors import WordVectors

# A longer "sentence" is a table or a list that lost its layout, and gives no question worth its cost.
MAX_SENTENCE_WORDS = 120
CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})
UNREAL_MOODS = frozenset({"Mood=Imp", "Mood=Cnd", "Mood=Sub", "Mood=Pot", "Mood=Jus", "Mood=Opt"})
NO_LABELS = frozenset[str]()


def base(word: Word) -> str:
    """Give a word's relation without its subtype."""
    return word.deprel.partition(":")[0]


class Sentence:
    """A tree with its words' labels. `in_place` tells that its questions leave the words in their order.

    The annotators that read across sentences add the rest, by word id.
    """

    reports: Mapping[int, Utterance] = MappingProxyType({})
    """The quotation or report that a word stands in."""
    referents: Mapping[int, Referent] = MappingProxyType({})
    """What a reference stands for."""
    entities: Mapping[int, str] = MappingProxyType({})
    """A key that the mentions of one thing share."""
    omissible: frozenset[int] = frozenset()
    """The dropped words that a question can do without, if it cannot name them."""
    speech_marks: frozenset[int] = frozenset()
    """The marks that open and close a quotation."""
    terms: Terms | None = None
    vectors: WordVectors | None = None

    def __init__(self, tree: Tree, labels: Labels | None = None, in_place: bool = False) -> None:
        self.tree, self.in_place = tree, in_place
        self.labels = labels or dict.fromkeys(range(1, len(tree.words) + 1), NO_LABELS)

    def relabel(self, word: Word, labels: Iterable[str]) -> None:
        """Replace a word's labels."""
        self.labels = {**self.labels, word.id: frozenset(labels)}

    def renumber(self, tree: Tree, labels: Labels) -> None:
        """Take a tree that has more words."""
        self.tree, self.labels = tree, labels
        for remembered in ("bracketed", "quoted"):
            vars(self).pop(remembered, None)

    def has(self, word: Word, label: Label) -> bool:
        """Tell whether a word has a label."""
        return label in self.labels[word.id]

    def dependents(self, word: Word, *relations: str) -> list[Word]:
        """Give the dependents with any of some relations, whatever their subtypes."""
        found = []
        for child in self.tree.children(word):
            if (base(child) if ":" in child.deprel else child.deprel) in relations:
                found.append(child)
        return found

    def marked(self, word: Word, label: Label) -> bool:
        """Tell whether one of a word's dependents has a label."""
        return label in self.labels_of(self.tree.children(word))

    def labels_of(self, words: Iterable[Word]) -> set[str]:
        """Give the labels that any of some words has."""
        found: set[str] = set()
        for word in words:
            found |= self.labels[word.id]
        return found

    def is_outer_mark(self, word: Word, head: Word) -> bool:
        """Tell whether a word is a mark of the quotation that the clause at `head` stands in."""
        return word.id in self.speech_marks and head.id in self.quoted

    def is_predicate(self, word: Word) -> bool:
        """Tell whether a word heads a clause."""
        return word.upos in ("VERB", "AUX") or bool(self.dependents(word, "cop", "nsubj", "aux"))

    def is_set_off(self, word: Word) -> bool:
        """Tell whether a comma, a dash or the like stands between a word's phrase and its head."""
        own = [member.id for member in self.tree.subtree(word) if member.upos != "PUNCT"] or [word.id]
        place, step = (own[0] - 1, -1) if word.id > word.head else (own[-1] + 1, 1)
        while 0 < place <= len(self.tree.words) and (mark := self.tree.words[place - 1]).upos == "PUNCT":
            if mark.form in SEPARATORS or (mark.form == "-" and self.tree.words[place - 2].end < mark.start):
                return True
            place += step
        return False

    @cached_property
    def bracketed(self) -> frozenset[int]:
        """The ids of the words in brackets, and of the brackets."""
        inside, closers = set(), []
        for word in self.tree.words:
            if word.form in BRACKETS:
                closers.append(BRACKETS[word.form])
            if closers:
                inside.add(word.id)
                if word.form.endswith(closers[-1]):
                    closers.pop()
        return frozenset(inside)

    @cached_property
    def quoted(self) -> frozenset[int]:
        """The ids of the words in quotation marks. With an odd number of double marks, none can be trusted."""
        marks = [word.id for word in self.tree.words if word.form in DOUBLE_MARKS]
        if len(marks) % 2:
            return frozenset(self.labels)
        spans = list(single_quoted(self.tree.text))
        start = self.tree.start
        singly = (word.id for first, last in spans for word in self.tree.words if first < word.end - start <= last)
        doubly = (id_ for first, last in zip(marks[::2], marks[1::2], strict=True) for id_ in range(first, last + 1))
        return frozenset([*singly, *doubly])


def entity_of(sentence: Sentence, word: Word) -> str:
    """Give the key of what a word mentions, or "" if that is not known."""
    referent = sentence.referents.get(word.id)
    return referent.entity if referent else sentence.entities.get(word.id, "")
