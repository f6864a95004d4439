"""Finds what a document defines: in glossaries, and in sentences that say what something is or is called."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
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
from quinductor_core.trees.marks import COLONS, COMMAS, DASHES, DOUBLE_MARKS, QUESTION_MARKS, SEMICOLONS, STOPS
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Word

LONGEST_TERM, SHORTEST_MEANING, LONGEST_MEANING = 4, 2, 16
_NOUNS = ("NOUN", "PROPN")
_OBLIQUE_CASES = frozenset(
    f"Case={one}"
    for one in ["Acc", "Gen", "Dat", "Ins", "Loc", "Ine", "Ela", "Ill", "Ade", "Abl", "All", "Ess", "Tra", "Par"]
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
    if (
        head.upos not in (*_NOUNS, "X", *["ADJ"] * (base(head) == "obl"))
        or not words
        or words[-1].id - words[0].id != len(words) - 1
    ):
        return None
    if any("PronType=Dem" in word.features for word in words):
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
    """Read "a stone is called the Kaaba". The name stands next to the verb."""
    tree = sentence.tree
    group = [word.id for word in (verb, *sentence.dependents(verb, "aux", "expl"))]
    beside = [
        one
        for one in sentence.dependents(verb, "xcomp", "obj", "obl", "ccomp")
        if {tree.subtree(one)[0].id - 1, tree.subtree(one)[-1].id + 1}.intersection(group)
    ]
    for term in sentence.dependents(verb, "xcomp") or tree.children(verb, "obl:name") or beside:
        described = [one for one in sentence.dependents(verb, "nsubj", "obj") if one is not term]
        yield from (_Equation(term, one, [], "naming") for one in described)


def is_listed(word: Word, listed: Collection[str]) -> bool:
    """Tell whether a word's lemma or form is in one of a pack's lists."""
    return word.lemma.lower() in listed or word.form.lower() in listed


def _meant(sentence: Sentence, verb: Word) -> Iterator[_Equation]:
    """Read "literacy means the ability to read"."""
    meanings = sentence.dependents(verb, "obj", "xcomp") or sentence.dependents(verb, "obl")
    if base(verb) == "root" and len(meanings) == 1:
        yield from (_Equation(one, meanings[0], [], "a verb of meaning") for one in sentence.dependents(verb, "nsubj"))


def _equations(sentence: Sentence, naming: set[str], defining: set[str]) -> Iterator[_Equation]:
    for word in sentence.tree.words:
        above, subjects = sentence.tree.parent(word), sentence.dependents(word, "nsubj")
        if any(sentence.marked(word, label) for label in (Label.NEGATION, Label.SUPPOSITION, Label.CONDITION)):
            continue
        if is_listed(word, naming):
            yield from _named(sentence, word)
        elif is_listed(word, defining):
            yield from _meant(sentence, word)
        elif word.upos in _NOUNS and len(subjects) == 1 and base(word) in ("root", "conj", "parataxis"):
            around = sentence.dependents(word, *_AROUND_A_PREDICATE)
            fronted = sentence.dependents(word, "obl", "advmod", "nmod")
            around += [one for one in fronted if one.id < word.id and (base(one) != "nmod" or one.id < subjects[0].id)]
            # Where the verb comes last, two bare nouns may be a fragment.
            unmarked = word.form == word.lemma and not sentence.dependents(subjects[0], "case")
            fragment = sentence.in_place and unmarked and not sentence.dependents(word, "cop")
            if not (sentence.dependents(word, "case") or is_inflected(word) or fragment):
                yield _Equation(subjects[0], word, around, "copula")
                if word.upos == "PROPN":
                    yield _Equation(word, subjects[0], [], "copula with the term last")
        elif above and _is_apposition(sentence, word, above):
            # After a common noun, what looks like an apposition is mostly the next member of a list.
            if above.upos == "PROPN" or _is_introduced(sentence, above, word):
                yield _Equation(above, word, sentence.dependents(word, "advmod"), "apposition")
            if word.upos == "PROPN" and not sentence.dependents(above, "case"):
                around = [word, *sentence.dependents(above, *_AROUND_A_PREDICATE, "obl", "advmod")]
                yield _Equation(word, above, around, "apposition with the term last")


def _is_introduced(sentence: Sentence, term: Word, meaning: Word) -> bool:
    """Tell whether a term with no indefinite article is followed by "a ... that ...", which explains it."""
    articles = [{one for det in sentence.dependents(word, "det") for one in det.features} for word in (term, meaning)]
    told = sentence.dependents(meaning, "acl") and not sentence.dependents(term, "nmod")
    return bool(told) and "Definite=Ind" in articles[1] - articles[0]


def is_inflected(*words: Word) -> bool:
    """Tell whether any of some words has a case in which it cannot stand alone."""
    return any(word.features & _OBLIQUE_CASES for word in words)


def _is_apposition(sentence: Sentence, word: Word, above: Word) -> bool:
    """Tell whether a phrase describes the one before it, and is no member of a list."""
    if base(word) != "appos" or word.id in sentence.bracketed or is_inflected(word):
        return False
    listed = sentence.dependents(word, "conj") or len(sentence.dependents(above, "appos", "conj")) > 1
    return sentence.is_set_off(word) and not listed


def called_in(sentence: Sentence, naming: Collection[str], before: Sentence) -> Stretch | None:
    """Read "This is called erosion", where "this" or "this process" is all that the sentence before tells."""
    if not is_listed(verb := sentence.tree.root, naming) or sentence.marked(verb, Label.NEGATION):
        return None
    parts = sentence.dependents(verb, "nsubj", "obj", "xcomp", "obl")
    first = next(word for word in sentence.tree.words if not is_implied(word))
    pointer = next((one for one in parts if first in (one, *sentence.dependents(one, "det"))), None)
    points = "PronType=Dem" in first.features or (
        sentence.has(first, Label.ANAPHOR) and "PronType=Prs" not in first.features
    )
    if not (pointer and points) or "Number=Plur" in pointer.features or first.id in sentence.referents:
        return None
    said = lemmas_of(before.tree.words)
    names = [one for one in parts if one is not pointer and one.upos in _NOUNS]
    term = _term(sentence, names[0]) if len(names) == 1 and pointer.lemma.lower() not in said else None
    return (
        term
        if term and len(lemmas_of(sentence.tree.subtree(pointer))) < 2 and not lemmas_of(term.words) <= said
        else None
    )


class Definitions:
    """A document's glossary entries, and the definitions in its sentences."""

    def __init__(self, document: AnalysedDocument) -> None:
        statements = statements_of(document)
        self.entries = list(entries_of(document))
        self.defined: list[Definition] = []
        naming, listed = set(statements.words["naming"].split()), {entry.sentence for entry in self.entries}
        defining = set(statements.own_words.get("defining", "").split())
        for sentence in (one for one in document.sentences if one not in listed and not is_unasked(one)):
            unfinished = (QUESTION_MARKS | COLONS).intersection(sentence.tree.text[-2:])
            if unfinished or sentence.tree.root.id in sentence.quoted:
                continue
            for term_head, head, without, how in _equations(sentence, naming, defining):
                term, words = _term(sentence, term_head), _phrase(sentence, head, without)
                if term is None or head.upos != "NOUN" or any(word in term.words for word in words):
                    continue
                meaning = spelt_out(Statement(sentence, head, words, how), statements.style)
                if _defines(term, meaning) and _is_telling(term, meaning):
                    self.defined.append(Definition(stretch_of(sentence, term.words), meaning, how))


