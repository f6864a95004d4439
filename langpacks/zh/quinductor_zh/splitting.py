"""Finds where a long chain of clauses can be read as several sentences, since a gap needs a short one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from quinductor_zh import lexicon
from quinductor_zh.nodes import Node

# In content words. A chain longer than `LONG` is split between subjects, and one longer than `LONGEST` gives no gap.
SHORTEST, LONG, LONGEST = 5, 15, 24
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_SEMICOLONS = ("；", ";")
_OPENERS, _CLOSERS = frozenset("“「‘『（("), frozenset("”」’』）)")
# A clause with one of these waits for another.
_PAIRED = frozenset(["不仅", "不但", "既", "一边", "一方面", "不是", "越", "一", "虽然", "与其", "有的", "之所以"])
# A clause with one of these leans on the one before it.
_LEANING = frozenset(["这", "这些", "这样", "其", "其中", "此", "另", "否则", "或", "或者"])


def _size(nodes: Sequence[Node]) -> int:
    return sum(one.tag in _CONTENT for one in nodes)


def _main_of(node: Node) -> Node:
    while node.head and not (node.relation == "conj" and node.head.head is None):
        node = node.head
    return node


def _joints(nodes: Sequence[Node]) -> Iterator[tuple[int, bool]]:
    """Give where each later main clause begins, and whether it can be read alone."""
    depth, mains = 0, [_main_of(one) for one in nodes]
    for at, (mark, node) in enumerate(pairwise(nodes), 1):
        if mark.features.get("Link") in ("Premise", "Condition"):
            return
        depth += (mark.lemma in _OPENERS) - (mark.lemma in _CLOSERS)
        if depth or mark.lemma not in ("，", ",", *_SEMICOLONS) or at < 2 or mains[at - 2] is mains[at]:
            continue
        before, main = mains[at - 2], mains[at]
        waits = any(one.lemma in _PAIRED and one.head is before for one in nodes)
        waits = waits or before.lemma in lexicon.REPORTING or nodes[at - 2].lemma.endswith(("前", "后", "时"))
        if waits or "Whole" not in before.features or main.head is None or node.tag == "PUNCT":
            continue
        subject = next((one for one in nodes if one.head is main and one.relation == "nsubj"), None)
        leans = any(one.lemma in _LEANING and one.start < main.start for one in nodes[at:])
        named = subject is not None and subject.tag in ("NOUN", "PROPN", "PRON")
        yield at, named and "Whole" in main.features and not leans


def pieces_of(nodes: Sequence[Node]) -> Iterator[tuple[slice, bool]]:
    """Split a linked sentence. Give each piece, and whether it can be read alone."""
    joints, starts, long = dict(_joints(nodes)), [0], _size(nodes) > LONG
    for at in (at for at, alone in joints.items() if alone and (long or nodes[at - 1].lemma in _SEMICOLONS)):
        if min(_size(nodes[starts[-1] : at]), _size(nodes[at:])) >= SHORTEST:
            starts.append(at)
    for start, end in pairwise([*starts, len(nodes)]):
        ends = [at for at in joints if start < at < end and SHORTEST <= _size(nodes[start:at]) <= LONGEST]
        if ends and _size(nodes[start:end]) > LONGEST:
            yield slice(start, ends[-1]), True
            yield slice(ends[-1], end), joints[ends[-1]]
        else:
            yield slice(start, end), True
