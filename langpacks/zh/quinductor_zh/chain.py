"""Builds a sentence from its chain of clauses: which are main ones, which give a reason, and which share a subject."""

from collections.abc import Sequence
from itertools import pairwise

from quinductor_zh import lexicon
from quinductor_zh.nodes import Node
from quinductor_zh.parts import EXPLANATION, FRAGMENT, MAIN, SETTING, Part, parts_of

_COMMAS = ("，", ",")
# Of more clauses before "therefore", it is unclear which are the reason.
LONGEST_REASON = 2


def _join(part: Part, head: Node, relation: str) -> None:
    """Link a part that stands before its main clause, with its comma."""
    part.head.attach(head, relation)
    for mark in part.marks:
        mark.attach(part.head, "punct")


def _is_result(part: Part) -> bool:
    return any(one.lemma in lexicon.RESULT for one in part.connectives)


def _with_reasons(parts: list[Part]) -> list[Part]:
    """Make the clauses before "therefore" one reason, and a reason that comes last an explanation."""
    at = next((at for at, part in enumerate(parts) if _is_result(part)), 0)
    for before, part in pairwise(parts):
        looks_back = part is parts[-1] or (part.marker == "因为" and not (at or part.connectives or part.raised))
        if before.link == MAIN and part.link == "Reason" and looks_back:
            part.link = EXPLANATION
    start = next((place for place, part in enumerate(parts[:at]) if part.link != SETTING), at)
    own = parts[start:at]
    plain = all(one.link in (MAIN, "Reason") and one.marks and one.marks[-1].lemma in _COMMAS for one in own)
    if not (plain and 0 < len(own) <= LONGEST_REASON and parts[at].link == MAIN):
        return parts
    first = own[0]
    if first.link == MAIN and not parts[at].subject and not any(one.subject for one in own[1:]):
        first.raised = first.subject
    if len(own) == 1 and first.link == MAIN:
        first.head.features["Stated"] = "Yes"
    first.link = "Reason"
    for later in own[1:]:
        later.head.attach(first.head, "parataxis")
        for node in (*first.marks, *later.connectives, *filter(None, [later.raised])):
            node.attach(later.head, "mark")
        first.marks = later.marks
    return parts[: start + 1] + parts[at:]


def _gather(main: Part, waiting: Sequence[Part], opens: bool) -> None:
    """Link the parts that lead up to a main clause."""
    for part in (*waiting, main):
        first = opens and all(one.head.lemma in lexicon.CONNECTIVES for one in waiting[: [*waiting, main].index(part)])
        for node in part.connectives:
            node.tag = "CCONJ" if first else "ADV"
            node.attach(main.head, "cc" if first else "mark")
        if part.raised:
            part.raised.attach(main.head, "dislocated" if main.subject else "nsubj")
            main.subject = main.subject or part.raised
        if part is main:
            break
        if part.head.lemma in lexicon.CONNECTIVES and part.link == SETTING and part.head.tag != "VERB":
            part.head.tag = "CCONJ"
            _join(part, main.head, "cc" if first else "mark")
        elif part.link == FRAGMENT:
            _join(part, main.head, "dislocated")
        else:
            _join(part, main.head, "obl" if part.link == SETTING else "advcl")
            part.head.features["Link"] = part.link


def _passes_its_subject(before: Part, part: Part, children: Sequence[Node]) -> bool:
    """Tell whether a clause without a subject is about that of the clause before it."""
    placed = any(one.relation == "case:loc" and one.head is before.subject for one in children)
    return not (before.head.lemma in lexicon.EXISTING or placed or part.head.lemma in lexicon.CAUSING)


def _follow(mains: Sequence[Part], nodes: Sequence[Node]) -> None:
    """Link each later main clause to the first, and mark those that can be asked about alone."""
    # A heading has no stop, and states nothing.
    topic, sound, above = None, nodes[-1].tag == "PUNCT", mains[0].head
    for before, part in zip([None, *mains], mains, strict=False):
        if before:
            for mark in before.marks:
                mark.attach(part.head, "punct")
            spoken = any(one.lemma not in (*_COMMAS, "；") for one in before.marks)
            complete = any(one.head is before.head and one.relation in ("obj", "xcomp") for one in nodes)
            if before.link == EXPLANATION:
                above, sound = before.head if above is mains[0].head else above, False
            relation = "conj" if above is mains[0].head else "advcl"
            if before.head.lemma in lexicon.REPORTING and not complete and not spoken and relation == "conj":
                part.head.attach(before.head, "xcomp")
                before.head.features["Told"] = "Yes" if part.subject else "Partly"
                sound = False
                continue
            if spoken or part.link not in (MAIN, EXPLANATION):
                before.head.features.pop("Whole", None)
            sound = sound and not spoken and before.head.lemma not in lexicon.REPORTING
            part.head.attach(above, relation)
            topic = topic if _passes_its_subject(before, part, nodes) else None
        topic = part.subject or topic
        if any(one.head is topic and one.relation == "dep" for one in nodes):
            topic = None
        if part.subject:
            part.subject.features["Shared"] = "Yes"
        if part.link == EXPLANATION:
            part.head.features["Link"] = EXPLANATION
        elif sound and topic and part.link == MAIN:
            part.head.features["Whole"] = "Yes"
        sound = sound and not any(
            one.head is part.head and one.features.get("Link") in ("Premise", "Condition") for one in nodes
        )
    mains[-1].head.features["Last"] = "Yes"
    for mark in mains[-1].marks:
        mark.attach(mains[0].head, "punct")


def link_sentence(nodes: Sequence[Node]) -> None:
    """Give every word but one a head."""
    parts = _with_reasons(list(parts_of(nodes)))
    last = max((at for at, part in enumerate(parts) if part.link in (MAIN, EXPLANATION)), default=0)
    mains: list[Part] = []
    waiting: list[Part] = []
    for at, part in enumerate(parts):
        if at < last and part.link not in (MAIN, EXPLANATION) and not (part.link == FRAGMENT and mains and not waiting):
            waiting.append(part)
        else:
            _gather(part, waiting, opens=not mains)
            mains.append(part)
            waiting = []
    _follow(mains, nodes)
