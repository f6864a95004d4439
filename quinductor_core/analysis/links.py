"""Cause and sequence between clauses: "As a result", "This is because", "After that".

A linked clause gets an implied adverbial that stands for the other clause, so that the usual templates ask about it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Referent, Stretch
from quinductor_core.analysis.insertion import at_the_start, inserted, is_implied
from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.naming import Namer, piece_of
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.packs.pack import style_of
from quinductor_core.trees.marks import STOPS
from quinductor_core.trees.tree import Word

IMPLIED = "Implied=Yes"
MAX_WORDS = {Kind.REASON: 30, Kind.OCCASION: 14}
# A link is surest within a sentence, and least sure if the sentence before has several clauses.
WITHIN, ACROSS, TO_SEVERAL = 0.9, 0.85, 0.7

_BESIDE = ("conj", "parataxis")


class _Clause(NamedTuple):
    """A clause, by its sentence and its head's offset, which inserting words leaves alone."""

    sentence: Sentence
    start: int

    @property
    def head(self) -> Word:
        words = (word for word in self.sentence.tree.words if word.start == self.start and not is_implied(word))
        return max(words, key=self.sentence.is_predicate)


class _Link(NamedTuple):
    asked: _Clause
    kind: Kind
    other: _Clause
    whole: bool
    confidence: float


def _main_clauses(sentence: Sentence, top: Word) -> list[Word]:
    return [top, *filter(sentence.is_predicate, sentence.dependents(top, *_BESIDE))]


def _links(sentence: Sentence, previous: Sentence | None) -> Iterator[_Link]:
    for word in sentence.tree.words:
        labels = sentence.labels[word.id] & {Label.CONSEQUENCE, Label.EXPLANATION, Label.SEQUEL}
        if not labels:
            continue
        above = sentence.tree.parent(word)
        # In "This is why it fell", the clause above only points back.
        pointing = above is not None and not (above.upos == "VERB" or base(word) in _BESIDE)
        if above and not pointing:
            earlier = [one for one in _main_clauses(sentence, above) if one.id < word.id]
            source, confidence = sentence, WITHIN
        elif previous and (above is None or above.head == 0):
            earlier, source = _main_clauses(previous, previous.tree.root), previous
            confidence = ACROSS if len(earlier) == 1 else TO_SEVERAL
        else:
            continue
        if not earlier or not source.is_predicate(earlier[-1]):
            continue
        own, last = _Clause(sentence, word.start), _Clause(source, max(earlier, key=lambda one: one.id).start)
        if Label.CONSEQUENCE in labels:
            cause = last if source is sentence else _Clause(source, source.tree.root.start)
            yield _Link(own, Kind.REASON, cause, source is not sentence, confidence)
        elif Label.EXPLANATION in labels:
            yield _Link(last, Kind.REASON, own, True, confidence)
        else:
            yield _Link(own, Kind.OCCASION, last, False, confidence)


