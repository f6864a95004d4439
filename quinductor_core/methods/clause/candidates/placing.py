"""Moves phrases and marks in a question, after its template has ordered the rest."""

from collections.abc import Sequence

from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.templates.candidate import NAMED, Piece, source_words
from quinductor_core.templates.rendering import trimmed
from quinductor_core.trees.marks import DOUBLE_MARKS
from quinductor_core.trees.tree import Word


def with_trailing_phrases(sentence: Sentence, head: Word, pieces: Sequence[Piece]) -> list[Piece]:
    """Put each phrase that is labelled `Trailing` at the end, after a comma."""
    placed = list(pieces)
    for top in (word for word in source_words(pieces) if word is not head and sentence.has(word, Label.TRAILING)):
        ids = {word.id for word in sentence.tree.subtree(top)}
        own = [piece for piece in placed if piece.word and piece.word.id in ids]
        rest = trimmed([piece for piece in placed if piece not in own])
        placed = [*rest, Piece(",", top, inflection=NAMED), *trimmed(own)] if rest else placed
    return placed


def with_closing_commas(sentence: Sentence, pieces: Sequence[Piece]) -> list[Piece]:
    """Give back the comma that closed an apposition, if the question has the one that opened it, and goes on."""
    words, placed = sentence.tree.words, list(pieces)
    for top in (word for word in source_words(pieces) if word.deprel == "appos"):
        own = [word.id for word in sentence.tree.subtree(top) if word.upos != "PUNCT"] or [top.id]
        ids = [piece.word.id if piece.word else 0 for piece in placed]
        marks = words[own[0] - 2], *words[own[-1] : own[-1] + 1]
        if [mark.form for mark in marks] == [",", ","] and marks[0].id in ids and own[-1] in ids[:-1]:
            end = ids.index(own[-1]) + 1
            if ids[end] != own[-1] and any(map(str.isalnum, placed[end].text)):
                placed.insert(end, Piece(",", marks[1], inflection=NAMED))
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


def without_inner_stops(pieces: Sequence[Piece]) -> list[Piece]:
    """Drop a sentence's comma or full stop from inside a closing quotation mark, where American usage puts it."""
    following = [*(piece.text for piece in pieces[1:]), ""]
    return [piece for piece, after in zip(pieces, following, strict=False) if not _is_inner_stop(piece, after)]


def unquoted(answer: Sequence[Piece]) -> tuple[Piece, ...]:
    """Take an answer out of its quotation marks if they hold such a stop, since it must be one stretch of the text."""
    wrapped = len(answer) > 3 and answer[0].text in DOUBLE_MARKS and _is_inner_stop(answer[-2], answer[-1].text)
    return tuple(answer[1:-2] if wrapped else answer)


def _is_inner_stop(piece: Piece, after: str) -> bool:
    return piece.text in (".", ",") and piece.word is not None and after in ('"', "”")
