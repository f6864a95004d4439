"""Lessons and templates for a grammar whose question phrase stands in the answer's place."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.kinds import KIND
from quinductor_core.analysis.sentence import base
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.induction.alignment import Asking, ClauseShape, Lesson
from quinductor_core.methods.clause.induction.targets import Target, features_of
from quinductor_core.methods.examples import Lost
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import AFTER, BEFORE, Constant, Negative, Node, Subtree, Zone
from quinductor_core.templates.scanner import Chain, Step
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree, Word, ancestors, top_word

ENDING = "question"
"""The inflection that a question's last word takes, unless its question phrase calls for another."""

Options = TypeVar("Options")

MAX_PHRASE_WORDS = 7
_COMPLEMENT = "xcomp"
_MARKERS = tuple(Negative((Step("case", number),)) for number in (6, 7, 8))


def _target(tree: Tree, answer: Sequence[Word]) -> tuple[Target, Word]:
    node = top_word(tree, answer)
    while base(node) in ("flat", "compound", "nummod") and node.head:
        node = tree.words[node.head - 1]
    features = features_of(node, ("Case=", "Class=", KIND))
    above = [word.deprel for word in ancestors(tree, node)][:-1]
    if above not in ([], [_COMPLEMENT]) or (node is tree.root and not tree.children(node, "nsubj")):
        raise Lost("the answer is not a whole part of its clause")
    if not all(features_of(node, (name,)) for name in ("Case=", KIND)):
        raise Lost("the grammar gives the answer no kind or no case")
    return Target("in place", () if node is tree.root else (node.deprel,), None, features, ""), node


def _initial(word: Word) -> str:
    return unicodedata.normalize("NFD", word.form)[:2]


def _phrase(question: Sequence[Word], interrogative: int, following: Sequence[Word]) -> list[Word]:
    """Give the words from the interrogative up to where the clause goes on; with nothing to follow, all of them."""
    if not following:
        return list(question[interrogative:])
    end = interrogative + 1
    while end < len(question) and question[end].form != following[0].form:
        end += 1
    # The word that follows may be the predicate, whose ending has changed.
    if end == len(question) and len(following) == 1 and _initial(question[-1]) == _initial(following[0]):
        end -= 1
    if not interrogative < end < len(question):
        raise Lost("the question rewords its clause")
    return list(question[interrogative:end])


def align_in_place(clause: Clause, question: Sequence[Word], interrogative: int, answer: Sequence[Word]) -> Lesson:
    """Find what stands in the question for the answer and its particles, or raise Lost."""
    tree = clause.tree
    target, node = _target(tree, answer)
    last = tree.subtree(node)[-1].id
    words = _phrase(question, interrogative, [one for one in tree.words[last:] if one.upos != "PUNCT" and one.form])
    if len(words) > MAX_PHRASE_WORDS:
        raise Lost("the question phrase is long")
    gaps = ["", *(" " * (left.end < right.start) for left, right in pairwise(words))]
    text = "".join(gap + word.form for gap, word in zip(gaps, words, strict=True))
    asking = Asking(tuple(unicodedata.normalize("NFC", text).lower().split()), False)
    return Lesson(ClauseShape(target.asked, target.predicate, "", True, (), ()), (), {}, False, target, asking)


def _chain(target: Target) -> Chain:
    return tuple(Step(relation, number) for number, relation in enumerate(target.relations, 1))


def with_complements(askings: dict[Target, Options]) -> dict[Target, Options]:
    """Let each asking serve below an open complement too: in place, it reads the same there."""
    deeper = [target for target in askings if target.asked == "other"]
    return askings | {one._replace(relations=(_COMPLEMENT, *one.relations)): askings[one] for one in deeper}


def template_in_place(target: Target, asking: Asking, grammar: Grammar) -> Template:
    """Write the template. A predicate's question phrase brings its own ending."""
    phrase = tuple(map(Constant, asking.phrase))
    if not target.relations:
        return Template((Zone("front"), Subtree((Step("nsubj", 1),)), *phrase), (Zone("middle"), Node(())))
    agreement = grammar.agreement(asking.phrase) if target.asked == "subject" else ""
    ending = agreement or ENDING * (ENDING in grammar.inflections)
    return Template((Zone(BEFORE), *phrase, Zone(AFTER, ending)), (Subtree(_chain(target), _MARKERS),))


def conditions_in_place(target: Target) -> Iterator[Condition]:
    """Give the template's guard."""
    yield Condition(_chain(target), "has", "morph", target.features)
    if not target.relations:
        yield Condition((Step("nsubj"),), "not_exists", count=2)
