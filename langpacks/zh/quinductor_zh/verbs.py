"""Finds a clause's main verb, among words of which many could be a verb, a noun or a preposition."""

from collections.abc import Sequence

from quinductor_zh import lexicon
from quinductor_zh.nodes import Node
from quinductor_zh.phrases import is_noun
from quinductor_zh.segmenter import is_listed_verb

_ATTRIBUTES = ("acl", "amod", "nmod", "compound")
_ARGUMENTS = ("nsubj", "obj", "obl", "nmod", "compound")
_HELPERS = lexicon.PREPOSITIONS | {"没有"}
# How far up the parser's tree an attribute is looked for.
HIGHEST = 8


def is_attribute(nodes: Sequence[Node], at: int) -> bool:
    """Tell whether a word stands in a phrase with 的 that describes a noun."""
    marks = [one for one in nodes[at + 1 : -1] if one.lemma == "的"]
    node: Node | None = nodes[at]
    if marks and marks[0] is nodes[at + 1]:
        return True
    for _ in range(HIGHEST):
        if not marks or node is None or node not in nodes:
            break
        if node.parsed.startswith(_ATTRIBUTES) and ":unmarked" not in node.parsed and node.start < marks[-1].start:
            return True
        node = node.above
    return False


def _serves_as_a_noun(verb: Node, before: str, after: str, verbs: Sequence[int]) -> bool:
    lone = not after and not verbs
    listed = "、" in (before, after) and bool(verbs)
    return len(verb.lemma) > 1 and (before == "的" or listed or (verb.parsed in _ARGUMENTS and not lone))


def _is_what_it_is_for(before: Sequence[Node], last: Node) -> bool:
    """Tell whether a last word is the verb in "use the sun to navigate" or "go to the pool to practise"."""
    serial = any(one.lemma in lexicon.SERIAL for one in before[:-1]) and is_noun(before[-1])
    return serial and len(before[-1].lemma) > 1 and is_listed_verb(last.lemma)


def _is_shown_to_be_a_verb(nodes: Sequence[Node], at: int, before: str, after: str) -> bool:
    """Tell whether a word is a predicate by its spelling or its neighbours, whatever its tag."""
    node = nodes[at]
    if node.lemma == "是" or (not after and node.lemma in lexicon.MAKING and any(one.lemma == "由" for one in nodes)):
        return True
    listed = node.lemma in lexicon.MAIN_VERBS and "的" not in (before, after)
    aspect = after in lexicon.ASPECTS and node.tag != "PUNCT" and node.lemma not in lexicon.ASPECTS
    modified = at > 0 and nodes[at - 1].tag in ("ADV", "AUX") and before not in lexicon.ASPECTS | {"是", "为", "约"}
    last = not after and node.tag == "NOUN" and (modified or _is_what_it_is_for(nodes[:at], node))
    return (listed or aspect or last) and not is_attribute(nodes, at)


def _verbs(nodes: Sequence[Node]) -> list[int]:
    """Give the places of the words that could be a predicate. A verb that serves as a noun is retagged."""
    found = []
    lemmas = ["", *(one.lemma for one in nodes), ""]
    for at, node in enumerate(nodes):
        before, after = lemmas[at], lemmas[at + 2]
        if not after and node.tag == "ADV" and node.lemma[1:] and node.lemma[0] in "太很更较最":
            node.tag = "ADJ"
        quality = node.tag == "ADJ" and after in ("", "得") and before != "的"
        if _is_shown_to_be_a_verb(nodes, at, before, after):
            found.append(at)
        elif node.lemma in lexicon.ASPECTS or (node.lemma in lexicon.BEFORE_A_VERB and node.lemma != "没有"):
            continue
        elif node.tag == "VERB" and _serves_as_a_noun(node, before, after, found):
            node.tag, node.features["Verbal"] = "NOUN", "Yes"
        elif (node.tag == "VERB" or node.parsed == "cop" or quality) and not is_attribute(nodes, at):
            found.append(at)
    return found


def main_verb(nodes: Sequence[Node]) -> int | None:
    """Give the place of the predicate, if there is one."""
    verbs, governing = _verbs(nodes), lexicon.TAKING_A_CLAUSE | lexicon.MAIN_VERBS
    # A verb before "after" or "when" only tells the time.
    timed = max((at for at in range(max(verbs, default=0)) if nodes[at].lemma in lexicon.TIME_ENDINGS), default=0)
    if timed and not any(nodes[at].lemma in governing for at in verbs if at < timed):
        verbs = [at for at in verbs if at > timed or nodes[timed - 1].tag not in ("VERB", "PART", "SCONJ")]
    full = [at for at in verbs if nodes[at].lemma not in _HELPERS and nodes[at].parsed != "csubj"]
    if not full:
        return next(iter(verbs), None)
    first = full[0]
    if nodes[first].lemma in governing | lexicon.EXISTING or any(one.lemma in lexicon.MODALS for one in nodes[:first]):
        return first
    # In "to exercise often can strengthen the heart", the first verb belongs to the subject.
    later = (at for at in full if nodes[at].lemma == "是" or (at and nodes[at - 1].lemma in lexicon.ABILITY))
    return next(later, first)
