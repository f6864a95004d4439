"""Finds the phrases of a sentence that could be options."""

import re
from collections.abc import Iterator, Sequence

from quinductor_core.analysis.kinds import kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.items.distractors.clauses import cuts
from quinductor_core.items.distractors.phrases import CLAUSES, NOMINAL_TAGS, Phrase
from quinductor_core.packs.manifest import Endings
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.rendering import answer_span
from quinductor_core.trees.marks import DOUBLE_MARKS
from quinductor_core.trees.tree import Word

_PARTS_OF_A_WORD = ("flat", "fixed", "compound", "goeswith", "amod", "det", "case", "mark", "clf", "dep")
_NEVER_INSIDE = ("cc", "parataxis", "discourse", "vocative", "dislocated", "list", "orphan")
_AROUND_A_PREDICATE = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl")
_POINTING = frozenset({Label.ANAPHOR, Label.POSSESSIVE})
_EMPTY = frozenset({Label.FIXED, Label.LIGHT, Label.VAGUE})
_HEDGING = frozenset({Label.VAGUE, Label.NEGATION, Label.INTERROGATIVE})
_UNCERTAIN = frozenset({"PronType=Neg", "PronType=Int", "Degree=Cmp"})


def _is_garbled(phrase: Phrase) -> bool:
    """Tell whether a phrase runs on into a list's next line or into its clause, or has lost a part."""
    sentence, core = phrase.sentence, phrase.core
    capitals = (word for word in core[1:] if word.upos != "PROPN" and word.form.istitle() and word.lemma.islower())
    if (any(capitals) and not phrase.named) or sum(map(DOUBLE_MARKS.__contains__, phrase.text)) % 2:
        return True
    # A relative clause of a bare verb has had its complement hung elsewhere.
    relatives = (word for word in core if word.deprel == "acl:relcl" and word.upos == "VERB")
    if any(not sentence.dependents(word, "obj", "obl", "xcomp", "ccomp", "advmod") for word in relatives):
        return True
    if any(sentence.dependents(word, "case", "mark") for word in phrase.dependents("appos")):
        return True
    return not phrase.is_clause and bool(phrase.dependents(*CLAUSES, "nsubj", "obj", "aux"))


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
    return edges and opening and not (unfinished or cut or _is_garbled(phrase)) and commas <= max(0, listed - 1)


def stands_alone(phrase: Phrase) -> bool:
    """Tell whether a phrase says something without the sentence around it."""
    labels = phrase.sentence.labels
    if any(labels[word.id] & _POINTING for word in phrase.core):
        return False
    if phrase.finite:
        return True
    if phrase.is_clause or phrase.head.upos not in NOMINAL_TAGS:
        return not any(word.upos == "PRON" and base(word) != "nsubj" for word in phrase.core)
    modifiers = phrase.dependents("amod", "det", "advmod")
    return not (
        labels[phrase.head.id] & _EMPTY
        or any(labels[word.id] & _HEDGING or word.features & _UNCERTAIN for word in modifiers)
        or any(word.upos == "PRON" and not phrase.sentence.has(word, Label.RELATIVE) for word in phrase.core)
    )


def can_be_matched(answer: Phrase) -> bool:
    """Tell whether an answer is plain enough to pass for an option. "Also some of the rest" would stand out."""
    if answer.is_clause:
        return len(set(answer.marker)) == len(answer.marker)
    words = answer.sentence.labels
    hedged = words[answer.head.id] & _EMPTY or any(words[one.id] & _HEDGING for one in answer.dependents("amod", "det"))
    return not (hedged or answer.core[0].upos in ("ADV", "CCONJ") or _is_garbled(answer))


def _extent(sentence: Sentence, head: Word, without: Sequence[Word]) -> list[Word]:
    """Give a word and what hangs below it, less what is set off or bracketed, and some of its dependents."""
    kept = [head]
    for word in kept:
        for child in sentence.tree.children(word):
            relation = base(child)
            outside = word is head and (child in without or relation in _NEVER_INSIDE)
            clause = relation == "conj" and sentence.is_predicate(child) and not sentence.is_predicate(word)
            aside = relation in ("acl", "appos", "advcl", "nmod", "parataxis") and sentence.is_set_off(child)
            bracketed = child.id in sentence.bracketed and head.id not in sentence.bracketed
            if not (outside or clause or aside or bracketed):
                kept.append(child)
    return sorted(kept, key=lambda word: word.id)


def _left_out(sentence: Sentence, head: Word) -> Iterator[list[Word]]:
    """Give the dependents to leave out, for each phrase that a word heads."""
    if base(head) in _PARTS_OF_A_WORD:
        return
    if sentence.is_predicate(head) or base(head) in CLAUSES:
        yield from cuts(sentence, head)
    if (
        base(head) not in CLAUSES
        and head.upos != "VERB"
        and (head.upos in NOMINAL_TAGS or kind_of(sentence.labels, head))
    ):
        around = ("advmod", *_AROUND_A_PREDICATE * sentence.is_predicate(head))
        full_name = head.upos == "PROPN" and bool(sentence.dependents(head, "flat"))
        for without in ((), ("conj", "appos", *(("nmod", "acl", "amod") if full_name else ()))):
            yield sentence.dependents(head, *around, *without)


def phrases(sentence: Sentence, place: int, endings: Endings) -> Iterator[Phrase]:
    """Give each noun phrase, number and clause, with and without what is coordinated with it."""
    tree = sentence.tree
    for head in tree.words:
        spans = (
            answer_span(tree, [Piece(word.form, word) for word in _extent(sentence, head, without)])
            for without in _left_out(sentence, head)
        )
        for start, end in dict.fromkeys(filter(None, spans)):
            yield Phrase(
                sentence, place, [word for word in tree.words if start <= word.start and word.end <= end], endings
            )
