"""Carries a kind from one mention to the others: from a full name to a short one, and from a talking fox to the fox."""

from collections.abc import Sequence

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.kinds import Kind, kind_of, with_kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.trees.tree import Tree


def _recall(sentence: Sentence, names: dict[str, str]) -> None:
    """Give a sentence's lone names their kinds from `names`, and add its full names to that."""
    tree = sentence.tree
    for word in tree.words:
        parts = tree.children(word, "flat") + tree.children(word, "flat:name")
        if parts:
            if (kind := kind_of(sentence.labels, word)) and base(word) != "flat":
                names.setdefault(parts[-1].lemma, kind)
        elif word.upos == "PROPN" and word.lemma in names and kind_of(sentence.labels, word) in ("", Kind.NAME):
            sentence.relabel(word, with_kind(sentence.labels[word.id], names[word.lemma]))


def _personify(sentences: Sequence[Sentence]) -> None:
    """Make a person of every mention of something that acts as one somewhere, as a fox that talks does."""
    words = [
        (sentence, word) for sentence in sentences for word in sentence.tree.words if word.upos in ("NOUN", "PROPN")
    ]
    persons = {word.lemma.lower() for sentence, word in words if sentence.has(word, Label.PERSONAL)}
    for sentence, word in words:
        if word.lemma.lower() in persons:
            sentence.relabel(word, with_kind(sentence.labels[word.id], Kind.PERSON))


def read_alone(grammar: Grammar, tree: Tree) -> Sentence:
    """Label a sentence that belongs to no document, as the examples of induction do not."""
    sentence = grammar.read(tree)
    _recall(sentence, {})
    return sentence


class Names(Annotator):
    """Carries a name's kind from its full mention to the later, shorter ones."""

    needs = ("labels",)
    adds = ("kinds", "names")

    def annotate(self, document: AnalysedDocument) -> None:
        """Also leave the kind of each full name under `names`, by the lemma of its last word."""
        names = document.annotations["names"] = {}
        for sentence in document.sentences:
            _recall(sentence, names)
        if document.understood:
            _personify(document.sentences)
