"""Joins a sentence's phrases into clauses. What finds no place becomes a `dep`, whose clause is not asked about."""

import re
from collections.abc import Sequence

from quinductor_sw.phrases import DEEPEST, HEADS, PhraseReader, is_main_verb
from quinductor_sw.tagging import NOMINAL, Node

_BE = ("kuwa", "wa")
_THAT = ("kwamba", "ya_kwamba", "ya_kuwa", "kuwa")
_BECAUSE = ("kwa_sababu", "kwa_kuwa", "kwa_vile", "kwani")
_SAYING = re.compile(".*(?:sema|ambia|uliza|jibu|eleza|ongeza|andika|dai|waza|fikiria?|amini|dhani|jua)")
# A verb with "him" or "them" inside it may have two objects, as in "alimpa Juma kitabu".
_TWO_OBJECTS = re.compile("(?:m|mw|wa|ji|ni|ku|tu).*(?:pa|ia|ea|sha|za|omba|ita)|.*(?:pewa|pasha)")
_ENDS = (",", ";", ":", "-", "–", "—", ".", "!", "?")


def _is_relative(node: Node) -> bool:
    return node["Link"] == "Relative" or node.is_relative_pronoun


class _ClauseReader(PhraseReader):
    """Reads clauses within clauses, down to a fixed depth."""

    depth = 0

    def _described(self, before_verb: bool, alone: bool = False) -> Node:
        """Read a noun phrase with the clauses that describe it."""
        head = self.joined(before_verb, alone)
        while self.depth < DEEPEST:
            noun, comma = self.last_noun or head, self.peek().lemma == "," and self.peek(1).is_relative_pronoun
            if _is_relative(self.peek(comma)):
                mark = self.take() if comma else None
                clause = self._relative(before_verb)
                clause.under(head if comma else noun, "acl")
                if mark:
                    mark.under(clause, "punct")
            elif self.peek()["Connective"] and self.peek(1)["VerbForm"] == "Inf":
                link, clause = self.take(), self._predicate(before_verb)
                link.under(clause, "mark")
                clause.under(noun, "acl")
            else:
                break
            self.last_noun = head
        return head

    def _relative(self, before_verb: bool) -> Node:
        if self.peek().tag == "VERB":
            return self._predicate(before_verb)
        pronoun = self.take()
        clause = self.clause(before_verb, subordinate=True)
        if clause:
            pronoun.under(clause, "mark")
        return clause or pronoun

    def _governed(self, before_verb: bool) -> Node:
        """Read a preposition with its noun or infinitive."""
        link, after = self.take(), self.peek()
        if after.tag == "VERB" and self.depth < DEEPEST:
            head = self.clause(before_verb, subordinate=True) if after["VerbForm"] == "Fin" else None
            head = head or self._predicate(before_verb)
            link.under(head, "mark")
        elif after.tag in HEADS or after.tag == "ADV":
            head = self.take() if after.tag == "ADV" else self._described(before_verb)
            link.under(head, "case")
        else:
            return link
        return head

    def _verb_group(self) -> tuple[Node, bool]:
        """Read a verb, or a copula with its predicate. Also tell whether it was a copula."""
        verb, helpers = self.take(), []
        while (verb.lemma in _BE or verb.tag == "AUX") and not self._says_that(verb):
            ahead = int(self.peek().tag == "ADV")
            after = self.peek(ahead)
            if after.tag != "AUX" and after["VerbForm"] != "Fin":
                break
            helpers += [verb, *(self.take() for _ in range(ahead))]
            verb = self.take()
            verb.features["Link"] = helpers[0]["Link"] or "Cleft" * (helpers[0].tag == "AUX")
            verb.features["Subject"] = verb["Subject"] or helpers[0]["Subject"]
        after = self.peek()
        copula = (verb.lemma in _BE or verb.tag == "AUX") and after["Role"] not in ("Place", "Time")
        deed = verb.lemma == "ni" and after["VerbForm"] == "Inf" and after.lemma != "kuwa" and self.depth < DEEPEST
        if copula := copula and (after.tag in HEADS or deed):
            predicate = self._predicate(before_verb=False) if deed else self._described(before_verb=False)
            predicate.features |= {name: verb[name] for name in ("Link", "Subject")}
            verb.tag = "AUX"
            verb.under(predicate, "cop")
            verb = predicate
        for one in helpers:
            one.tag = "ADV" if one.tag == "ADV" else "AUX"
            one.under(verb, "advmod" if one.tag == "ADV" else "aux")
        return verb, copula

    def _says_that(self, node: Node) -> bool:
        return node.word.form.lower() == "kuwa" and self.clause_follows(loosely=True)

    def _predicate(self, before_verb: bool) -> Node:
        """Read a verb and what follows it. With `before_verb`, the next main verb is another clause's."""
        self.depth += 1
        verb, filled = self._verb_group()
        while self.depth < DEEPEST and (relation := self._complement(verb, before_verb, filled)):
            filled = filled or relation in ("obj", "obl", "obl:agent", "xcomp")
        self.depth -= 1
        return verb

    def _after_na(self, verb: Node, before_verb: bool, filled: bool) -> str:
        after = self.peek(1)
        if after["VerbForm"] == "Inf" and verb["Link"] != "Relative":
            link, clause = self.take(), self._predicate(before_verb)
            link.under(clause, "cc")
            clause.under(verb, "conj")
            return "conj"
        if after.tag not in HEADS or (filled and not before_verb and self.clause_follows(1)):
            return ""
        link, noun = self.take(), self._described(before_verb or not filled)
        link.tag = "ADP"
        if verb.lemma in _BE and not filled:
            link.under(verb, "compound")
            noun.under(verb, "obj")
        else:
            link.under(noun, "case")
            noun.under(verb, "obl:agent" if verb["Voice"] == "Pass" else "dep" if filled else "obl")
        return noun.relation

    def _object(self, verb: Node, before_verb: bool, filled: bool) -> tuple[Node, str]:
        """Read a noun phrase that has no preposition."""
        giving = not filled and bool(_TWO_OBJECTS.fullmatch(verb.lemma))
        noun, after = self._described(before_verb, alone=giving), self.peek()
        if noun["Role"] in ("Time", "Place"):
            return noun, "obl"
        if filled or noun.tag == "ADJ":
            return noun, "dep" if filled else "xcomp"
        second = after.tag == "NOUN" and not after["Role"] and not self.clause_follows()
        return noun, "iobj" if giving and second else "obj"

    def _complement(self, verb: Node, before_verb: bool, filled: bool) -> str:
        """Attach the next phrase to a verb, and give its relation, or "" if it is not the verb's."""
        node = self.peek()
        if node.lemma == "na" and node.tag == "CCONJ":
            return self._after_na(verb, before_verb, filled)
        if node.word.form == "kuwa" and self.clause_follows(1, loosely=True) and not before_verb:
            node.tag, node.features = "SCONJ", {}
        elif node.lemma in ("wakati", "hadi", "mpaka", "kama") and self.peek(1).tag in (*NOMINAL, "VERB"):
            node.tag = (
                "SCONJ" if self.clause_follows(1, loosely=self.peek(1).tag == "VERB") and not before_verb else node.tag
            )
        if node.tag == "SCONJ":
            # A reason is the main verb's, and not that of an infinitive or a relative clause below it.
            inner = verb["Link"] == "Relative" or (verb["VerbForm"] == "Inf" and node.lemma in _BECAUSE)
            if inner and not before_verb:
                return ""
            part, relation = self.marked(before_verb), "ccomp" if node.lemma in _THAT else "advcl"
        elif node.tag == "ADP":
            part = self._governed(before_verb)
            relation = "dep" if part is node else "advcl" if part.tag == "VERB" else "obl"
        elif node.tag == "ADV":
            if node.lemma in ("kisha", "halafu", "kwa_hivyo", "hivyo", "ndipo") and self.clause_follows(1):
                return ""
            part, relation = self.take(), "advmod"
        elif node.tag in HEADS and not _is_relative(node):
            if not before_verb and self.clause_follows() and filled:
                return ""
            if not before_verb and self.clause_follows() and _SAYING.fullmatch(verb.lemma):
                (self.clause(subordinate=True) or self.take()).under(verb, "ccomp")
                return "ccomp"
            part, relation = self._object(verb, before_verb, filled)
        elif node["VerbForm"] == "Inf":
            part, relation = self._predicate(before_verb), "advcl" if filled else "xcomp"
        elif node["Link"] or node["Mood"] == "Sub":
            part, relation = self._predicate(before_verb), "advcl"
        else:
            return ""
        part.under(verb, relation)
        return relation

    def marked(self, before_verb: bool) -> Node:
        """Read a conjunction with its clause."""
        mark = self.take()
        inf = self.peek()["VerbForm"] == "Inf" and (mark.lemma == "ili" or not self.clause_follows(1))
        clause = self._predicate(before_verb) if inf else self.clause(before_verb, subordinate=True)
        if clause:
            mark.under(clause, "mark")
        return clause or mark

    def _opening(self, subordinate: bool) -> list[tuple[Node, str]]:
        """Read all that stands before a clause's verb. A noun phrase's relation is not settled yet."""
        front: list[tuple[Node, str]] = []
        while (node := self.peek()).tag and not is_main_verb(node):
            if node.lemma in ("kama", "wakati") and not self.peek(1)["Connective"] and self.peek(1).tag != "DET":
                node.tag = "SCONJ" if node.lemma == "wakati" or self.clause_follows(1) else node.tag
            if node["VerbForm"] == "Fin" and node["Link"] != "Relative":
                if subordinate:
                    break
                clause = self._predicate(before_verb=self.peek(1).tag in NOMINAL and not self._comma_follows())
                if front and front[-1][1] == "":
                    subject = front.pop()[0]
                    subject.under(clause, "nsubj")
                    # In "Juma alipofika, alilala", the main clause borrows the name.
                    if self.peek(int(self.peek().lemma == ","))["Subject"] == clause["Subject"]:
                        front.append((subject, ""))
                front.append((clause, "advcl"))
            elif node.tag == "VERB":
                front.append((self._predicate(before_verb=True), "dep" if node["Link"] else ""))
            elif node.tag == "SCONJ":
                front.append((self.marked(before_verb=not self._comma_follows()), "advcl"))
            elif node.tag == "ADP":
                part = self._governed(before_verb=True)
                _place(front, part, "advcl" if part.tag == "VERB" else "obl")
            elif node.tag in HEADS:
                part = self._described(before_verb=True)
                _place(front, part, "obl" if part["Role"] in ("Time", "Place") else "")
            elif node.lemma in (".", "!", "?", ";", ":") and front:
                break
            else:
                joining = "cc" if all(relation == "punct" for _, relation in front) else "dep"
                front.append((self.take(), {"ADV": "advmod", "CCONJ": joining}.get(node.tag, "punct")))
        return front

    def _comma_follows(self) -> bool:
        return any(self.peek(ahead).lemma == "," for ahead in range(12))

    def clause(self, before_verb: bool = False, subordinate: bool = False) -> Node | None:
        """Read a clause, or what there is of one, and give its head."""
        if self.depth >= DEEPEST:
            return None
        self.depth += 1
        front = self._opening(subordinate)
        whole = self.peek().tag in ("VERB", "AUX")
        words = [node for node, relation in front if relation != "punct"] or [node for node, _ in front]
        head = self._predicate(before_verb) if whole else next(iter(words), None)
        self.depth -= 1
        if head is None:
            return None
        if not whole:
            head.head, head.relation = None, "root"
            head.features["Fragment"] = "Yes"
        _settle(head, [(node, relation) for node, relation in front if node is not head], whole)
        return head


