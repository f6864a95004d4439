"""Builds a sentence from its chain of clauses: which are main ones, which give a reason, and which share a subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quinductor_zh import lexicon
from quinductor_zh.clause import clause
from quinductor_zh.nodes import Node
from quinductor_zh.phrases import is_noun, is_time, phrase

_BRACKETS = {"（": "）", "(": ")", "[": "]", "【": "】"}
_BREAKS = frozenset(["，", ",", "；", ";", "：", ":", "。", "！", "？", "!", "?", "——", "—", "……"])
_COMMAS = ("，", ",")
_OPENERS, _CLOSERS = frozenset("“「‘『"), frozenset("”」’』")
MAIN, SETTING, FRAGMENT, EXPLANATION = "", "Setting", "Fragment", "Explanation"
LONGEST_REASON = 2
_FRAMES = lexicon.PREPOSITIONS - {"把", "将", "被", "给", "为", "用", "向", "比", "由", "以", "利用", "在", "从", "对", "于"} | {"到"}


@dataclass(eq=False, slots=True)
class Part:
    """The words up to a comma. `link` tells what they are to the main clause, and `marks` are those that end them."""

    head: Node
    link: str
    subject: Node | None = None
    connectives: list[Node] = field(default_factory=list)
    marks: list[Node] = field(default_factory=list)
    # A subject that stands before "because" or "in order to", and so is the main clause's too.
    raised: Node | None = None


def _outside_brackets(nodes: Sequence[Node]) -> list[Node]:
    """Give the words outside brackets. The others are linked to the word before them."""
    kept: list[Node] = []
    closer = ""
    for node in nodes:
        if kept and (closer or node.lemma in _BRACKETS):
            closer = "" if node.lemma == closer else closer or _BRACKETS[node.lemma]
            node.attach(next((one for one in reversed(kept) if one.tag != "PUNCT"), kept[-1]), "appos")
        else:
            kept.append(node)
    return kept


def _stretches(nodes: Sequence[Node]) -> Iterator[tuple[list[Node], list[Node]]]:
    """Cut at commas and stops, and before "and then". Give each stretch's words, and the marks after them."""
    words: list[Node] = []
    marks: list[Node] = []
    for at, node in enumerate(nodes):
        if words and (node.lemma in _BREAKS or (marks and node.lemma in _CLOSERS)):
            marks.append(node)
            continue
        joins = node.lemma in lexicon.JOINING and any(one.tag == "VERB" or one.lemma in lexicon.LINKS for one in words)
        joins = joins and "".join(one.lemma for one in nodes[at + 1 : at + 2])[:1] not in "不没未成来称"
        if marks or (joins and not any(one.lemma == "的" and node.above is one.above for one in nodes[at:])):
            yield words, marks
            words, marks = [], []
        words.append(node)
    yield words, marks


def _opening(words: Sequence[Node]) -> int:
    """Count the words that only join a stretch to what is before it."""
    for length in (3, 2):
        if "".join(one.lemma for one in words[:length]) in ("这是因为", "是因为", "这是由于", "是由于", "原因是") and words[length:]:
            return length
    return next((at for at, one in enumerate(words) if one.lemma not in lexicon.CONNECTIVES), len(words))


def _part(words: list[Node]) -> Part:
    start = min(_opening(words), len(words) - 1)
    connectives, words, link, raised = words[:start], words[start:], MAIN, None
    at = next((at for at, one in enumerate(words[:-1]) if one.lemma in lexicon.LINKS), -1)
    markers = []
    if connectives and connectives[-1].lemma not in lexicon.CONNECTIVES:
        link = EXPLANATION
    elif at == 0 or (at > 0 and all(is_noun(one) or one.tag == "PRON" or one.lemma in lexicon.QUANTIFIERS or one.lemma == "的" for one in words[:at]) and words[at].lemma not in ("只有", "当", "因")):
        raised = phrase(words[:at]) if at else None
        link, markers, words = lexicon.LINKS[words[at].lemma], [words[at]], words[at + 1 :]
    last = words[-1]
    timed = last.lemma in lexicon.TIME_ENDINGS or (last.lemma.endswith(("时", "后")) and last.tag != "VERB")
    if not link and (timed or (words[0].lemma in lexicon.PREPOSITIONS and last.lemma in lexicon.LOCALISERS and not any(one.tag == "VERB" for one in words[1:]))):
        link = SETTING
    built = None if link == SETTING or (not link and words[0].lemma in _FRAMES and not any(one.tag == "VERB" for one in words[1:])) else clause(words)
    if built and not link and built.head is words[0] and built.head.lemma in lexicon.PREPOSITIONS | {"到", "过"}:
        link = SETTING
    head = built.head if built else phrase(words)
    if not (built or link):
        placed = words[0].lemma in _FRAMES | lexicon.PREPOSITIONS or is_time(head) or last.lemma in lexicon.LOCALISERS
        link = SETTING if placed or head.tag == "ADV" or head.lemma in lexicon.CONNECTIVES else FRAGMENT
    for marker in markers:
        marker.tag = "SCONJ"
        marker.attach(head, "mark")
    return Part(head, link, built.subject if built else None, connectives, raised=raised)


def _join(part: Part, head: Node, relation: str) -> None:
    """Link a part that stands before its main clause, with its comma."""
    part.head.attach(head, relation)
    for mark in part.marks:
        mark.attach(part.head, "punct")


def _is_result(part: Part) -> bool:
    return any(one.lemma in lexicon.RESULT for one in part.connectives)


def _with_reasons(parts: list[Part]) -> list[Part]:
    """Make the clauses before "therefore" one reason, and a reason that comes last an explanation."""
    for part in reversed(parts):
        if part.link == MAIN:
            break
        part.link = EXPLANATION if part.link == "Reason" and part is not parts[0] else part.link
    at = next((at for at, part in enumerate(parts) if _is_result(part)), 0)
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
    topic, sound, above = None, True, mains[0].head
    for before, part in zip([None, *mains], mains, strict=False):
        relation = "conj"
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
            if spoken or part.link == FRAGMENT:
                before.head.features.pop("Whole", None)
            sound = sound and not spoken and before.head.lemma not in lexicon.REPORTING
            part.head.attach(above, relation)
            topic = topic if _passes_its_subject(before, part, nodes) else None
        topic = part.subject or topic
        if part.subject:
            part.subject.features["Shared"] = "Yes"
        if part.link == EXPLANATION:
            part.head.features["Link"] = EXPLANATION
        elif sound and topic and part.link == MAIN:
            part.head.features["Whole"] = "Yes"
        sound = sound and not any(one.head is part.head and one.features.get("Link") in ("Premise", "Condition") for one in nodes)
    for mark in mains[-1].marks:
        mark.attach(mains[0].head, "punct")


def link_sentence(nodes: Sequence[Node]) -> None:
    """Give every word but one a head."""
    parts = []
    for words, marks in _stretches(_outside_brackets(nodes)):
        quote = words[:1] if words[1:] and words[0].lemma in _OPENERS and not any(one.lemma in _CLOSERS for one in words) else []
        parts.append(_part(words[len(quote) :]))
        parts[-1].marks = marks
        for mark in quote:
            mark.attach(parts[-1].head, "punct")
    parts = _with_reasons(parts)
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
