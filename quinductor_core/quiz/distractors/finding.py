"""Finds the phrases of a sentence that could be options."""

import re
from collections.abc import Iterator, Sequence

from quinductor_core.clauses.labels import Label, kind_of
from quinductor_core.clauses.sentence import Sentence, base
from quinductor_core.quiz.distractors.phrases import CLAUSES, NOMINAL_TAGS, Phrase
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.rendering import answer_span
from quinductor_core.trees.tree import Word

_PARTS_OF_A_WORD = ("flat", "fixed", "compound", "goeswith", "amod", "det", "case", "mark", "clf", "dep")
_NEVER_INSIDE = ("cc", "parataxis", "discourse", "vocative", "dislocated", "list", "orphan")
_AROUND_A_PREDICATE = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl")
_POINTING = frozenset({Label.ANAPHOR, Label.POSSESSIVE})
_EMPTY = frozenset({Label.FIXED, Label.LIGHT, Label.VAGUE})
_HEDGING = frozenset({Label.VAGUE, Label.NEGATION, Label.INTERROGATIVE})
_UNCERTAIN = frozenset({"PronType=Neg", "PronType=Int", "Degree=Cmp"})


def is_tidy(phrase: Phrase) -> bool:
    """Tell whether a phrase looks like one whole phrase, and not like the result of a wrong parse."""
    first, last = phrase.core[0], phrase.core[-1]
    edges = first.upos not in ("PUNCT", "CCONJ", "ADP", "AUX", "ADV") and last.upos not in (
        "CCONJ",
        "ADP",
        "DET",
        "AUX",
    )
    commas = sum(word.upos == "PUNCT" and word.form != "-" for word in phrase.core)
    listed = len(phrase.dependents("conj"))
    unfinished = listed and not any(word.upos == "CCONJ" for word in phrase.core)
    opening = re.fullmatch(r"[\w$£€][^\[\]:+/|]*", phrase.text) is not None
    words = phrase.sentence.tree.words
    beside = (*words[max(0, first.id - 2) : first.id - 1], *words[last.id : last.id + 1])
    cut = phrase.named and any(word.upos == "PROPN" for word in beside)
    return edges and opening and not (unfinished or cut) and commas <= max(0, listed - 1)


def stands_alone(phrase: Phrase) -> bool:
    """Tell whether a phrase says something without the sentence around it."""
    labels = phrase.sentence.labels
    if any(labels[word.id] & _POINTING for word in phrase.core):
        return False
    if phrase.head.upos not in NOMINAL_TAGS:
        return not any(word.upos == "PRON" and base(word) != "nsubj" for word in phrase.core)
    modifiers = phrase.dependents("amod", "det", "advmod")
    return not (
        labels[phrase.head.id] & _EMPTY
        or any(labels[word.id] & _HEDGING or word.features & _UNCERTAIN for word in modifiers)
        or any(word.upos == "PRON" and not phrase.sentence.has(word, Label.RELATIVE) for word in phrase.core)
    )


def _extent(sentence: Sentence, head: Word, without: Sequence[str]) -> list[Word]:
    """Give a word and what hangs below it, less what is set off or bracketed, and its dependents of some relations."""
    kept = [head]
    for word in kept:
        for child in sentence.tree.children(word):
            relation = base(child)
            outside = word is head and (relation in without or relation in _NEVER_INSIDE)
            clause = relation == "conj" and sentence.is_predicate(child) and not sentence.is_predicate(word)
            aside = relation in ("acl", "appos", "advcl", "nmod", "parataxis") and sentence.is_set_off(child)
            bracketed = child.id in sentence.bracketed and head.id not in sentence.bracketed
            if not (outside or clause or aside or bracketed):
                kept.append(child)
    return sorted(kept, key=lambda word: word.id)


def phrases(sentence: Sentence, place: int) -> Iterator[Phrase]:
    """Give each noun phrase, number and subordinate clause, with and without what is coordinated with it."""
    tree = sentence.tree
    for head in tree.words:
        clause = base(head) in CLAUSES
        if base(head) in _PARTS_OF_A_WORD or not (
            clause or head.upos in NOMINAL_TAGS or kind_of(sentence.labels, head)
        ):
            continue
        around = () if clause else ("advmod", *_AROUND_A_PREDICATE * sentence.is_predicate(head))
        full_name = head.upos == "PROPN" and bool(sentence.dependents(head, "flat"))
        spans = (
            answer_span(tree, [Piece(word.form, word) for word in _extent(sentence, head, (*around, *without))])
            for without in ((), ("conj", "appos", *(("nmod", "acl", "amod") if full_name else ())))
        )
        for start, end in dict.fromkeys(filter(None, spans)):
            yield Phrase(sentence, place, [word for word in tree.words if start <= word.start and word.end <= end])
