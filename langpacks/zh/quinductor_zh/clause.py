"""Builds one clause from the words between two commas: subject, adverbials, verb, object, in that order."""

from collections.abc import Sequence
from dataclasses import dataclass

from quinductor_zh import lexicon
from quinductor_zh.nodes import NOUNS, Node
from quinductor_zh.phrases import is_noun, is_time, phrase

_ATTRIBUTES = ("acl", "amod", "nmod", "compound")
_ARGUMENTS = ("nsubj", "obj", "obl", "nmod", "compound")
_PARTICLES = frozenset("了的呢吧啊呀啦吗")
_ENDINGS = lexicon.LOCALISERS | lexicon.TIME_ENDINGS
_SMALL = lexicon.MODALS | lexicon.ADVERBS | lexicon.NEGATIONS | lexicon.RESULT
_TAKES_A_CLAUSE = lexicon.REPORTING | lexicon.CAUSING
DEEPEST = 8


@dataclass(slots=True)
class Clause:
    """A clause's head, which is a verb or an adjective, and its subject."""

    head: Node
    subject: Node | None


def _is_attribute(nodes: Sequence[Node], at: int, end: int | None = None) -> bool:
    """Tell whether a word stands in a phrase with 的 that describes a noun before `end`."""
    marks = [one for one in nodes[at + 1 : (end or len(nodes)) - 1] if one.lemma == "的"]
    node: Node | None = nodes[at]
    if marks and marks[0] is nodes[at + 1]:
        return True
    for _ in range(DEEPEST):
        if not marks or node is None or node not in nodes:
            break
        if node.parsed.startswith(_ATTRIBUTES) and ":unmarked" not in node.parsed and node.start < marks[-1].start:
            return True
        node = node.above
    return False


def _verbs(nodes: Sequence[Node]) -> list[int]:
    """Give the places of the words that could be a predicate. A verb that serves as a noun is retagged."""
    found = []
    for at, node in enumerate(nodes):
        before = nodes[at - 1].lemma if at else ""
        after = nodes[at + 1].lemma if at + 1 < len(nodes) else ""
        marked = after in lexicon.ASPECTS or (before in _SMALL and node.lemma not in _SMALL and node.tag in NOUNS and not after)
        sure = node.lemma == "是" or (node.lemma in lexicon.MAIN_VERBS and "的" not in (before, after) and not _is_attribute(nodes, at))
        if sure or (marked and node.tag != "PUNCT" and node.lemma not in lexicon.ASPECTS and not _is_attribute(nodes, at)):
            found.append(at)
        elif node.lemma in _SMALL - {"没有"} or node.lemma in lexicon.ASPECTS:
            continue
        elif node.tag == "VERB" and len(node.lemma) > 1 and (before == "的" or (node.parsed in _ARGUMENTS and at - 1 not in found)):
            node.tag = "NOUN"
        elif node.tag == "VERB" or node.parsed == "cop" or (node.tag == "ADJ" and after in ("", "得") and before != "的"):
            found += [at] * (not _is_attribute(nodes, at))
    return found


def _main_verb(nodes: Sequence[Node]) -> int | None:
    verbs = _verbs(nodes)
    full = [at for at in verbs if nodes[at].lemma not in lexicon.PREPOSITIONS | {"没有"} and nodes[at].parsed != "csubj"]
    if not full:
        return next(iter(verbs), None)
    first = full[0]
    if nodes[first].lemma in _TAKES_A_CLAUSE | lexicon.MAIN_VERBS | lexicon.EXISTING or any(one.lemma in lexicon.MODALS for one in nodes[:first]):
        return first
    # In "regular exercise can strengthen the heart", the first verb belongs to the subject.
    return next((at for at in full if nodes[at].lemma == "是" or nodes[at - 1].lemma in ("可以", "能", "能够", "会") and at), first)


def _opens_an_adverbial(nodes: Sequence[Node], at: int) -> bool:
    node = nodes[at]
    if node.lemma in lexicon.LIST_JOINERS and node.tag == "CCONJ" and at:
        return False
    if node.lemma in _ENDINGS or (at and nodes[at - 1].lemma == "的" and node.tag in (*NOUNS, "ADJ")):
        return False
    manner = at + 1 < len(nodes) and nodes[at + 1].lemma == "地"
    small = node.lemma in _SMALL or node.lemma in lexicon.PREPOSITIONS or node.tag in ("ADV", "AUX", "ADP", "SCONJ")
    counted = at and nodes[at - 1].tag == "NUM" and len(node.lemma) == 1
    return (manner or small or node.lemma in lexicon.TIMES) and not counted and not _is_attribute(nodes, at)


def _runs(nodes: Sequence[Node]) -> list[list[Node]]:
    """Cut what stands before a verb into adverbs, phrases with a preposition, times and other phrases."""
    runs: list[list[Node]] = []
    closed = True
    for at, node in enumerate(nodes):
        opens = _opens_an_adverbial(nodes, at)
        if closed or opens:
            runs.append([])
        runs[-1].append(node)
        following = nodes[at + 1] if at + 1 < len(nodes) else None
        ends = node.lemma in _ENDINGS - {"等"} or (is_time(node) and node.tag != "NUM" and not (following and (is_time(following) or following.tag == "NUM" or following.lemma in _ENDINGS)))
        adverb = opens and (node.lemma not in lexicon.PREPOSITIONS or node.lemma == "将" and node.tag != "ADP")
        closed = adverb or (ends and not (following and following.lemma == "的") and not _is_attribute(nodes, at))
    return runs


