"""Shift-reduce (3.3.2) and merging negatives (3.3.3): single words into subtree expressions."""

from collections.abc import Sequence
from typing import NamedTuple

from quinductor_core.methods.chains import chain_to
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.expressions import Constant, Expression, Negative, Node, Subtree
from quinductor_core.trees.tree import Tree, Word, ancestors


class _Phrase(NamedTuple):
    """Some words in sentence order, and the node whose subtree they are cut from."""

    top: Word
    words: tuple[Word, ...]


def word_expression(tree: Tree, piece: Piece) -> Expression:
    """Give the node-level expression, or the constant, for one piece."""
    return Node(chain_to(tree, piece.word), piece.is_lemma) if piece.word else Constant(piece.text)


def _reduce(tree: Tree, left: _Phrase | Piece, right: _Phrase | Piece) -> _Phrase | None:
    if isinstance(left, Piece) or isinstance(right, Piece):
        return None
    # A subtree is printed in sentence order, so words that the question reorders cannot merge.
    if left.words[-1].id >= right.words[0].id:
        return None
    above_left, above_right = ([side.top, *ancestors(tree, side.top)] for side in (left, right))
    common = next(word for word in above_left if word in above_right)
    if common is tree.root or min(above_left.index(common), above_right.index(common)) > 1:
        return None
    return _Phrase(common, left.words + right.words)


def _subtree_expression(tree: Tree, phrase: _Phrase) -> Subtree:
    """Subtract each word that the phrase lacks."""
    chain = chain_to(tree, phrase.top)
    negatives = [
        Negative(chain_to(tree, word, phrase.top) or chain[-1:], star=bool(tree.children(word)))
        for word in tree.subtree(phrase.top)
        if word not in phrase.words
    ]
    return Subtree(chain, tuple(negatives))


def shift_reduce(tree: Tree, pieces: Sequence[Piece]) -> list[Expression]:
    """Merge neighbours for as long as the two merging conditions hold. Numbers are word ids."""
    stack: list[_Phrase | Piece] = []
    for piece in pieces:
        stack.append(_Phrase(piece.word, (piece.word,)) if piece.word and not piece.is_lemma else piece)
        while len(stack) > 1 and (merged := _reduce(tree, stack[-2], stack[-1])):
            stack[-2:] = [merged]
    expressions = []
    for item in stack:
        if isinstance(item, Piece):
            expressions.append(word_expression(tree, item))
        else:
            expressions.append(_subtree_expression(tree, item) if item.words[1:] else Node(chain_to(tree, item.top)))
    return expressions


def merge_negatives(tree: Tree, expression: Expression) -> Expression:
    """Replace the negatives that together cover a subtree by that subtree's root. Numbers are word ids."""
    if not isinstance(expression, Subtree):
        return expression
    removed = {negative.chain[-1].number: negative for negative in expression.negatives}
    whole = {id_ for id_ in removed if id_ and all(word.id in removed for word in tree.subtree(tree.words[id_ - 1]))}
    merged = [
        negative._replace(star=id_ not in whole)
        for id_, negative in removed.items()
        if not any(step.number in whole for step in negative.chain[:-1])
    ]
    return Subtree(expression.chain, tuple(merged))