def _place(front: list[tuple[Node, str]], part: Node, relation: str) -> None:
    """Add a phrase to a clause's opening. One that follows the subject describes it, unless it is a time."""
    if relation == "obl" and part["Role"] != "Time" and front and not front[-1][1]:
        part.under(front[-1][0], "nmod")
    else:
        front.append((part, relation))


def _settle(head: Node, front: Sequence[tuple[Node, str]], whole: bool) -> None:
    """Attach a clause's opening. Its first bare noun is the subject, and a later one between commas describes that."""
    nouns = [node for node, relation in front if not relation]
    if whole and not nouns and head["Subject"] not in ("a", "wa", "ni", "tu", "ku", "pa"):
        nouns = [node for node, relation in front[-1:] if node["Role"] in ("Time", "Place") and relation == "obl"]
    if len(nouns) == 2 and front[-1][0] is nouns[1] and front[-2][0].lemma == ",":
        nouns = nouns[1:]
    previous: Node | None = None
    for at, (node, relation) in enumerate(front):
        node.features["Before"] = "Yes" * (relation in ("obl", "advcl", "advmod"))
        if node not in nouns:
            # A comma goes with the phrase that it closes, or with the description that it opens.
            following = front[at + 1][0] if at + 1 < len(front) else None
            owner = following if following in nouns[1:2] else previous
            node.under(owner if node.lemma == "," and owner else head, relation or "dep")
        elif node is nouns[0]:
            node.under(head, "nsubj" if whole else "dep")
        elif node is nouns[1] and front[at - 1][0].lemma == "," and front[at - 2][0] is nouns[0]:
            node.under(nouns[0], "appos")
        else:
            node.under(head, "dep")
        previous = None if relation == "punct" else node