def _argument(nodes: Sequence[Node], verb: Node, relation: str) -> Node:
    """Link a noun phrase to its verb. In "A, B and C three sorts", the list and its count are linked apart."""
    count = next((at for at in range(len(nodes) - 2, max(2, len(nodes) - 5), -1) if nodes[at].tag == "NUM"), 0)
    counted = count and nodes[count].lemma[0] in "两三四五六七八九" and nodes[count - 1].tag in (*NOUNS, "VERB")
    if counted and any(one.lemma in lexicon.LIST_JOINERS for one in nodes[:count]):
        phrase(nodes[count:]).attach(verb, "obl:count")
        nodes = nodes[:count]
    head = phrase(nodes)
    head.attach(verb, relation if relation == "obl" or head.tag in (*NOUNS, "NUM", "PRON") else "xcomp")
    return head


def _adverbial(run: Sequence[Node], verb: Node) -> None:
    first = run[0]
    if first.lemma in lexicon.PREPOSITIONS and run[1:]:
        # The preposition hangs from the verb, so that it stays in a question about its noun.
        first.tag = "ADP"
        first.attach(verb, "case")
        _argument(run[1:], verb, "obl").preposition = first.lemma
    else:
        head = phrase(run)
        small = not run[1:] and head.lemma not in lexicon.TIMES and not is_time(head)
        head.attach(verb, "aux" if head.lemma in lexicon.MODALS or head.lemma == "被" else "advmod" if small else "obl")
        if small:
            head.tag = "AUX" if head.relation == "aux" else "ADV"


def _before(nodes: Sequence[Node], verb: Node) -> Node | None:
    """Link the words before a verb, and give the subject."""
    runs = _runs(nodes)
    plain = [
        run for run in runs
        if not _opens_an_adverbial(nodes, nodes.index(run[0])) and any(one.tag in (*NOUNS, "PRON", "DET", "VERB") for one in run)
    ]  # fmt: skip
    things = [run for run in plain if not is_time(run[-1]) and run[-1].lemma not in lexicon.TIME_ENDINGS]
    own = next(iter([run for run in things if run[-1].lemma not in _ENDINGS] or things), None)
    subject = None
    for run in runs:
        if run is own:
            subject = phrase(run)
            subject.attach(verb, "nsubj")
        else:
            _adverbial(run, verb)
    return subject


def _with_complements(nodes: Sequence[Node]) -> int:
    """Link a verb's aspect and result, which its lemma takes in. Give where the rest begins."""
    verb, at = nodes[0], 1
    while at < len(nodes):
        node = nodes[at]
        defines = (verb.lemma, node.lemma) in (("是", "指"), ("指", "的"), ("指的", "是"))
        if node.lemma in lexicon.ASPECTS:
            node.tag = "AUX"
            node.attach(verb, "aux")
        elif defines or (node.lemma in lexicon.COMPLEMENTS and verb.lemma not in ("是", "是指") and node.tag not in NOUNS and (at == 1 or at == len(nodes) - 1)):
            verb.lemma, node.tag = verb.lemma + node.lemma, "PART"
            node.attach(verb, "compound")
        else:
            break
        at += 1
    return at


def _after(nodes: Sequence[Node], verb: Node, depth: int) -> None:
    """Link the words after a verb: an object, a clause, or an object and a further verb."""
    while nodes and nodes[-1].lemma in _PARTICLES:
        nodes[-1].attach(verb, "discourse")
        nodes = nodes[:-1]
    if not nodes:
        return
    inner = _main_verb(nodes) if depth < DEEPEST else None
    described = verb.lemma in lexicon.MAIN_VERBS | {"是指", "指的是", "指"} and is_noun(nodes[-1]) and any(one.lemma == "的" for one in nodes[inner or 0 :])
    if inner is None or described or verb.lemma == "分为":
        _argument(nodes, verb, "obj")
        return
    start = 0
    if verb.lemma not in _TAKES_A_CLAUSE:
        start = next((at for at in range(inner) if _opens_an_adverbial(nodes[:inner], at)), inner)
        if start:
            _argument(nodes[:start], verb, "obj")
    _clause(nodes[start:], inner - start, depth + 1).head.attach(verb, "xcomp")


def _clause(nodes: Sequence[Node], at: int, depth: int) -> Clause:
    verb = nodes[at]
    verb.tag = "ADJ" if verb.tag == "ADJ" else "VERB"
    subject = _before(nodes[:at], verb)
    _after(nodes[at + _with_complements(nodes[at:]) :], verb, depth)
    return Clause(verb, subject)


def clause(nodes: Sequence[Node]) -> Clause | None:
    """Link some words as a clause. If they have no predicate, they are left as they are."""
    at = _main_verb(nodes)
    return None if at is None else _clause(nodes, at, 0)
