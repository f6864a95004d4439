"""Redraws each Swahili tree before the grammar reads it. The parser has seen too few sentences to be trusted."""

from dataclasses import replace

from quinductor_core import AnalysedDocument, Annotator, Tree


class SwahiliTrees(Annotator):
    """Keeps the encoder's guess at each noun's kind. It `adds` guesses too, so that the grammar waits for it."""

    needs = ("guesses",)
    adds = ("guesses",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Leave other languages alone, and the paper method, whose templates fit the parser's own trees."""
        if document.pack.code != "sw" or not document.understood:
            return
        from quinductor_sw.clauses import attach
        from quinductor_sw.tagging import names_in, tagged

        names = names_in(document.trees)
        for sentence in document.sentences:
            tree: Tree = sentence.tree
            nodes = tagged(tree, names)
            attach(nodes)
            sentence.tree = replace(tree, words=tuple(node.as_word() for node in nodes))
