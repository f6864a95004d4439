"""Pieces to text, with the source's spelling, case and spacing."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from quinductor_core.templates.candidate import NAMED, Piece
from quinductor_core.trees.marks import BRACKETS, CORNER_QUOTES, QUOTES
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, source_text

_LINE_BREAK = re.compile(r"\s*[\n-\r\x85\u2028\u2029]\s*")
_PAIRS = BRACKETS | CORNER_QUOTES
_QUOTES = QUOTES - {*_PAIRS, *_PAIRS.values()}

Joins = Sequence[tuple[re.Pattern[str], str]]


def fused(left: str, right: str, joins: Joins) -> str | None:
    """Give two words as the first of a pack's joins that fits writes them, if one does."""
    found = ((pattern.fullmatch(f"{left} {right}"), replacement) for pattern, replacement in joins)
    return next((match.expand(replacement) for match, replacement in found if match), None)


def unwrapped(text: str) -> str:
    """Join the lines of hard-wrapped text."""
    return text if text.isprintable() else _LINE_BREAK.sub(" ", text)


def _as_written(piece: Piece) -> bool:
    return not (piece.is_lemma or piece.inflection)


def _were_neighbours(left: Piece, right: Piece) -> bool:
    if not (left.word and right.word and right.word.id == left.word.id + 1):
        return False
    return not (left.is_lemma or left.inflection or right.is_lemma or right.inflection)


def _is_mark(piece: Piece) -> bool:
    tagged = piece.word is None or piece.word.upos == "PUNCT"
    return (
        tagged
        and not piece.text.isalpha()
        and all(unicodedata.category(character)[0] == "P" for character in piece.text)
    )


def _unpaired(pieces: Sequence[Piece]) -> tuple[set[int], set[int]]:
    """Give the places of the brackets and quotes that have no partner, and of those that have one."""
    opened: list[int] = []
    alone, paired = set(), set()
    for place, piece in enumerate(pieces):
        if not _is_mark(piece):
            continue
        last = pieces[opened[-1]].text if opened else ""
        if piece.text == _PAIRS.get(last) or (piece.text in _QUOTES and last in _QUOTES):
            paired |= {opened.pop(), place}
        elif piece.text in _PAIRS or piece.text in _QUOTES:
            opened.append(place)
        elif piece.text in _PAIRS.values():
            alone.add(place)
    return alone | set(opened), paired


def trimmed(pieces: Sequence[Piece]) -> list[Piece]:
    """Drop the punctuation at either end, except for brackets and quotes whose partners remain."""
    if pieces and not (_is_mark(pieces[0]) or _is_mark(pieces[-1])):
        return list(pieces)
    _, paired = _unpaired(pieces)
    kept = [place for place, piece in enumerate(pieces) if place in paired or not _is_mark(piece)]
    return list(pieces[kept[0] : kept[-1] + 1]) if kept else []


def answer_span(tree: Tree, pieces: Sequence[Piece]) -> Span | None:
    """Give the stretch of the source that an answer is, or None if it is not one unbroken stretch."""
    kept = trimmed(pieces)
    words = [piece.word for piece in kept if piece.word and _as_written(piece)]
    if not words or len(words) != len(kept):
        return None
    if words[0].start == words[-1].end:
        return None
    ids = [word.id for word in words]
    skipped = [word for word in tree.words[ids[0] : ids[-1]] if word.id not in ids]
    if ids != sorted(set(ids)) or any(word.upos != "PUNCT" for word in skipped):
        return None
    return words[0].start, max(word.end for word in words if word.start < word.end or len(words) == 1)


