"""Writes a referent's name to fit its place, and puts such names into a question."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quinductor_core.analysis.findings import Referent, Stretch
from quinductor_core.analysis.grammar import NOTHING, Grammar, matched
from quinductor_core.analysis.grammar_file import Naming
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.templates.candidate import NAMED, Piece, source_words
from quinductor_core.templates.rendering import Style, fused
from quinductor_core.trees.tree import Word

DEFINITE = "definite"
"""The inflection that makes "a fox" or "this fox" into "the fox", if the grammar has one."""


class Named(NamedTuple):
    """Pieces with names in them, the references that were replaced, and the ids of all that a reader can follow."""

    pieces: tuple[Piece, ...]
    replaced: list[tuple[Word, Referent]]
    followed: frozenset[int]


def piece_of(word: Word) -> Piece:
    """Give a word as it is written. An inserted one has no spacing of its own to keep."""
    return Piece(word.form, word, inflection="inserted" * is_implied(word))


def _spelt(name: str, word: Word) -> list[Piece]:
    return [Piece(part, word, inflection=NAMED) for part in name.split()]


def _is_always_named(referent: Referent) -> bool:
    return referent.sort == "description" or referent.again == referent.name != ""


def last_of_the_noun(sentence: Sentence, possessive: Word) -> int:
    """Give the id of the word after which the owner's name stands, where it follows what is owned."""
    noun = sentence.tree.words[possessive.head - 1]
    close = sentence.dependents(noun, "amod", "flat", "compound", "fixed")
    return max([noun.id, *(sentence.tree.subtree(one)[-1].id for one in close if not sentence.is_set_off(one))])


def with_names(sentence: Sentence, pieces: Sequence[Piece], known: Iterable[str] = ()) -> Named:
    """Name each referent where it is first met, unless it is `known`. Implied words that need no name are dropped."""
    seen, replaced, followed = set(known), [], set[int]()
    ids = {word.id for word in source_words(pieces)}
    covered = {
        id_: reference
        for reference, one in sentence.referents.items()
        if one.name and one.covers <= ids
        for id_ in one.covers - {reference}
    }
    written: list[Piece] = []
    waiting: dict[int, list[Piece]] = {}
    for piece in pieces:
        word = piece.word
        referent = word and sentence.referents.get(word.id)
        if word is None or word.id in covered:
            written += [piece] * (word is None)
            continue
        if referent and referent.entity in seen and not _is_always_named(referent):
            followed.add(word.id)
            written += _spelt(referent.again, word) if referent.again else [piece] * bool(piece.text)
        elif referent and referent.name and referent.covers <= ids:
            followed.add(word.id)
            replaced.append((word, referent))
            if referent.leaves is None:
                written += _spelt(referent.name, word)
            else:
                written += _spelt(referent.leaves, word)
                last = last_of_the_noun(sentence, word)
                waiting[last] = _spelt(referent.name, word) if last in ids else [Piece("", word)]
        elif word.id not in sentence.omissible:
            written.append(piece)
        if word.id in followed or (not referent and base(word) != "compound"):
            seen.add(referent.entity if referent else sentence.entities.get(word.id, ""))
        written += waiting.pop(word.id, [])
    return Named((*written, *(one for own in waiting.values() for one in own)), replaced, frozenset(followed))


class Namer:
    """Writes stretches of a document in one language."""

    def __init__(self, grammar: Grammar, style: Style) -> None:
        self._grammar, self._style = grammar, style

    def worded(self, sentence: Sentence, pieces: Sequence[Piece]) -> str:
        """Write pieces with their references named, or give "" if one cannot be."""
        named = with_names(sentence, pieces)
        loose = (word for word in source_words(named.pieces) if word.id not in named.followed)
        pointing = any(sentence.has(word, Label.ANAPHOR) or sentence.has(word, Label.POSSESSIVE) for word in loose)
        if pointing or not all(piece.text for piece in named.pieces):
            return ""
        return self._style.phrase(sentence.tree, named.pieces)

    def filled(self, pattern: str, slot: str, words: str) -> str:
        """Put words into a slot of the grammar's, fused with the word before it where the language does that."""
        before, _, after = pattern.partition(slot)
        (rest, _, last), (first, gap, more) = before.rstrip().rpartition(" "), words.partition(" ")
        joined = fused(last, first, self._style.joins) if before.endswith(" ") else None
        return f"{rest} {joined}{gap}{more}{after}".lstrip() if joined else before + words + after

    def _inflected(self, stretch: Stretch, inflections: Iterable[str]) -> list[Piece]:
        """Apply inflections to each word. Each rule reads the form that the one before it gave."""
        sentence, pieces = stretch.sentence, []
        for word in stretch.words:
            form = word.form
            for inflection in inflections if word.id not in sentence.referents or word is stretch.head else ():
                if form not in ("", NOTHING):
                    form = self._grammar.inflect(sentence.tree, word, inflection, form)
            if form == word.form:
                pieces.append(piece_of(word))
            elif form != NOTHING:
                pieces.append(Piece(form, word, inflection=NAMED))
        return pieces

    def name(self, stretches: Sequence[Stretch], naming: Naming) -> str:
        """Write the first of some mentions that fits a place as it stands, or else the first that can be inflected."""
        grammar = self._grammar
        fitting = [one for one in stretches if grammar.fits(naming, one.sentence.tree, one.head)]
        for stretch in fitting or (stretches if naming.inflection else ()):
            inflections = [DEFINITE] * (DEFINITE in grammar.inflections) + [naming.inflection] * (not fitting)
            pieces = self._inflected(stretch, inflections)
            # A demonstrative that became an article points at nothing any more.
            plain = [piece._replace(word=None) if _was_pointing(stretch, piece) else piece for piece in pieces]
            if name := self.worded(stretch.sentence, plain):
                matches = ((matched(pattern, name), replacement) for pattern, replacement in naming.spelling)
                spelt = next((found.expand(replacement) for found, replacement in matches if found), name)
                return unicodedata.normalize("NFC", spelt)
        return ""


def _was_pointing(stretch: Stretch, piece: Piece) -> bool:
    changed = piece.word is not None and piece.inflection == NAMED
    return bool(changed and piece.word and stretch.sentence.has(piece.word, Label.ANAPHOR))
