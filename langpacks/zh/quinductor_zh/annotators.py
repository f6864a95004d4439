"""The pack's annotators. They leave the texts of other languages alone."""

from collections import Counter
from dataclasses import replace

from quinductor_core import AnalysedDocument, Annotator
from quinductor_zh.chain import link_sentence
from quinductor_zh.nodes import nodes_of, tree_of
from quinductor_zh.script import is_traditional, simplified

# A longer "sentence" is a table or a list, and gives no question.
MOST_WORDS = 150


def _names(document: AnalysedDocument) -> set[str]:
    """Give the words that the parser takes for a name more than once, and more often than not."""
    votes: Counter[str] = Counter()
    for word in (word for tree in document.trees for word in tree.words if len(word.form) > 1):
        votes[word.form] += 1 if word.upos == "PROPN" else -1
    return {simplified(form) for form, count in votes.items() if count > 1}


class Clauses(Annotator):
    """Rebuilds each tree from the parser's tags and the order of the words, before the grammar reads it.

    The parser has seen little Chinese. It tells a word's class well, but not how a chain of clauses hangs together.
    """

    needs = adds = ("guesses",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Also give every word its simplified spelling as its lemma, and the text's script as a feature."""
        if document.grammar is None:
            return
        names, traditional = _names(document), is_traditional("".join(tree.text for tree in document.trees))
        single = False
        for sentence in (one for one in document.sentences if len(one.tree.words) <= MOST_WORDS):
            nodes = nodes_of(sentence.tree, names)
            link_sentence(nodes)
            for node in nodes:
                node.features |= {"Script": "Traditional"} if traditional else {}
                node.features |= {"Follows": "Yes"} if single and node.head is None else {}
            single = not any(node.relation in ("conj", "advcl") for node in nodes)
            sentence.tree = tree_of(nodes, sentence.tree)


class TraditionalReasons(Annotator):
    """Lets a reason in another clause be asked for in traditional characters, as one in the same clause is."""

    needs = adds = ("links",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Change the features of the word that stands for such a reason, which has an empty span."""
        for sentence in document.sentences:
            tree = sentence.tree
            if "Script=Traditional" in tree.root.features and any(one.start == one.end for one in tree.words):
                asked = "Case=Why|Class=Traditional"
                words = (replace(one, feats=asked) if one.start == one.end else one for one in tree.words)
                sentence.tree = replace(tree, words=tuple(words))
