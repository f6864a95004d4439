"""Sentence transformation (3.3.1): each word of a question as a word of the sentence, or as a constant."""

from collections.abc import Sequence
from itertools import pairwise

from quinductor_core.templates.candidate import Piece
from quinductor_core.trees.tree import Tree, Word, ancestors

BEAM = 64


def alternatives(sentence: Tree, asked: Word) -> list[Piece]:
    """List the sentence's words that can stand for a question's word, nearest the root first.

    Words with the same form come before all whose lemma it is.
    """
    form = asked.form.lower()
    ordered = sorted(sentence.words, key=lambda word: (sum(1 for _ in ancestors(sentence, word)), word.id))
    by_form = [Piece(word.form, word) for word in ordered if word.form.lower() == form]
    return by_form or [Piece(word.lemma, word, is_lemma=True) for word in ordered if word.lemma.lower() == form]


def distance(pieces: Sequence[Piece]) -> int:
    """Sum the differences between neighbouring words' ids. The less, the longer the unbroken phrases."""
    return sum(abs(a - b) for a, b in pairwise(piece.word.id for piece in pieces if piece.word))


def transform(sentence: Tree, question: Sequence[Word]) -> list[Piece]:
    """Choose the first combination of alternatives with the least distance that uses no word twice.

    Punctuation counts only where it also follows the word before it in the sentence.
    """
    beam: list[tuple[tuple[int, ...], list[Piece]]] = [((), [])]
    for asked in question:
        options = alternatives(sentence, asked)
        fallback = [] if asked.upos == "PUNCT" else [Piece(asked.form.lower())]
        grown = []
        for order, chosen in beam:
            used = {piece.word.id for piece in chosen if piece.word}
            free = [(place, [one]) for place, one in enumerate(options) if one.word and one.word.id not in used]
            if asked.upos == "PUNCT":
                last = chosen[-1].word if chosen else None
                free = [(place, one) for place, one in free if last and one[0].word and one[0].word.id == last.id + 1]
            grown += [((*order, place), chosen + added) for place, added in free or [(0, fallback)]]
        beam = sorted(grown, key=lambda entry: (distance(entry[1]), entry[0]))[:BEAM]
    return beam[0][1]
