"""Cuts a sentence at its commas, and tells what each part is: a main clause, a reason, a setting and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quinductor_zh import lexicon
from quinductor_zh.clause import clause
from quinductor_zh.nodes import Node
from quinductor_zh.phrases import is_noun, is_time, phrase

_BRACKETS = {"（": "）", "(": ")", "[": "]", "【": "】"}
_BREAKS = frozenset(["，", ",", "；", ";", "：", ":", "。", "！", "？", "!", "?", "——", "—", "……"])
_OPENERS, _CLOSERS = frozenset("“「‘『"), frozenset("”」’』")
MAIN, SETTING, FRAGMENT, EXPLANATION = "", "Setting", "Fragment", "Explanation"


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
    marker: str = ""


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
    for length in (3, 2, 1):
        opening = "".join(one.lemma for one in words[:length])
        if words[length:] and (opening in lexicon.EXPLAINING or (opening == "以" and words[1].tag == "VERB")):
            return length
    return next((at for at, one in enumerate(words) if one.lemma not in lexicon.CONNECTIVES), len(words))


def _is_framed(words: Sequence[Node]) -> bool:
    """Tell whether a stretch is one phrase between a preposition and its ending, as with 在…中 and 从…来看."""
    first, last = words[0].lemma, words[-1].lemma
    closed = last in lexicon.LOCALISERS and (first.startswith("除") or not any(one.tag == "VERB" for one in words[1:]))
    return first in lexicon.PREPOSITIONS and (closed or last in ("看", "来看", "来说", "说", "而言", "相比", "起"))


def _marker(words: Sequence[Node]) -> int | None:
    """Find the conjunction of a subordinate clause. Only a subject may stand before it."""
    if words[0].lemma == "为" and words[1:] and words[1].tag == "VERB" and not any(one.lemma == "的" for one in words):
        words[0].lemma = "为了"
    for at, node in enumerate(words[:-1]):
        if node.lemma in lexicon.LINKS:
            return None if at and node.lemma in ("只有", "当", "因") else at
        if not (is_noun(node) or node.tag == "PRON" or node.lemma in lexicon.QUANTIFIERS or node.lemma == "的"):
            break
    return None


def _unmarked_link(words: Sequence[Node]) -> str:
    """Tell what a stretch without a conjunction is, by its first and last words."""
    first, last = words[0], words[-1]
    if first.lemma in ("受", "受到") and last.lemma == "影响":
        return "Reason"
    timed = last.lemma in lexicon.TIME_ENDINGS or (last.lemma.endswith(("时", "后")) and last.tag != "VERB")
    framing = first.lemma in lexicon.FRAMING and not any(one.tag == "VERB" for one in words[1:])
    return SETTING if timed or framing or _is_framed(words) else MAIN


def _built(words: Sequence[Node], link: str) -> Part:
    first = words[0]
    if link != SETTING and (built := clause(words)):
        placed = link == MAIN and built.head is first and first.lemma in lexicon.PREPOSITIONS | {"到", "过"}
        return Part(built.head, SETTING if placed else link, built.subject)
    head = phrase(words)
    placed = first.lemma in lexicon.PREPOSITIONS | lexicon.FRAMING or words[-1].lemma in lexicon.LOCALISERS
    adverbial = placed or is_time(head) or head.tag == "ADV" or head.lemma in lexicon.CONNECTIVES
    return Part(head, link or (SETTING if adverbial else FRAGMENT))


def _part(words: list[Node]) -> Part:
    start = min(_opening(words), len(words) - 1)
    connectives, words = words[:start], words[start:]
    if connectives and connectives[-1].lemma not in lexicon.CONNECTIVES:
        part = _built(words, EXPLANATION)
    elif (at := _marker(words)) is None:
        part = _built(words, _unmarked_link(words))
    else:
        marker = words[at]
        part = _built(words[at + 1 :], lexicon.LINKS[marker.lemma])
        part.marker, part.raised, marker.tag = marker.lemma, phrase(words[:at]) if at else None, "SCONJ"
        marker.attach(part.head, "mark")
    part.connectives = connectives
    return part


def parts_of(nodes: Sequence[Node]) -> Iterator[Part]:
    """Give a sentence's parts, each with its own words linked."""
    for words, marks in _stretches(_outside_brackets(nodes)):
        speech = len(words) > 1 and words[0].lemma in _OPENERS and not any(one.lemma in _CLOSERS for one in words)
        part = _part(words[1:] if speech else words)
        part.marks = marks
        if speech:
            words[0].attach(part.head, "punct")
        yield part
