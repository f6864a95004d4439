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
from quinductor_core.methods.clause.induction.targets import NAME, NUMERAL, Target, features_of, target_of
from quinductor_core.methods.examples import Lost
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import AFTER, BEFORE, Constant, Expression, Negative, Node, Subtree, Zone
from quinductor_core.templates.scanner import Chain, Step
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree, Word, ancestors, top_word

ENDING = "question"
"""The inflection that a question's last word takes, unless its question phrase calls for another."""

Options = TypeVar("Options")

MAX_PHRASE_WORDS = 7
_COMPLEMENT = "xcomp"
_BESIDE_A_PREDICATE = ("nsubj", "cop", "aux", "advmod", "obl", "advcl")
# In place of a predicate's marker: on which side of it the copula stands.
COPULA_FIRST, COPULA_LAST = ("cop", ""), ("cop:last", "")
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


def _marked_target(tree: Tree, answer: Sequence[Word], question: Sequence[Word]) -> tuple[Target, Word]:
    """Describe an answer by its adposition, as where questions move. Give the top of what the question leaves out."""
    target, node = target_of(tree, answer)
    if not (target.relations or tree.children(node, "nsubj")) or target.part == NAME:
        raise Lost("the answer is not a whole part of its clause")
    target = target._replace(predicate="in place", relations=target.relations[-1:])
    if not target.relations:
        if target.marker:
            raise Lost("the answer is not a whole part of its clause")
        sides = (COPULA_FIRST if one.id < node.id else COPULA_LAST for one in tree.children(node, "cop"))
        return target._replace(marker=next(sides, None)), node
    numerals = tree.children(node, NUMERAL)
    if len(numerals) == 1 and node.form.lower() in (word.form.lower() for word in question):
        kind = features_of(node, (KIND,))
        return target._replace(marker=None, features=kind, part=NUMERAL), numerals[0]
    return target._replace(part=""), node


def _between(question: Sequence[Word], tree: Tree, node: Word, interrogative: int) -> list[Word]:
    """Give the words around the interrogative that stand for a phrase: up to those on either side of it."""
    own = [node] if node is tree.root else tree.subtree(node)
    own += [one for top in tree.children(node) if top.deprel not in _BESIDE_A_PREDICATE for one in tree.subtree(top)]
    outside = {word.form.lower() for word in tree.words if word not in own}
    first = last = interrogative
    while first and question[first - 1].form.lower() not in outside:
        first -= 1
    while last + 1 < len(question) and question[last + 1].form.lower() not in outside:
        last += 1
    return list(question[first : last + 1])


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


def align_in_place(
    clause: Clause, question: Sequence[Word], interrogative: int, answer: Sequence[Word], by_marker: bool = False
) -> Lesson:
    """Find what stands in the question for the answer and its particles, or raise Lost.

    `by_marker` is for a grammar that gives answers no case of its own.
    """
    tree = clause.tree
    if by_marker:
        target, node = _marked_target(tree, answer, question)
        words = _between(question, tree, node, interrogative)
    else:
        target, node = _target(tree, answer)
        following = tree.words[tree.subtree(node)[-1].id :]
        words = _phrase(question, interrogative, [one for one in following if one.upos != "PUNCT" and one.form])
    if len(words) > MAX_PHRASE_WORDS:
        raise Lost("the question phrase is long")
    gaps = ["", *(" " * (left.end < right.start) for left, right in pairwise(words))]
    text = "".join(gap + word.form for gap, word in zip(gaps, words, strict=True))
    # Even such a language may put "why" first.
    fronted = by_marker and words[0] is question[0] and not target.part and tree.subtree(node)[0].id > 1
    asking = Asking(tuple(unicodedata.normalize("NFC", text).lower().split()), False, fronted)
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
    if target.part:
        return Template((Zone(BEFORE), *phrase, Zone(AFTER)), (Subtree((*_chain(target), Step(NUMERAL, 5))),))
    if not target.relations and grammar.few_examples:
        copula: list[Expression] = [Node((Step("cop", 2),))] if target.marker else []
        order = [*copula, *phrase] if target.marker == COPULA_FIRST else [*phrase, *copula]
        return Template((Zone("front"), Subtree((Step("nsubj", 1),)), *order), (Zone("middle"), Node(()), Zone("back")))
    if not target.relations:
        return Template((Zone("front"), Subtree((Step("nsubj", 1),)), *phrase), (Zone("middle"), Node(())))
    agreement = grammar.agreement(asking.phrase) if target.asked == "subject" else ""
    ending = agreement or ENDING * (ENDING in grammar.inflections)
    answer = Subtree(_chain(target), () if grammar.few_examples else _MARKERS)
    before: list[Expression] = [*phrase, Zone(BEFORE)] if asking.fronted else [Zone(BEFORE), *phrase]
    return Template((*before, Zone(AFTER, ending)), (answer,))


def conditions_in_place(target: Target, markers: tuple[str, ...], by_marker: bool) -> Iterator[Condition]:
    """Give the template's guard. `markers` are the lemmas of the adpositions or conjunctions that it is for."""
    chain = _chain(target)
    yield Condition(chain, "has", "morph", target.features)
    if not target.relations:
        yield Condition((Step("nsubj"),), "not_exists", count=2)
    if not by_marker:
        return
    if target.part:
        yield Condition((*chain, Step(NUMERAL)), "not_exists", count=2)
    elif not target.relations:
        yield Condition((Step("cop"),), "exists" if target.marker else "not_exists")
        yield from (
            Condition((Step(relation),), "not_exists") for relation in ("case", "aux", "obj", "obl", "advcl", "advmod")
        )
    elif target.marker:
        yield Condition((*chain, Step(target.marker[0])), "is", "lemma", markers)
    else:
        yield from (Condition((*chain, Step(relation)), "not_exists") for relation in ("case", "mark"))