class Links(Annotator):
    """Inserts the implied adverbials, before other annotators note anything by a word's id."""

    needs = ("labels", "kinds")
    adds = ("links",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Leave the links under `links`, for `Statements`."""
        if not (document.understood and document.grammar):
            return
        sentences, settings = document.sentences, document.grammar.links
        by_sentence: dict[Sentence, dict[tuple[int, Kind], _Link]] = defaultdict(dict)
        for sentence, previous in zip(sentences, [None, *sentences], strict=False):
            for link in _links(sentence, previous):
                if link.kind == Kind.REASON or settings.after:
                    by_sentence[link.asked.sentence].setdefault((link.asked.start, link.kind), link)
        for sentence, links in by_sentence.items():
            for link in links.values():
                _imply(sentence, link.asked.head, link.kind, settings.features)
        document.annotations["links"] = [link for links in by_sentence.values() for link in links.values()]


def _imply(sentence: Sentence, head: Word, kind: Kind, features: str) -> None:
    own = dict(one.split("=", 1) for one in f"{IMPLIED}|{features}".split("|") if one)
    if base(head) != "advcl":
        own |= dict(one.split("=") for one in head.features if one.startswith("Order="))
    word = Word(0, "", kind, "SCONJ", head.id, "advcl", 0, 0, "|".join(map("=".join, own.items())))
    tree, number = inserted(sentence.tree, [(at_the_start(sentence.tree, head), word)])
    labels = {number[id_]: own for id_, own in sentence.labels.items()}
    new = frozenset({KIND + kind, *[Label.UNDER_NEGATION] * (kind == Kind.REASON)})
    sentence.renumber(tree, {one.id: labels.get(one.id, new) for one in tree.words})


def _statement(clause: _Clause, whole: bool) -> Stretch | None:
    """Give a clause's words without what only joins it on. Unless it is taken `whole`, those beside it go too."""
    sentence, head = clause.sentence, clause.head

    subject = min((one.id for one in sentence.dependents(head, "nsubj")), default=0)
    verb = min(one.id for one in (head, *sentence.dependents(head, "aux", "cop")))

    def joins_on(word: Word) -> bool:
        linked = sentence.labels[word.id] & {Label.CONSEQUENCE, Label.SEQUEL}
        beside = base(word) in _BESIDE and sentence.is_predicate(word) and not whole
        # Where a connective has put the verb before its subject, an answer cannot do without it.
        aside = sentence.has(word, Label.ASIDE) and not (whole and word.id + 1 == verb < subject)
        return bool(base(word) == "cc" or linked or beside or aside or IMPLIED in word.features)

    tree = sentence.tree
    words = [word for word in tree.subtree(head) if not sentence.is_outer_mark(word, head)]
    gone = {word.id for one in tree.children(head) if joins_on(one) for word in tree.subtree(one)}
    words = [word for word in words if word.id not in gone and word.id not in sentence.bracketed]
    real = [place for place, word in enumerate(words) if word.upos != "PUNCT" and word.form not in STOPS]
    return Stretch(sentence, head, tuple(words[real[0] : real[-1] + 1])) if real else None


class Statements(Annotator):
    """Gives each implied adverbial the clause that it stands for."""

    needs = ("links", "references")
    adds = ("statements",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Take only the links whose clauses are the same speaker's."""
        if not (document.understood and (grammar := document.grammar)):
            return
        namer = Namer(grammar, style_of(document.pack))
        for link in document.annotations.pop("links"):
            sentence, head, other = link.asked.sentence, link.asked.head, _statement(link.other, link.whole)
            [word] = (one for one in sentence.dependents(head, "advcl") if is_implied(one) and one.lemma == link.kind)
            sentence.omissible |= {word.id}
            if other is None or len(other.words) > MAX_WORDS[link.kind]:
                continue
            if sentence.reports.get(head.id) is not other.sentence.reports.get(other.head.id):
                continue
            if other.head.id not in other.sentence.quoted and any(
                one.id in other.sentence.speech_marks for one in other.sentence.tree.subtree(other.head)
            ):
                continue
            name = ""
            if link.kind == Kind.OCCASION:
                if not (clause := _with_its_subject(other, namer)):
                    continue
                name = namer.filled(grammar.links.after, "{clause}", clause)
            sort = "reason" if link.kind == Kind.REASON else "event"
            referent = Referent(sort, f"<{sort}>", name, other, link.confidence)
            sentence.referents = {**sentence.referents, word.id: referent}


def _with_its_subject(statement: Stretch, namer: Namer) -> str:
    """Write a clause with its references named. It may share the subject of the one before it."""
    sentence, head, words = statement
    if any(sentence.has(word, Label.NEGATION) or word.id in sentence.reports for word in words):
        return ""
    core = min(one.id for one in (head, *sentence.dependents(head, "nsubj", "aux", "cop")))
    # Behind a conjunction, a phrase that opened its sentence would be out of place.
    fronted = (one for one in sentence.dependents(head, "obl", "obj", "advmod", "advcl") if one.upos != "PRON")
    if any(one.id < core and one in words for one in fronted) and not sentence.in_place:
        return ""
    if not sentence.dependents(head, "nsubj"):
        above = sentence.tree.parent(head)
        subjects = sentence.dependents(above, "nsubj") if above and not sentence.dependents(above, "aux", "cop") else []
        if not subjects:
            return ""
        words = (*sentence.tree.subtree(subjects[0]), *words)
    return namer.worded(sentence, [piece_of(word) for word in words])
