"""Finds what a document defines: in glossaries, and in sentences that say what something is or is called."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.documents.blocks import Block
from quinductor_core.items.draft import lemmas_of, stretch_of
from quinductor_core.items.types.statement import Statement, is_speaker, spelt_out
from quinductor_core.items.types.statements import is_unasked, statements_of
from quinductor_core.trees.marks import COMMAS, DOUBLE_MARKS, QUESTION_MARKS, SEMICOLONS
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Word

LONGEST_TERM, SHORTEST_MEANING, LONGEST_MEANING = 4, 2, 16
_NOUNS = ("NOUN", "PROPN")
_OBLIQUE_CASES = frozenset(
    f"Case={one}" for one in ["Acc", "Gen", "Dat", "Ins", "Loc", "Ine", "Ela", "Ill", "Ade", "Abl", "All", "Ess", "Tra"]
)
_JOINT = re.compile(r"(?:\s*\([^()]{1,30}\))?[\s:：=–—-]*")
_ANSWER_LABEL = re.compile(r"\s*(?:[^\W\d]{1,12} ?\d{0,3} ?[:：]|[^\W\d]\d{0,3}[.)] )\s*")
_AROUND_A_PREDICATE = ("nsubj", "csubj", "cop", "aux", "mark", "cc", "advcl", "parataxis", "expl", "discourse", "punct")


class GlossaryEntry(NamedTuple):
    """A glossary's term and its meaning, or a question and its answer, as spans of the document's clean text."""

    sentence: Sentence
    term: Span
    meaning: Span
    is_question: bool


class Definition(NamedTuple):
    """A term or a name, what a sentence says that it is, and how the sentence says so."""

    term: Stretch
    meaning: Statement
    how: str


class _Equation(NamedTuple):
    """The heads of a term and of its meaning, the dependents that the meaning leaves out, and the construction."""

    term: Word
    meaning: Word
    without: Sequence[Word]
    how: str


def _stripped(text: str, start: int, end: int) -> Span:
    own = text[start:end]
    return end - len(own.lstrip()), start + len(own.rstrip())


def _entry(document: AnalysedDocument, block: Block, following: Block | None, term: Span) -> GlossaryEntry | None:
    text, (start, end) = document.text, _stripped(document.text, *document.own_span(*term))
    last = document.own_span(*(block.cells[1] if len(block.cells) > 1 else (block.start, block.end)))[1]
    first = end
    if not re.search(r"\w", text[end:last]) and following:
        first, last = document.own_span(following.start, following.end)
    labelled = _ANSWER_LABEL.match(text, first, last)
    has_label = text[document.own_span(block.start, block.end)[0] : start].strip()
    is_question = bool(labelled and (text[end - 1 : end] in QUESTION_MARKS or has_label))
    joint = labelled if is_question else _JOINT.match(text, first, last)
    meaning = _stripped(text, joint.end() if joint else first, last)
    if start >= end or meaning[0] >= meaning[1] or not document.sentences:
        return None
    place = bisect_right(document.sentences, meaning[0], key=lambda sentence: sentence.tree.start)
    return GlossaryEntry(document.sentences[max(0, place - 1)], (start, end), meaning, is_question)


def entries_of(document: AnalysedDocument) -> Iterator[GlossaryEntry]:
    """Give the entries of the blocks that the readers marked."""
    for block, following in pairwise([*document.blocks, None]):
        for term in block.terms[:1] if block else ():
            if block and (entry := _entry(document, block, following, term)):
                yield entry


def _phrase(sentence: Sentence, head: Word, without: Sequence[Word] = ()) -> list[Word]:
    """Give a noun phrase without its adposition, what is set off from it, and some of its dependents."""
    kept = [head]
    for word in kept:
        for child in sentence.tree.children(word):
            outside = word is head and (child in without or base(child) in ("case", "cc"))
            aside = base(child) in ("appos", "parataxis", "advcl") and sentence.is_set_off(child)
            clause = word is head and base(child) == "conj" and sentence.is_predicate(child)
            if not (outside or aside or clause or is_implied(child) or child.id in sentence.bracketed):
                kept.append(child)
    words = sorted(kept, key=lambda word: word.id)
    real = [place for place, word in enumerate(words) if word.upos != "PUNCT" or word.form in DOUBLE_MARKS]
    return words[real[0] : real[-1] + 1] if real else []


def _term(sentence: Sentence, head: Word) -> Stretch | None:
    clauses = [one for one in sentence.dependents(head, "acl", "nmod", "conj") if sentence.is_set_off(one)]
    words = _phrase(sentence, head, [*clauses, *sentence.dependents(head, "appos", *_AROUND_A_PREDICATE, "advmod")])
    while words and words[0].upos == "PUNCT":
        words = words[1:]
    while words and words[-1].upos == "PUNCT":
        words = words[:-1]
    if head.upos not in (*_NOUNS, "X") or not words or words[-1].id - words[0].id != len(words) - 1:
        return None
    unfit = {Label.ANAPHOR, Label.POSSESSIVE, Label.VAGUE, Label.NEGATION, Label.LIGHT}
    if any(
        sentence.labels[word.id] & unfit or (word.upos in ("PRON", "VERB", "PUNCT") and word.form != "-")
        for word in words
    ):
        return None
    fused = any(first < words[0].id <= last for first, last in sentence.tree.multiword)
    if (
        fused
        or any(base(word) in ("nummod", "conj", "cop") for word in words if word is not head)
        or words[0].upos in ("ADV", "NUM")
    ):
        return None
    return Stretch(sentence, head, tuple(words)) if len(lemmas_of(words)) <= LONGEST_TERM else None


def _named(sentence: Sentence, verb: Word) -> Iterator[_Equation]:
    """Read "a stone is called the Kaaba", and "a stone called the Kaaba". The name stands next to the verb."""
    tree, above = sentence.tree, sentence.tree.parent(verb)
    group = [word.id for word in (verb, *sentence.dependents(verb, "aux", "expl"))]
    beside = [
        one
        for one in sentence.dependents(verb, "xcomp", "obj", "obl", "ccomp")
        if {tree.subtree(one)[0].id - 1, tree.subtree(one)[-1].id + 1}.intersection(group)
    ]
    for term in sentence.dependents(verb, "xcomp") or beside:
        described = [one for one in sentence.dependents(verb, "nsubj", "obj") if one is not term]
        yield from (_Equation(term, one, [], "naming") for one in described)
        if above and base(verb) in ("acl", "amod"):
            around = [verb, *sentence.dependents(above, *_AROUND_A_PREDICATE)]
            yield _Equation(term, above, around, "naming in passing")


def _equations(sentence: Sentence, naming: set[str]) -> Iterator[_Equation]:
    for word in sentence.tree.words:
        above, subjects = sentence.tree.parent(word), sentence.dependents(word, "nsubj")
        if any(sentence.marked(word, label) for label in (Label.NEGATION, Label.SUPPOSITION, Label.CONDITION)):
            continue
        if word.lemma.lower() in naming or word.form.lower() in naming:
            yield from _named(sentence, word)
        elif word.upos in _NOUNS and len(subjects) == 1 and base(word) in ("root", "conj", "parataxis"):
            around = sentence.dependents(word, *_AROUND_A_PREDICATE)
            fronted = sentence.dependents(word, "obl", "advmod", "nmod")
            around += [one for one in fronted if one.id < word.id and (base(one) != "nmod" or one.id < subjects[0].id)]
            if not sentence.dependents(word, "case") and _is_nominative(word):
                yield _Equation(subjects[0], word, around, "copula")
                if word.upos == "PROPN" or len(sentence.tree.subtree(subjects[0])) > LONGEST_TERM:
                    yield _Equation(word, subjects[0], [], "copula with the term last")
        elif above and _is_apposition(sentence, word, above):
            yield _Equation(above, word, sentence.dependents(word, "advmod"), "apposition")
            if word.upos == "PROPN":
                around = [word, *sentence.dependents(above, *_AROUND_A_PREDICATE, "obl", "advmod")]
                yield _Equation(word, above, around, "apposition with the term last")


def _is_nominative(word: Word) -> bool:
    return word.features.isdisjoint(_OBLIQUE_CASES)


def _is_apposition(sentence: Sentence, word: Word, above: Word) -> bool:
    """Tell whether a phrase describes the one before it, and is no member of a list."""
    if base(word) != "appos" or word.id in sentence.bracketed or not _is_nominative(word):
        return False
    listed = sentence.dependents(word, "conj") or len(sentence.dependents(above, "appos", "conj")) > 1
    return sentence.is_set_off(word) and not listed


class Definitions:
    """A document's glossary entries, and the definitions in its sentences."""

    def __init__(self, document: AnalysedDocument) -> None:
        statements = statements_of(document)
        self.entries = list(entries_of(document))
        self.defined: list[Definition] = []
        naming, listed = set(statements.words["naming"].split()), {entry.sentence for entry in self.entries}
        for sentence in (one for one in document.sentences if one not in listed and not is_unasked(one)):
            if QUESTION_MARKS.intersection(sentence.tree.text[-2:]) or sentence.tree.root.id in sentence.quoted:
                continue
            for term_head, head, without, how in _equations(sentence, naming):
                term, words = _term(sentence, term_head), _phrase(sentence, head, without)
                if term is None or head.upos != "NOUN" or any(word in term.words for word in words):
                    continue
                meaning = spelt_out(Statement(sentence, head, words, how), statements.style)
                if _defines(term, meaning):
                    self.defined.append(Definition(stretch_of(sentence, term.words), meaning, how))


def _defines(term: Stretch, meaning: Statement) -> bool:
    count = sum(word.upos in CONTENT_TAGS for word in meaning.words)
    own = lemmas_of(term.words)
    named = frozenset().union(*(lemmas_of(one.mention.words) for _, one in meaning.named if one.mention))
    if not own or own <= lemmas_of(meaning.words) | named or sum(mark in DOUBLE_MARKS for mark in meaning.text) % 2:
        return False
    pointing = any(word.head == meaning.head.id or word.upos != "PRON" for word in meaning.loose)
    before = [word for word in meaning.words if word.id < meaning.head.id]
    broken = any(word.form in COMMAS and word.head == meaning.head.id for word in before[:3])
    inflected = not _is_nominative(meaning.head) or not (_is_nominative(term.head) or "naming" in meaning.cut)
    if broken or inflected or any(is_speaker(term.sentence, word) for word in meaning.words):
        return False
    if meaning.words[0].upos in ("ADP", "ADV", "AUX") or any(word.form in SEMICOLONS for word in meaning.words):
        return False
    return max(SHORTEST_MEANING, len(own)) <= count <= LONGEST_MEANING and not pointing