@dataclass(frozen=True, slots=True)
class Style:
    """How a language writes a question.

    `full_forms` mends half of a contraction that stands alone, and `joins` fuses words that a question brings together.
    """

    question_mark: str = "?"
    question_opener: str = ""
    word_separator: str = " "
    full_forms: Mapping[str, str] = field(default_factory=dict)
    joins: Joins = ()
    dotless_i: bool = False

    def _gap(self, tree: Tree, left: Piece, right: Piece) -> str:
        before, after = left.word, right.word
        if right.inflection == NAMED and right.text == ",":
            return ""
        if before and after and _were_neighbours(left, right):
            return unwrapped(source_text(tree, before.end, max(before.end, after.start)))
        if before and after and after.id == before.id + 2 and source_text(tree, before.end, after.start) == "-":
            return "-"
        closes = (
            after
            and right.inflection != NAMED
            and _glued(tree, after.id - 1)
            and (_is_mark(right) or after.upos == "PART")
        )
        if closes and after and (after.upos == "PART" or not _glued(tree, after.id) or _is_mark_after(tree, after)):
            return self.word_separator if right.text.lower() in self.full_forms else ""
        opens = before and _is_mark(left) and _glued(tree, before.id) and not _glued(tree, before.id - 1)
        return "" if opens else self.word_separator

    def _spell(self, tree: Tree, pieces: Sequence[Piece], place: int) -> str:
        piece = pieces[place]
        word = piece.word
        if word is None or not _as_written(piece):
            return piece.text
        for first, last in tree.multiword:
            if first <= word.id <= last:
                begin = place - (word.id - first)
                around = pieces[max(0, begin) : begin + last - first + 1]
                if [one.word and _as_written(one) and one.word.id for one in around] != list(range(first, last + 1)):
                    return self.full_forms.get(piece.text.lower(), piece.text)
                token = source_text(tree, tree.words[first - 1].start, tree.words[last - 1].end)
                return token if word.id == first else ""
        return unwrapped(piece.text)

    def _written(self, tree: Tree, pieces: Sequence[Piece], opens: bool) -> str:
        alone, _ = _unpaired(pieces)
        kept = trimmed([piece for place, piece in enumerate(pieces) if place not in alone])
        parts = [""]
        for place, piece in enumerate(kept):
            spelt = self._spell(tree, kept, place)
            if (
                (place or not opens)
                and piece.inflection != NAMED
                and piece.word
                and capital_by_position(tree, piece.word)
            ):
                spelt = uncapitalised(spelt, self.dotless_i)
            may_join = place and self.joins and not _were_neighbours(kept[place - 1], piece)
            if may_join and (joined := fused(parts[-1], spelt, self.joins)):
                parts[-1] = joined
            else:
                parts += [self._gap(tree, kept[place - 1], piece) if place else "", spelt]
        return "".join(parts)

    def phrase(self, tree: Tree, pieces: Sequence[Piece]) -> str:
        """Write words as they would stand inside a sentence."""
        return self._written(tree, pieces, opens=False)

    def question(self, tree: Tree, pieces: Sequence[Piece], around: str = "") -> str:
        """Write a question: a capital first, the question mark last, and no stray punctuation.

        `around` has words to put before and after it, with `{question}` in its place.
        """
        before, _, after = around.rpartition("{question}")
        written = self._written(tree, pieces, not before)
        return capitalised(f"{before}{self.question_opener}{written}{after}{self.question_mark}", self.dotless_i)


def uncapitalised(text: str, dotless_i: bool = False) -> str:
    """Make a text's first letter small. With `dotless_i`, "I" is the capital of "ı", as in Turkish."""
    first = "i" if text[:1] == "İ" else "ı" if dotless_i and text[:1] == "I" else text[:1].lower()
    return first + text[1:]


def capitalised(text: str, dotless_i: bool = False) -> str:
    """Give a text's first word a capital, unless it is a blank or is spelt like "iPod"."""
    first = found.start() if (found := re.search(r"\w", text)) else 0
    if re.match("[a-z]+[A-Z]", text[first:]):
        return text
    letter = text[first : first + 1]
    return text[:first] + ("İ" if dotless_i and letter == "i" else letter.title()) + text[first + 1 :]


def _glued(tree: Tree, left: int) -> bool:
    """Tell whether the word with this id touches the next."""
    return 0 < left < len(tree.words) and tree.words[left - 1].end >= tree.words[left].start


def _is_mark_after(tree: Tree, word: Word) -> bool:
    return tree.words[word.id].upos == "PUNCT"


def capital_by_position(tree: Tree, word: Word) -> bool:
    """Tell whether a word has its capital only because it opened the sentence."""
    for earlier in tree.words[: word.id - 1]:
        if (earlier.upos != "PUNCT" and earlier.start < earlier.end) or earlier.form in _QUOTES:
            return False
    named_by_lemma = word.lemma[:1].isupper() and word.upos not in ("VERB", "AUX", "ADP", "DET")
    if word.upos == "PROPN" or word.form[1:] != word.form[1:].lower() or named_by_lemma:
        return False
    following = tree.words[word.id : word.id + 1]
    # Where every noun has a capital, its lemma has one too.
    named = [one for one in following if one.form[:1].isupper() and (one.upos != "NOUN" or one.lemma[:1].islower())]
    opens_a_name = word.upos in ("ADJ", "NOUN") and named and not named[0].deprel.startswith("appos")
    return not (opens_a_name and word.head > word.id)
