"""Lets a question carry what makes it unique in its text, and no more."""

from dataclasses import replace

from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.analysis.terms import terms_of
from quinductor_core.templates.candidate import Candidate, source_words
from quinductor_core.trees.tree import Word

LONG_QUESTION = 12
# What a question's terms must add up to, by `Terms.rarity`, for a reader to know what is asked.
ENOUGH_RARITY = 2.5
_SETTINGS = (Kind.TIME, Kind.YEAR, Kind.PLACE)


def is_unique(sentence: Sentence, words: list[Word]) -> bool:
    """Tell whether some words say enough, and fit no other sentence."""
    if sentence.terms is None:
        return True
    terms = terms_of(sentence, words)
    return sentence.terms.rarity(sentence, terms) >= ENOUGH_RARITY and not sentence.terms.rivals(sentence, terms)


def shortened(candidate: Candidate, sentence: Sentence) -> Candidate:
    """Take out the optional phrases that point to nothing, and those of a long question, while it stays unique."""
    dangling = {
        word.id
        for word in source_words(candidate.question)
        if sentence.has(word, Label.ANAPHOR) and not {word.id, word.head} & sentence.referents.keys()
    }
    if len(candidate.question) <= LONG_QUESTION and not dangling:
        return candidate
    needed = {word.id for word in (*candidate.nodes.values(), *source_words(candidate.answer))}
    optional = (word for word in source_words(candidate.question) if sentence.has(word, Label.OPTIONAL))
    phrases = [{one.id for one in sentence.tree.subtree(word)} for word in optional]
    question = candidate.question
    for ids in sorted((ids for ids in phrases if not ids & needed), key=len, reverse=True):
        rest = tuple(piece for piece in question if not (piece.word and piece.word.id in ids))
        if (len(question) > LONG_QUESTION or ids & dangling) and is_unique(sentence, source_words(rest)):
            question = rest
    return replace(candidate, question=question)


def shared_setting(sentence: Sentence, head: Word) -> Word | None:
    """Find the time or place that opens a sentence, for a later clause that has no subject or setting of its own."""
    first = sentence.tree.parent(head)
    if sentence.terms is None or first is None or head.deprel != "conj":
        return None
    if sentence.dependents(head, "nsubj", "advmod", "advcl") or sentence.has(head, Label.SEQUEL):
        return None
    taken = {kind_of(sentence.labels, one) for one in sentence.dependents(head, "obl")}
    opening = min(one.id for one in (first, *sentence.dependents(first, "nsubj")))
    settings = [one for one in sentence.dependents(first, "obl") if one.id < opening]
    if len(settings) != 1 or taken & set(_SETTINGS):
        return None
    return settings[0] if kind_of(sentence.labels, settings[0]) in _SETTINGS else None