def _is_telling(term: Stretch, meaning: Statement) -> bool:
    """Tell whether a meaning describes one thing, and the term is its name and no reference such as "the event"."""
    sentence, head = term.sentence, meaning.head
    members = [one for one in sentence.dependents(head, "conj") if one in meaning.words]
    plural = "Number=Plur" in term.head.features and "Number=Plur" not in head.features
    if len(members) > 1 or (members and plural) or sentence.dependents(head, "nummod"):
        return False
    if sentence.dependents(term.head, "conj") and "naming" not in meaning.cut:
        return False
    if any(word.head == head.id and base(word) in ("cop", "nsubj", "mark", "cc") for word in meaning.words):
        return False
    if any(word.form in STOPS or word.form in DASHES for word in meaning.words) or sentence.has(head, Label.VAGUE):
        return False
    # A capital after the term shows that its name goes on.
    after = sentence.tree.words[term.words[-1].id : term.words[-1].id + 1]
    if any(word.form[:1].isupper() for word in after) or meaning.words[0].form in DOUBLE_MARKS:
        return False
    if "VerbForm=Fin" in meaning.words[0].features:
        return False
    # Where the verb comes last, a noun often only wraps a clause up, as in "the fact that".
    if sentence.in_place and any(base(word) in ("advcl", "ccomp") for word in meaning.words):
        return False
    if any(word.upos == "PROPN" for word in term.words) or meaning.cut == "naming":
        return True
    definite = any("Definite=Def" in word.features for word in term.words)
    past = any("Tense=Past" in word.features for word in (sentence.tree.root, *sentence.dependents(head, "cop")))
    return not ((definite and past) or term.head.id in sentence.referents)


def _defines(term: Stretch, meaning: Statement) -> bool:
    count = sum(word.upos in CONTENT_TAGS for word in meaning.words)
    own = lemmas_of(term.words)
    named = frozenset().union(*(lemmas_of(one.mention.words) for _, one in meaning.named if one.mention))
    if not own or own <= lemmas_of(meaning.words) | named or sum(mark in DOUBLE_MARKS for mark in meaning.text) % 2:
        return False
    pointing = any(word.head == meaning.head.id or word.upos != "PRON" for word in meaning.loose)
    before = [word for word in meaning.words if word.id < meaning.head.id]
    broken = any(word.form in COMMAS and word.head == meaning.head.id for word in before[:3])
    agreeing = [meaning.head, *term.sentence.dependents(meaning.head, "det", "amod")]
    inflected = is_inflected(*agreeing) or (is_inflected(term.head) and "naming" not in meaning.cut)
    # An apposition has its noun's case, which the parser often misses in a name, but a preposition shows.
    declined = any(one.startswith("Case=") for word in agreeing for one in word.features)
    inflected = inflected or (declined and meaning.cut == "apposition" and base(term.head) != "nsubj")
    if broken or inflected or any(is_speaker(term.sentence, word) for word in meaning.words):
        return False
    if meaning.words[0].upos in ("ADP", "ADV", "AUX") or any(word.form in SEMICOLONS for word in meaning.words):
        return False
    return max(SHORTEST_MEANING, len(own)) <= count <= LONGEST_MEANING and not pointing