def attach(nodes: Sequence[Node]) -> None:
    """Give every word but one its head."""
    reader = _ClauseReader([node for node in _without_brackets(nodes) if not node.head] or nodes[:1])
    heads: list[Node] = []
    marks: list[Node] = []
    while reader.peek().tag:
        if reader.peek().tag == "PUNCT" and heads:
            marks.append(reader.take())
            continue
        start, first = reader.at, reader.peek()
        dependent = first.tag == "SCONJ" and bool(heads)
        head = reader.marked(before_verb=False) if dependent else reader.clause()
        head = head if head and reader.at > start else reader.take()
        if heads:
            relation = "advcl" if dependent else "parataxis" if head["Fragment"] else "conj"
            head.under(heads[-1] if dependent or head["Fragment"] else heads[0], relation)
            # A clause may well go on in what follows it, unless that is a clause after a comma or a conjunction.
            parted = first.tag in ("CCONJ", "SCONJ", "ADV") or any(mark.lemma in _ENDS for mark in marks)
            listing = first.tag in (*HEADS, "CCONJ") and reader.nodes[max(0, start - 2)].tag != "PROPN"
            if not parted or (head["Fragment"] and (listing or any(mark.lemma != "," for mark in marks))):
                heads[-1].features["Cut"] = head.features["Cut"] = "Yes"
            head.features["Shares"] = "Yes" * (head["Subject"] == heads[-1]["Subject"])
        for mark in marks:
            mark.under(head if mark.lemma in _ENDS else heads[0], "punct")
        marks = []
        heads += [head] if not heads or head.relation == "conj" else []
    for node in nodes:
        if node.head is None and node is not heads[0]:
            node.under(heads[0], "punct" if node.tag == "PUNCT" else "dep")


def _without_brackets(nodes: Sequence[Node]) -> list[Node]:
    """Hang what is in brackets from the word before them, and give the rest."""
    kept: list[Node] = []
    opened: list[Node] = []
    for node in nodes:
        if opened:
            node.under(opened[0], "punct" if node.tag == "PUNCT" else "flat")
            opened = opened[:-1] if node.lemma in ")]" else [*opened, node] if node.lemma in "([" else opened
        elif node.lemma in "([" and kept:
            node.under(kept[-1], "punct")
            opened = [node]
        else:
            kept.append(node)
    return kept
