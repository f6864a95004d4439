"""The pack's annotators. They leave the texts of other languages alone."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from quinductor_core import AnalysedDocument, Annotator, Tree
from quinductor_zh.chain import link_sentence
from quinductor_zh.nodes import Node, nodes_of, tree_of
from quinductor_zh.script import is_traditional, simplified
from quinductor_zh.splitting import pieces_of

# A longer "sentence" is a table or a list, and gives no question.
MOST_WORDS = 150


def _names(document: AnalysedDocument) -> set[str]:
    """Give the words that the parser takes for a name more than once, and more often than not."""
    votes: Counter[str] = Counter()
    for word in (word for tree in document.trees for word in tree.words if len(word.form) > 1):
        votes[word.form] += 1 if word.upos == "PROPN" else -1
    return {simplified(form) for form, count in votes.items() if count > 1}


def _read(tree: Tree, names: set[str]) -> Iterator[tuple[list[Node], Tree]]:
    """Give the linked words of each piece of a sentence. A piece's text runs on to the sentence's own stop."""
    whole = nodes_of(tree, names)
    link_sentence(whole)
    pieces = list(pieces_of(whole))
    if len(pieces) == 1:
        yield whole, tree
        return
    fresh = nodes_of(tree, names)
    for piece, alone in pieces:
        nodes = fresh[piece]
        link_sentence(nodes)
        for node in nodes:
            node.features |= {} if alone else {"Rest": "Yes"}
        yield nodes, replace(tree, text=tree.text[nodes[0].start - tree.start :], start=nodes[0].start)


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
        single, read = False, []
        for place, sentence in enumerate(document.sentences):
            if len(sentence.tree.words) > MOST_WORDS:
                read.append((place, sentence))
                continue
            for nodes, tree in _read(sentence.tree, names):
                for node in nodes:
                    node.features |= {"Script": "Traditional"} if traditional else {}
                    node.features |= {"Follows": "Yes"} if single and node.head is None else {}
                single = not any(node.relation in ("conj", "advcl") for node in nodes)
                piece = copy(sentence)
                piece.tree = tree_of(nodes, tree)
                read.append((place, piece))
        document.sentences[:] = [piece for _, piece in read]
        # The encoder's vectors are listed by sentence, and the pieces of one share them.
        if vectors := document.annotations.get("vectors"):
            document.annotations["vectors"] = [vectors[place] for place, _ in read]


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
