"""Tells from the rest of a document whether a sentence's first word is a name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.trees.tree import Tree


def with_true_case(trees: Sequence[Tree], capitalised_nouns: bool = False) -> Iterator[Tree]:
    """Give each first word's lemma the case that the same word mostly has inside sentences.

    With no evidence a noun is taken for a common one, and an adjective is left to the parser.
    """
    inside = Counter(
        word.form
        for tree in trees
        for before, word in zip(tree.words, tree.words[1:], strict=False)
        if before.upos != "PUNCT"
    )
    for tree in trees:
        first = tree.words[0]
        lead = inside[first.form] - inside[first.form.lower()]
        capital = lead > 0 or (capitalised_nouns and first.upos == "NOUN")
        lemma = first.lemma[:1].upper() + first.lemma[1:] if capital else first.lemma.lower()
        if first.upos == "PROPN" and lead < 0 and not inside[first.form] and not tree.children(first):
            yield replace(tree, words=(replace(first, lemma=lemma, upos="NOUN"), *tree.words[1:]))
        elif (first.upos == "NOUN" or (lead and first.upos == "ADJ")) and lemma != first.lemma:
            yield replace(tree, words=(replace(first, lemma=lemma), *tree.words[1:]))
        else:
            yield tree


class Casing(Annotator):
    """Settles, from the whole document, which sentences open with a name."""

    adds = ("casing",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Correct the lemma and the tag of each sentence's first word."""
        cased = with_true_case(document.trees, document.pack.manifest.capitalised_nouns)
        for sentence, tree in zip(document.sentences, cased, strict=True):
            sentence.tree = tree
