"""Tells from the rest of a document whether a sentence's first word is a name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quinductor_core.trees.tree import Tree


def with_true_case(trees: Sequence[Tree]) -> Iterator[Tree]:
    """Give each first word's lemma the case that the same word mostly has inside sentences."""
    inside = Counter(
        word.form
        for tree in trees
        for before, word in zip(tree.words, tree.words[1:], strict=False)
        if before.upos != "PUNCT"
    )
    for tree in trees:
        first = tree.words[0]
        lead = inside[first.form] - inside[first.form.lower()]
        lemma = first.lemma[:1].upper() + first.lemma[1:] if lead > 0 else first.lemma.lower()
        if lead and first.upos in ("NOUN", "ADJ") and lemma != first.lemma:
            yield replace(tree, words=(replace(first, lemma=lemma), *tree.words[1:]))
        else:
            yield tree
