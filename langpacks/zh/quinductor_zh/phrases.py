"""Builds a noun phrase from a run of words. A term's words and a list's members are one whole, which a gap hides."""

from collections.abc import Sequence
from itertools import pairwise

from quinductor_zh import lexicon
from quinductor_zh.nodes import NOUNS, Node

_ATTRIBUTIVE = ("的", "之")


def is_noun(node: Node) -> bool:
    """Tell whether a word can be a part of a term."""
    return node.tag in NOUNS and node.lemma not in lexicon.ENDINGS and node.lemma not in lexicon.QUANTIFIERS


def is_time(node: Node) -> bool:
    """Tell whether a word names a time."""
    return node.lemma in lexicon.TIMES or node.features.get("Guess") == "Time"


def _is_classifier(node: Node, before: Node) -> bool:
    return before.tag == "NUM" and is_noun(node) and (len(node.lemma) == 1 or node.parsed == "clf")


def _is_introduced(name: Node) -> bool:
    """Tell whether a noun before a name only introduces it, as in "the doctor Harvey"."""
    return name.tag == "PROPN" and (name.features.get("Guess") == "Person" or name.lemma[0] == "《")


def _in_one_term(nodes: Sequence[Node], at: int) -> bool:
    """Tell whether the word at a place goes on from the one before it."""
    left, right = nodes[at - 1], nodes[at]
    if left.lemma in lexicon.LIST_JOINERS or right.lemma in lexicon.LIST_JOINERS:
        joiner = at - (left.lemma in lexicon.LIST_JOINERS)
        return 0 < joiner < len(nodes) - 1 and all(
            one.tag in (*NOUNS, "ADJ", "VERB") for one in nodes[joiner - 1 : joiner + 2 : 2]
        )
    if left.tag == "NUM":
        return right.lemma in lexicon.DATE_PARTS
    if left.lemma in lexicon.DATE_PARTS or left.lemma in ("公元", "公元前"):
        return is_time(right) or right.tag == "NUM"
    if at > 1 and _is_classifier(left, nodes[at - 2]):
        return False
    describes = left.tag == "ADJ" and left.lemma not in lexicon.QUANTIFIERS
    return (
        is_noun(right)
        and (describes or is_noun(left))
        and not _is_introduced(right)
        and left.lemma not in lexicon.TIMES
    )


def _term(run: Sequence[Node]) -> Node:
    head, numbers = run[-1], [one for one in run if one.tag == "NUM"]
    for node in run[:-1]:
        node.attach(head, "nummod" if numbers == [node] and node is run[-2] else "compound")
        if node.lemma in lexicon.LIST_JOINERS:
            node.tag = "CCONJ"
            head.features |= {"Listed": "Yes", "Number": "Plur"}
    if run[1:] and head.tag not in (*NOUNS, "NUM"):
        head.tag = "NOUN" if any(one.tag in NOUNS for one in run) else head.tag
    return head


def _terms(nodes: Sequence[Node]) -> list[Node]:
    """Give the head of each term, and the other words. A number with its classifier or unit counts as a term."""
    cuts = [0, *(at for at in range(1, len(nodes)) if not _in_one_term(nodes, at)), len(nodes)]
    heads = [_term(nodes[start:end]) for start, end in pairwise(cuts)]
    for at, (number, unit) in enumerate(pairwise(heads)):
        if number.tag == "NUM" and is_noun(unit):
            counts = _is_classifier(unit, number) and any(map(is_noun, heads[at + 2 :]))
            if counts:
                unit.attach(number, "clf")
            else:
                number.attach(unit, "nummod")
    return [one for one in heads if one.head is None]


def phrase(nodes: Sequence[Node]) -> Node:
    """Link some words, and give their head, which is the last term."""
    parts = _terms(nodes)
    nouns = [one for one in parts if is_noun(one) or one.tag in ("NUM", "PRON")]
    head = (nouns or [one for one in parts if one.tag != "PUNCT"] or parts)[-1]
    verb = None
    for before, node, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if node is head:
            continue
        if "、" in (before and before.lemma, after and after.lemma):
            node.features["Member"] = head.features["Member"] = "Yes"
        if node.lemma in _ATTRIBUTIVE:
            node.attach(before if before and before is not head else head, "mark")
            verb = None
        elif node.start > head.start:
            node.attach(head, "case:loc" if node.lemma in lexicon.ENDINGS else "dep")
            node.tag = "ADP" if node.lemma in lexicon.ENDINGS else node.tag
        elif node.lemma in lexicon.QUANTIFIERS or node.tag == "DET" or (node.tag == "NUM" and node.lemma == "一"):
            for one in (node, *(one for one in nodes if one.head is node and one.relation == "clf")):
                one.attach(head, "det")
                one.tag = "DET"
        elif node.tag == "NUM":
            node.attach(head, "nummod")
        elif node.tag in ("VERB", "ADJ"):
            node.attach(head, "acl")
            verb = node if node.tag == "VERB" else verb
        elif node in nouns:
            node.attach(verb or head, "obj" if verb else "nmod")
        else:
            node.attach(head, "advmod")
            node.tag = "ADP" if node.lemma in lexicon.ENDINGS else node.tag
    return head
