"""Pos-morph expressions: a word's tag with its features, such as `NOUN/Number=Sing`."""

from quinductor_core.trees.tree import Word


def pos_morph(word: Word) -> str:
    """Give a word's pos-morph expression."""
    return f"{word.upos}/{word.feats}" if word.feats else word.upos


def bare_tag(expression: str) -> str:
    """Drop an expression's features."""
    return expression.partition("/")[0]
