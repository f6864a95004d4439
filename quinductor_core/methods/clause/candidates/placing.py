"""Moves and adds whole phrases in a question, after its template has ordered the rest."""

from collections.abc import Sequence

from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.templates.candidate import NAMED, Piece, source_words
from quinductor_core.templates.rendering import trimmed
from quinductor_core.trees.tree import Word


def with_trailing_phrases(sentence: Sentence, pieces: Sequence[Piece]) -> list[Piece]:
    """Put each phrase that is labelled `Trailing` at the end, after a comma."""
    placed = list(pieces)
    for top in (word for word in source_words(pieces) if sentence.has(word, Label.TRAILING)):
        ids = {word.id for word in sentence.tree.subtree(top)}
        own = [piece for piece in placed if piece.word and piece.word.id in ids]
        rest = trimmed([piece for piece in placed if piece not in own])
        placed = [*rest, Piece(",", top, inflection=NAMED), *trimmed(own)] if rest else placed
    return placed


def after_the_subject(sentence: Sentence, head: Word, pieces: Sequence[Piece], phrase: str) -> tuple[Piece, ...]:
    """Put a phrase after a question's finite verb, and after the subject that follows that."""
    verbs = [*sentence.dependents(head, "aux", "cop"), head]
    finite = min(verbs, key=lambda verb: "VerbForm=Fin" not in verb.features)
    subjects = sentence.dependents(head, "nsubj") or sentence.dependents(sentence.tree.parent(head) or head, "nsubj")
    ids = {finite.id, *(word.id for one in subjects for word in sentence.tree.subtree(one))}
    ids |= {one.id for one in sentence.tree.children(head) if sentence.has(one, Label.CLITIC)}
    at = max(
        (place + 1 for place, piece in enumerate(pieces) if piece.word and piece.word.id in ids), default=len(pieces)
    )
    return (*pieces[:at], *(Piece(part, head, inflection=NAMED) for part in phrase.split()), *pieces[at:])
