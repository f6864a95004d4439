"""Reads noun phrases. Swahili puts nearly every modifier after its noun."""

import re
from collections.abc import Sequence
from itertools import pairwise

from quinductor_sw.tagging import NOMINAL, Node

HEADS = (*NOMINAL, "PRON", "NUM", "DET", "ADJ", "SYM")
LONGEST_SUBJECT = 16
DEEPEST = 12
_IN_NAMES = ("bin", "binti", "es", "al", "de", "da", "du", "van", "von", "of", "the", "and")


def is_main_verb(node: Node) -> bool:
    """Tell whether a word can carry a main clause."""
    return node.tag == "AUX" or (node["VerbForm"] == "Fin" and not node["Link"] and node["Mood"] != "Sub")


class PhraseReader:
    """Goes through a sentence's words once, from the left. `at` is the place of the next."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes, self.at = nodes, 0
        self._end = Node(nodes[0].word, "", "")
        self.last_noun: Node | None = None

    def peek(self, ahead: int = 0) -> Node:
        """Give a coming word, or one without a tag past the end."""
        return self.nodes[self.at + ahead] if self.at + ahead < len(self.nodes) else self._end

    def take(self) -> Node:
        """Give the next word and move on."""
        self.at += 1
        return self.nodes[self.at - 1]

    def clause_follows(self, ahead: int = 0, loosely: bool = False) -> bool:
        """Tell whether a verb comes, after at most a subject. `loosely` allows phrases and clauses inside that."""
        for node in self.nodes[self.at + ahead : self.at + ahead + LONGEST_SUBJECT]:
            if is_main_verb(node) or (loosely and node["Link"] in ("When", "If")):
                return True
            plain = node.tag in (*HEADS, "ADV") or node["Connective"] or node.lemma == "na"
            if node.is_relative_pronoun or not (plain or (loosely and node.tag in ("ADP", "VERB"))):
                return False
        return False

    def _number(self) -> Node:
        first = self.take()
        while self.peek().tag in ("NUM", "SYM") or self._number_goes_on(first):
            self.take().under(first, "flat")
        return first

    def _number_goes_on(self, first: Node) -> bool:
        spelt = first.lemma.isalpha() and self.peek(1).lemma.isalpha()
        return self.peek(1).tag == "NUM" and ((self.peek().lemma == "na" and spelt) or self.peek().lemma == "hadi")

    def _name_goes_on(self, head: Node) -> bool:
        """Tell whether the next word is of the same name, as in "Bunge la Taifa"."""
        node, last = self.peek(), self.nodes[self.at - 1]
        if head.tag != "PROPN" or (last is not head and last.relation != "flat"):
            return False
        if node.tag == "PROPN":
            return node["Role"] != "Time"
        return bool(node["Connective"] or node.lemma in _IN_NAMES) and self.peek(1).tag == "PROPN"

    def _modifier(self, head: Node, alone: bool) -> bool:
        """Attach the next word to a noun if it describes it. With `alone`, another noun starts a new phrase."""
        node, last = self.peek(), self.nodes[self.at - 1]
        if self._name_goes_on(head):
            self.take().under(head, "flat")
        elif node.tag == "NUM" or (node.tag == "SYM" and self.peek(1).tag == "NUM"):
            self._number().under(head, "nmod" if head.lemma in ("mwaka", "tarehe") or head.tag != "NOUN" else "nummod")
        elif node.tag == "DET" and node.lemma != "kila":
            self.take().under(head, "nmod:poss" if node["Poss"] else "det")
        elif node.tag == "ADJ" or (node.lemma == "kidogo" and head.lemma.startswith(("ki", "ch"))):
            node.tag = "ADJ"
            self.take().under(head, "amod")
        elif node.lemma in ("sana", "zaidi", "mno", "kabisa", "tu", "pekee") and last.relation in (
            "amod",
            "det",
            "nummod",
        ):
            self.take().under(last, "advmod")
        elif head["Role"] == node["Role"] == "Time":
            self.take().under(head, "flat")
        elif node.tag == "PROPN" and head.tag == "NOUN" and node["Role"] != "Time" and head["Role"] != "Time":
            if alone and head["Role"] != "Title":
                return False
            self.phrase(DEEPEST).under(head, "nmod" if head["Role"] == "Place" else "appos")
        elif node.tag == head.tag == "NOUN" and last is head and not (alone or node["Role"] or head["Role"] == "Time"):
            self.take().under(head, "compound")
        else:
            return False
        return True

    def phrase(self, depth: int = 0, alone: bool = False) -> Node:
        """Read a noun with its modifiers and the nouns that connectives join to it."""
        front = self.take() if self.peek().tag == "DET" and self.peek(1).tag in NOMINAL else None
        head = self._number() if self.peek().tag in ("NUM", "SYM") else self.take()
        if front:
            front.under(head, "det")
        if head["Role"] == "Place" and self.peek().tag in ("ADJ", "NUM"):
            del head.features["Role"]
        if head.tag == "NUM" and (self.peek()["Month"] or re.fullmatch("1[0-9]{3}|20[0-9]{2}", head.lemma)):
            head.features["Role"] = "Time"
        if head.tag == "DET":
            head.tag = "PRON"
        self.last_noun = head
        while True:
            if self._modifier(head, alone):
                continue
            after = self.peek(1)
            if not self.peek()["Connective"] or depth >= DEEPEST or after.tag not in (*HEADS, "ADV"):
                return head
            link = self.take()
            if after.tag == "ADV" or after.lemma == "pili":
                owner, after.tag = self.take(), "ADJ"
                owner.under(head, "amod")
            else:
                owner = self.phrase(depth + 1, alone)
                owner.under(head, "nmod")
            link.under(owner, "case")

    def _list_goes_on(self) -> bool:
        """Tell whether the comma that comes is one of a list, which ends with "na" or "au"."""
        coming = self.nodes[self.at + 1 : self.at + LONGEST_SUBJECT]
        for node, after in pairwise(coming):
            if node.lemma in ("na", "au"):
                return after.tag in HEADS and (node is not coming[0] or self.nodes[self.at - 1].relation == "conj")
            if not (node.tag in HEADS or node["Connective"] or node.lemma == ","):
                return False
        return False

    def joined(self, before_verb: bool, alone: bool = False) -> Node:
        """Read a noun phrase and those that are listed with it."""
        first = self.phrase(alone=alone)
        while True:
            node = self.peek()
            comma = node.lemma == "," and first["Role"] != "Time" and self._list_goes_on()
            comma = comma and not (before_verb and first.head is None and self._after_preposition(first))
            length = 1 + (comma and self.peek(1).tag == "CCONJ")
            if not (comma or node.lemma in ("na", "au", "wala")) or self.peek(length).tag not in HEADS:
                return first
            role = (self.last_noun or first)["Role"]
            unlike = role in ("Time", "Place") and role != self.peek(length)["Role"] and first["Role"] == role
            if unlike or (not before_verb and self.clause_follows(length)):
                return first
            links = [self.take() for _ in range(length)]
            item = self.phrase()
            item.under(first, "conj")
            for link in links:
                link.under(item, "punct" if link.tag == "PUNCT" else "cc")

    def _after_preposition(self, head: Node) -> bool:
        earlier = self.nodes[max(0, self.at - LONGEST_SUBJECT) : self.at]
        return any(one.tag == "ADP" and after is head for one, after in pairwise(earlier))
