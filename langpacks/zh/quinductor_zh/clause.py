"""Builds one clause from the words between two commas: subject, adverbials, verb, object, in that order."""

from collections.abc import Sequence
from dataclasses import dataclass

from quinductor_zh import lexicon
from quinductor_zh.nodes import NOUNS, Node
from quinductor_zh.phrases import is_noun, is_time, phrase
from quinductor_zh.verbs import is_attribute, main_verb

_PARTICLES = frozenset("了的呢吧啊呀啦吗")
_OPENING = lexicon.BEFORE_A_VERB | lexicon.PREPOSITIONS | lexicon.TIMES
_DEFINING = lexicon.MAIN_VERBS | {"是指", "指的是", "指"}
# How many verbs may stand one below the other.
DEEPEST = 8


@dataclass(slots=True)
class Clause:
    """A clause's head, which is a verb or an adjective, and its subject."""

    head: Node
    subject: Node | None


def _opens_an_adverbial(nodes: Sequence[Node], at: int) -> bool:
    node, before = nodes[at], nodes[at - 1].lemma if at else ""
    listed = at > 0 and node.lemma in lexicon.LIST_JOINERS and node.tag == "CCONJ"
    described = node.lemma == "的" or (before == "的" and node.tag in (*NOUNS, "ADJ"))
    governed = node.lemma in lexicon.TIMES and before in lexicon.PREPOSITIONS and before != "将"
    if listed or described or governed or node.lemma in lexicon.ENDINGS:
        return False
    if node.lemma == "一" and at == len(nodes) - 1:
        return True
    manner = at + 1 < len(nodes) and nodes[at + 1].lemma == "地"
    small = node.lemma in _OPENING or node.tag in ("ADV", "AUX", "ADP", "SCONJ")
    counted = at > 0 and nodes[at - 1].tag == "NUM" and len(node.lemma) == 1
    return (manner or small) and not counted and not is_attribute(nodes, at)


def _ends_a_phrase(node: Node, following: Node) -> bool:
    if following.lemma == "的":
        return False
    if node.lemma in lexicon.PRONOUNS:
        return following.tag in ("DET", "NUM") or is_time(following)
    goes_on = is_time(following) or following.tag == "NUM" or following.lemma in lexicon.ENDINGS
    placed = node.lemma in lexicon.ENDINGS and node.lemma != "等"
    return placed or (is_time(node) and node.tag != "NUM" and not goes_on)


def _is_auxiliary(node: Node, following: Node | None) -> bool:
    """Tell 将 as "will" from 将 before an object, and 被 alone from 被 before an agent."""
    return node.lemma in ("将", "被") and not (following and following.tag in (*NOUNS, "PRON", "DET", "NUM", "PUNCT"))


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
        adverb = opens and (node.lemma not in lexicon.PREPOSITIONS or _is_auxiliary(node, following))
        closed = adverb or (following is not None and _ends_a_phrase(node, following) and not is_attribute(nodes, at))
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
        first.attach(verb, "case:verb")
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
    plain = [run for run in runs if any(one.tag in (*NOUNS, "PRON", "DET", "VERB") for one in run)]
    plain = [run for run in plain if not _opens_an_adverbial(nodes, nodes.index(run[0]))]
    things = [run for run in plain if not is_time(run[-1]) and run[-1].lemma not in lexicon.TIME_ENDINGS]
    own = next(iter([run for run in things if run[-1].lemma not in lexicon.ENDINGS] or things), None)
    marks = [at for at, run in enumerate(runs) if any(one.lemma == "的" for one in run)]
    start, end = runs.index(own) if own else 0, marks[-1] + 1 if marks else 0
    moved = any(run[0].lemma in ("把", "将", "被") for run in runs[start:end])
    if verb.lemma in lexicon.NAMING and start < end and not moved and is_noun(runs[end - 1][-1]):
        # What is named may hold adverbials of its own: "a bird that stays all year in one place is called…".
        own = [one for run in runs[:end] for one in run]
        runs[:end] = [own]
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
            node.tag, verb.features["Aspect"] = "AUX", "Prog" if node.lemma == "着" else "Perf"
            node.attach(verb, "aux")
        elif defines or (
            node.lemma in lexicon.COMPLEMENTS
            and verb.lemma not in ("是", "是指")
            and node.tag not in NOUNS
            and (at == 1 or at == len(nodes) - 1)
        ):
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
    inner = main_verb(nodes) if depth < DEEPEST else None
    # What follows 了 or a result is a noun phrase, though a verb with 的 may open it.
    done = "Aspect" in verb.features or (inner == 0 and verb.lemma.endswith(("出", "到", "起")))
    wants_a_noun = verb.lemma in _DEFINING or (done and not any(map(is_noun, nodes[:inner])))
    described = wants_a_noun and is_noun(nodes[-1]) and any(one.lemma == "的" for one in nodes[inner or 0 :])
    if inner is None or described or verb.lemma == "分为":
        _argument(nodes, verb, "obj")
        return
    start = 0
    if verb.lemma not in lexicon.TAKING_A_CLAUSE:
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
    at = main_verb(nodes)
    return None if at is None else _clause(nodes, at, 0)
