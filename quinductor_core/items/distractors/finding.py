"""Finds the phrases of a sentence that could be options."""

import re
from collections.abc import Iterator, Sequence

from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import MAX_SENTENCE_WORDS, Sentence, base
from quinductor_core.items.distractors.phrases import CLAUSES, Phrase
from quinductor_core.packs.manifest import Endings
from quinductor_core.trees.marks import DOUBLE_MARKS
from quinductor_core.trees.tree import Word

LONGEST_NOUN_PHRASE = 9
PARTS = ("flat", "fixed", "compound", "goeswith", "clf")
_NEVER_INSIDE = ("cc", "parataxis", "discourse", "vocative", "dislocated", "list", "orphan")
_AROUND_A_NOUN = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl", "advmod", "case", "punct", "appos")
_EMPTY = frozenset(
    {
        Label.FIXED,
        Label.LIGHT,
        Label.VAGUE,
        Label.ANAPHOR,
        Label.POSSESSIVE,
        Label.NEGATION,
        Label.INTERROGATIVE,
        Label.ASIDE,
    }
)
_UNCERTAIN = frozenset({"PronType=Neg", "PronType=Int", "NumType=Ord"})


def is_noun(word: Word) -> bool:
    """Tell whether a word is a noun or a name, even one that its treebank calls an adverb for its ending."""
    return word.upos in ("NOUN", "PROPN") or (word.upos == "ADV" and word.xpos.startswith("NN"))


def unbroken(sentence: Sentence, members: Sequence[Word]) -> Sequence[Word]:
    """Give the words from the first member to the last, or none if a word that is not a mark intrudes."""
    ids = {word.id for word in members if word.upos != "PUNCT"}
    words = sentence.tree.words[min(ids) - 1 : max(ids)] if ids else ()
    return words if all(word.id in ids or word.upos == "PUNCT" for word in words) else ()


def extent(sentence: Sentence, head: Word, without: Sequence[Word]) -> Sequence[Word]:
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
    return unbroken(sentence, kept)


def term_words(sentence: Sentence, head: Word, described: bool = False) -> Sequence[Word]:
    """Give a word with the rest of its name or compound, and perhaps with its adjectives."""
    kept = [head]
    for word in kept:
        relations = (*PARTS, "amod") if described or head.upos == "PROPN" or word is not head else PARTS
        kept += [
            one
            for one in sentence.dependents(word, *relations)
            if one.upos not in ("ADP", "PART") or head.upos == "PROPN"
        ]
    return unbroken(sentence, kept)


def is_whole(phrase: Phrase) -> bool:
    """Tell whether a phrase's body is whole written words, and no part of a longer name."""
    words, first, last = phrase.sentence.tree.words, phrase.body[0], phrase.body[-1]
    before, after = words[max(0, first.id - 2) : first.id - 1], words[last.id : last.id + 1]
    shared = any(one.end > first.start for one in before) or any(one.start < last.end for one in after)
    joined = any(one.form == "-" and (one.end == first.start or one.start == last.end) for one in (*before, *after))
    return not (shared or joined or (phrase.named and any(word.upos == "PROPN" for word in (*before, *after))))


def _is_tidy(phrase: Phrase) -> bool:
    """Tell whether a phrase looks like one whole phrase that needs no context, and not like a wrong parse."""
    sentence, body = phrase.sentence, phrase.body
    if any(sentence.labels[word.id] & _EMPTY or word.features & _UNCERTAIN or word.upos == "PRON" for word in body):
        return False
    text = phrase.between(body[0].start, body[-1].end)
    if not re.fullmatch(r"[^\W\d][^\[\]():+/|,;=、，]*", text) or not DOUBLE_MARKS.isdisjoint(text):
        return False
    # A capital inside is the next line of a list.
    runs_on = any(word.upos != "PROPN" and word.form.istitle() and word.lemma.islower() for word in body[1:])
    clausal = any(base(word) in (*CLAUSES, "nsubj", "aux", "cop") for word in body if word is not phrase.head)
    edges = body[0].upos not in ("CCONJ", "ADP", "AUX", "ADV") or body[0] is phrase.head
    edges = edges and body[-1].upos not in ("CCONJ", "ADP", "DET", "AUX")
    return edges and is_whole(phrase) and not (clausal or phrase.is_clause or (runs_on and not phrase.named))


def _heads(sentence: Sentence) -> Iterator[Word]:
    for word in sentence.tree.words if len(sentence.tree.words) <= MAX_SENTENCE_WORDS else ():
        if (is_noun(word) or word.upos == "ADJ") and base(word) not in (*PARTS, "case", "mark", "dep", "det:nummod"):
            yield word


def terms(sentence: Sentence, place: int, endings: Endings, longer: bool = False) -> Iterator[Phrase]:
    """Give each adjective, name and noun, and each noun with its adjectives. `longer` adds whole noun phrases."""
    for head in _heads(sentence):
        extents = [term_words(sentence, head)]
        if is_noun(head):
            extents.append(term_words(sentence, head, described=True))
        if is_noun(head) and longer:
            around = sentence.dependents(head, *_AROUND_A_NOUN, "det", "acl", "nummod")
            extents += [
                extent(sentence, head, around + sentence.dependents(head, "conj")),
                extent(sentence, head, around),
            ]
        for words in {(one[0].id, one[-1].id): one for one in extents if 0 < len(one) <= LONGEST_NOUN_PHRASE}.values():
            if _is_tidy(phrase := Phrase(sentence, place, words, endings, head)):
                yield phrase
