"""The annotator that reads a document with the model's grammar."""

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.brackets import out_of_brackets
from quinductor_core.analysis.document import AnalysedDocument


class GrammarLabels(Annotator):
    """Rewrites each tree, and labels its words. A model without a grammar leaves them as they are."""

    needs = ("casing", "guesses")
    adds = ("labels", "kinds")

    def annotate(self, document: AnalysedDocument) -> None:
        """Replace one sentence at a time, so that a book's trees are not held twice."""
        if document.grammar:
            for place, sentence in enumerate(document.sentences):
                tree = out_of_brackets(sentence.tree) if document.understood else sentence.tree
                document.sentences[place] = document.grammar.read(tree)
