"""Fills a template's expressions with a tree's words."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from quinductor_core.templates.binding import Binding, Pattern
from quinductor_core.templates.candidate import Candidate, Piece
from quinductor_core.templates.expressions import ZONES, Constant, Expression, Node, Subtree, Zone
from quinductor_core.templates.zones import side_words, zone_words
from quinductor_core.trees.tree import Tree, Word

if TYPE_CHECKING:
    from quinductor_core.templates.template import Template

Pieces = tuple[Piece, ...]


class Site:
    """An anchor in a tree. It keeps what the many templates that are tried there would each work out again."""

    def __init__(self, tree: Tree, anchor: Word) -> None:
        self.tree, self.anchor = tree, anchor
        self._subtrees: dict[int, dict[int, Piece]] = {}

    @cached_property
    def written(self) -> dict[int, Piece]:
        """Each word as it is written, by its id."""
        return {word.id: Piece(word.form, word) for word in self.tree.words}

    @cached_property
    def zones(self) -> dict[str, list[Word]]:
        """The words of each zone."""
        return zone_words(self.tree, self.anchor)

    def subtree(self, word: Word) -> dict[int, Piece]:
        """Give a word's subtree in sentence order, by id."""
        if word.id not in self._subtrees:
            self._subtrees[word.id] = {member.id: self.written[member.id] for member in self.tree.subtree(word)}
        return self._subtrees[word.id]


Fill = Callable[[Site, Binding], Pieces]


def _constant(pieces: Pieces, site: Site, binding: Binding) -> Pieces:
    return pieces


def _node(node: Node, slot: int, site: Site, binding: Binding) -> Pieces:
    word = binding[slot]
    assert word is not None
    if node.lemma or node.inflection:
        return (Piece(word.lemma if node.lemma else word.form, word, node.lemma, node.inflection),)
    return (site.written[word.id],)


def _subtree(slot: int, negatives: tuple[tuple[int, bool], ...], site: Site, binding: Binding) -> Pieces:
    word = binding[slot]
    assert word is not None
    kept = site.subtree(word).copy() if negatives else site.subtree(word)
    for negative, star in negatives:
        if lost := binding[negative]:
            for id_ in (lost.id,) if star else site.subtree(lost):
                kept.pop(id_, None)
    return tuple(kept.values())


def _fill(expression: Expression, pattern: Pattern) -> Fill | None:
    """Prepare an expression for use. A zone must wait for the others, and gets None."""
    slot_of = pattern.slot_of
    if isinstance(expression, Constant):
        return partial(_constant, (Piece(expression.text),))
    if isinstance(expression, Node):
        return partial(_node, expression, slot_of[expression.chain])
    if isinstance(expression, Subtree):
        negatives = tuple((slot_of[expression.path_of(one)], one.star) for one in expression.negatives)
        return partial(_subtree, slot_of[expression.chain], negatives)
    return None


class Filler:
    """One template, made ready to apply."""

    def __init__(self, template: Template) -> None:
        expressions = template.question + template.answer
        self._template, self._pattern = template, Pattern(expressions)
        self._fills = [_fill(expression, self._pattern) for expression in expressions]
        self._zones = [(place, one) for place, one in enumerate(expressions) if isinstance(one, Zone)]
        self._tops, self._answer_tops = (
            [self._pattern.slot_of[one.chain] for one in side if isinstance(one, Subtree)]
            for side in (template.question, template.answer)
        )

    def _sides(self, filled: list[Pieces], site: Site, binding: Binding) -> dict[str, list[Word]]:
        """Give the words on either side of the answer, and of what its negatives removed."""
        hole = {piece.word.id for pieces in filled[len(self._template.question) :] for piece in pieces if piece.word}
        hole.update(*(site.subtree(top) for slot in self._answer_tops if (top := binding[slot])))
        return side_words(site.tree, site.anchor, hole)

    def _fill_zones(self, filled: list[Pieces], site: Site, binding: Binding) -> None:
        taken = {piece.word.id for pieces in filled for piece in pieces if piece.word}
        # No zone may bring back what the negatives of the question's subtrees removed.
        taken.update(*(site.subtree(top) for slot in self._tops if (top := binding[slot])))
        for place, zone in self._zones:
            words = (site.zones if zone.name in ZONES else self._sides(filled, site, binding))[zone.name]
            pieces = [site.written[word.id] for word in words if word.id not in taken]
            if zone.inflection and pieces:
                pieces[-1] = pieces[-1]._replace(inflection=zone.inflection)
            filled[place] = tuple(pieces)

    def candidates(self, site: Site) -> Iterator[Candidate]:
        """Give a candidate for each way that the template fits."""
        tree, anchor, cut = site.tree, site.anchor, len(self._template.question)
        for binding in self._pattern.bindings(tree, anchor):
            filled = [fill(site, binding) if fill else () for fill in self._fills]
            if filled.count(()) > len(self._zones):
                continue
            if self._zones:
                self._fill_zones(filled, site, binding)
            question, answer = sum(filled[:cut], ()), sum(filled[cut:], ())
            if question and answer:
                yield Candidate(tree, anchor, self._template, question, answer, self._pattern.numbered(binding))
