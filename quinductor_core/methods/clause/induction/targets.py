"""Describes an answer by what decides how it is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from quinductor_core.analysis.kinds import KIND
from quinductor_core.analysis.labels import STANDARD
from quinductor_core.analysis.sentence import base
from quinductor_core.methods.chains import chain_to
from quinductor_core.methods.clause.candidates.extraction import finite_verb
from quinductor_core.methods.examples import Lost
from quinductor_core.trees.tree import Tree, Word, top_word

NUMERAL, NAME = "nummod", "appos:name"

_ANSWER_RELATIONS = frozenset({"nsubj", "obj", "obl", "advcl", "ccomp"})
# The features that a question phrase depends on: when it replaces a whole phrase, and when it joins the phrase's noun.
_FEATURES = {
    "": ("Case=", "Class=", KIND),
    NUMERAL: ("Case=", "Class=", KIND, "Number="),
    NAME: ("Case=", "Gender=", "Number="),
}


class Target(NamedTuple):
    """What decides the question phrase."""

    predicate: str
    """"verb", "copular", "verbless" or "apposition"."""
    relations: tuple[str, ...]
    marker: tuple[str, str] | None
    """The relation and lemma of the answer's adposition or conjunction."""
    features: tuple[str, ...]
    part: str
    """NUMERAL or NAME, if the answer is only that part of the phrase that `relations` lead to."""

    @property
    def asked(self) -> str:
        """Whether the answer is the "subject", "part of the subject", the "predicate" or something "other"."""
        if self.relations == ("nsubj",):
            return "part of the subject" if self.part else "subject"
        return "other" if self.relations else "predicate"


def features_of(word: Word, prefixes: tuple[str, ...]) -> tuple[str, ...]:
    """Give those of a word's features that start in certain ways."""
    return tuple(sorted(feature for feature in word.features if feature.startswith(prefixes)))


def _predicate(tree: Tree) -> str:
    root = tree.root
    if root.deprel == "appos":
        return "apposition"
    if tree.children(root, "cop"):
        return "copular"
    return "verbless" if finite_verb(tree) is root and root.upos not in ("VERB", "AUX") else "verb"


def target_of(tree: Tree, answer: Sequence[Word]) -> tuple[Target, Word]:
    """Describe the constituent that an answer amounts to, and give its head. Raise Lost if there is none."""
    node = top_word(tree, answer)
    while base(node) in ("flat", "compound") and node.head and node.upos != "NUM":
        node = tree.words[node.head - 1]
    part = node.deprel if node.deprel in (NUMERAL, NAME) and node.head else ""
    if part:
        node = tree.words[node.head - 1]
    relations = tuple(step.relation for step in chain_to(tree, node))
    predicate = _predicate(tree)
    if relations:
        fits = base(node) in _ANSWER_RELATIONS and (relations[:-1] in ((), ("xcomp",)) or STANDARD in node.features)
    else:
        fits = predicate != "verb" and not part
    if not fits:
        raise Lost("the answer is not a whole part of its clause")
    features = features_of(node, _FEATURES[part])
    if not features or not features_of(node, (KIND,)):
        raise Lost("the grammar gives the answer no kind")
    markers = [(one.deprel, one.lemma.lower()) for one in tree.children(node) if one.deprel in ("case", "mark")]
    return Target(predicate, relations, next(iter(markers), None), features, part), node
