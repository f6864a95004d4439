"""The phrases that refer to something, and the words of each that make its short name."""

from __future__ import annotations

from dataclasses import dataclass, field

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.grammar_file import ReferenceRule
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.trees.marks import DOUBLE_MARKS
from quinductor_core.trees.tree import Word

NOUNS = ("NOUN", "PROPN")
MAX_NAME_WORDS = 7
_PARTS_OF_A_NAME = ("flat", "fixed", "compound")
_CLOSE = (*_PARTS_OF_A_NAME, "det", "nummod", "clf", "goeswith")


@dataclass(eq=False, slots=True)
class Mention:
    """A noun phrase or a reference, known by its head. `links` has the chance of each antecedent."""

    sentence: Sentence
    place: int
    head: Word
    rule: ReferenceRule | None
    links: list[tuple[Mention, float]] = field(default_factory=list)
    listed: bool = field(init=False)
    """Whether other phrases are joined to it."""
    is_name: bool = field(init=False)
    """Whether it is a proper name, perhaps after a title."""
    _phrases: dict[bool, Stretch | None] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        sentence, head = self.sentence, self.head
        parts = head, *sentence.dependents(head, "flat"), *sentence.tree.children(head, "appos:name")
        self.is_name = "PROPN" in [word.upos for word in parts]
        self.listed = any(one.upos in NOUNS for one in sentence.dependents(head, "conj"))

    @property
    def is_noun(self) -> bool:
        """Whether a noun or a name heads it."""
        return self.head.upos in NOUNS and not (self.rule and self.rule.to != "description")

    @property
    def is_pronoun(self) -> bool:
        """Whether it is a third-person pronoun, which may be possessive or dropped."""
        return self.rule is not None and self.rule.to == "mention"

    @property
    def shown_by(self) -> Word:
        """The word that shows it in the text: for a dropped subject, the verb."""
        return self.sentence.tree.words[self.head.head - 1] if is_implied(self.head) else self.head

    def phrase(self, whole_list: bool = False) -> Stretch | None:
        """Give its short name: without prepositions, clauses or asides, and without modifiers if they make it long."""
        if whole_list not in self._phrases:
            self._phrases[whole_list] = self._phrase(whole_list)
        return self._phrases[whole_list]

    def _phrase(self, whole_list: bool) -> Stretch | None:
        sentence, head = self.sentence, self.head
        close = [one for one in sentence.tree.children(head) if base(one) in _CLOSE or one.deprel == "appos:name"]
        close += [one for one in sentence.dependents(head, "conj") if whole_list]
        loose = [one for one in sentence.dependents(head, "amod", "nmod") if _describes(sentence, one)]
        needed = [one for one in loose if one.id < head.id or head.upos == "PROPN" or sentence.has(head, Label.LIGHT)]
        for parts in (close + loose, close + needed):
            ids = {head.id, *(word.id for one in parts for word in sentence.tree.subtree(one))}
            words = sentence.tree.words[min(ids) - 1 : max(ids)]
            whole = all(word.id in ids or word.upos == "PUNCT" for word in words)
            if sum(word.form in DOUBLE_MARKS for word in words) % 2:
                words = sentence.tree.words[min(ids) - 1 : max(ids) + 1]
            ends = all(word.upos != "PUNCT" or word.form in DOUBLE_MARKS for word in (words[0], words[-1]))
            if (
                whole
                and ends
                and len(words) <= MAX_NAME_WORDS
                and not sum(one.form in DOUBLE_MARKS for one in words) % 2
            ):
                return Stretch(sentence, head, words)
        return None


def _describes(sentence: Sentence, word: Word) -> bool:
    if sentence.is_set_off(word) or word.id in sentence.bracketed:
        return False
    return not any(sentence.is_predicate(one) and one.upos != "ADJ" for one in sentence.tree.subtree(word)[1:])


class Mentions(Annotator):
    """Lists the document's mentions under `mentions`, in order."""

    needs = ("labels", "links")
    adds = ("mentions",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Take every noun that is no part of a name, and every word that the grammar calls a reference."""
        if not (document.understood and document.grammar):
            return
        found = document.annotations["mentions"] = []
        for place, sentence in enumerate(document.sentences):
            own = []
            for word in sentence.tree.words:
                rule = document.grammar.reference_rule(sentence.tree, word)
                if rule or (word.upos in NOUNS and base(word) not in ("flat", "fixed")):
                    own.append(Mention(sentence, place, word, rule))
            found += sorted(own, key=lambda one: one.shown_by.id)
