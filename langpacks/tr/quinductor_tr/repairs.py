"""Mends trees by Turkish word order, which a grammar's guards cannot see. A clause ends in its predicate."""

from quinductor_core import AnalysedDocument, Annotator, LanguagePack, Tree
from quinductor_tr.forms import NOUNS, QUOTES, is_bare_noun, is_finite_verb
from quinductor_tr.phrases import (
    check_cases,
    end_compound_verbs_in_their_heads,
    end_names_in_their_heads,
    lean_on_the_word_before,
    return_complements,
    return_modifiers,
    what_is_called,
)
from quinductor_tr.sketch import Node, Sketch
from quinductor_tr.subjects import find_a_subject, one_subject, set_off_subject

# A longer sentence gives no item, and the repairs take more than linear time.
MOST_WORDS = 120
_JOINTS = frozenset({",", ";", "ve", "ama", "ancak", "fakat", "çünkü", "zira"})


def _predicates(sketch: Sketch) -> list[tuple[Node, int]]:
    """Find and tag the main clauses' predicates, each with the id of its clause's last word."""
    found: list[tuple[Node, int]] = []
    depth, quoted = 0, False
    last = max((node.id for node in sketch.nodes if node.tag != "PUNCT"), default=0)
    for node in sketch.nodes:
        depth += (node.form == "(") - (node.form == ")")
        quoted ^= node.form in QUOTES
        before = sketch.after(node, -1)
        if depth or quoted or not (node.id == last or sketch.text_after(node) in _JOINTS):
            continue
        if before and node.has("Copula", "Yes") and not (found and found[-1][1] == before.id):
            node.tag = "AUX"
            node.attach(before, "cop")
            found.append((before, node.id))
        elif is_finite_verb(node, before, node.id == last):
            node.tag, node.features["VerbForm"] = "VERB", "Fin"
            found.append((node, node.id))
    return found if found and found[-1][1] == last else []


def _head_the_list(sketch: Sketch, predicate: Node) -> None:
    """Let the member of a list that has the copula head it."""
    first = predicate.head
    if not first or predicate.relation != "conj" or first.tag == "VERB" or sketch.children(first, "cop"):
        return
    for child in sketch.children(first, "nsubj", "obl", "advmod", "advcl"):
        child.head = predicate
    first.attach(predicate, "conj")
    for joint in sketch.children(predicate, "cc"):
        joint.attach(first)


def _relation_to_a_predicate(node: Node) -> str:
    if node.relation not in ("root", "conj", "parataxis"):
        return node.relation
    return "advcl" if node.tag == "VERB" else "nsubj" if is_bare_noun(node) else "dep"


def _enclose(clause: list[Node], predicate: Node) -> None:
    """Let no word of a clause but its predicate depend on another clause."""
    for node in clause:
        if node.tag != "PUNCT" and node in clause[:2] and {node.lower, clause[0].lower} <= _JOINTS:
            node.attach(predicate, "cc")
        elif node is not predicate and node.head not in clause:
            node.attach(predicate, _relation_to_a_predicate(node))


def repaired(tree: Tree) -> Tree:
    """Mend one tree. A sentence that does not end in its predicate keeps its clauses as they are."""
    sketch = Sketch(tree)
    for _, last in tree.multiword:
        sketch.nodes[last - 1].features["Copula"] = "Yes"
    check_cases(sketch)
    end_names_in_their_heads(sketch)
    end_compound_verbs_in_their_heads(sketch)
    lean_on_the_word_before(sketch)
    predicates, start = _predicates(sketch), 0
    for predicate, _ in predicates:
        if predicate.tag in NOUNS:
            _head_the_list(sketch, predicate)
    if predicates:
        root = predicates[0][0]
        *_, old = root.upwards()
        old.attach(root, _relation_to_a_predicate(old))
        for predicate, _ in predicates[1:]:
            predicate.attach(root, "conj")
    for predicate, end in predicates:
        clause, start = sketch.nodes[start:end], end
        _enclose(clause, predicate)
        set_off_subject(sketch, clause, predicate)
        if predicate.tag == "VERB":
            return_modifiers(sketch, predicate)
        return_complements(sketch, predicate)
        one_subject(sketch, predicate)
        find_a_subject(sketch, clause, predicate)
        what_is_called(sketch, clause, predicate)
    return sketch.tree()


class Repairs(Annotator):
    """Mends a Turkish document's trees before the grammar reads them. It also runs on the seeds, as guesses do."""

    def __init__(self, pack: LanguagePack) -> None:
        self.needs = self.adds = ("guesses",) if pack.code == "tr" else ()

    def annotate(self, document: AnalysedDocument) -> None:
        """Leave other languages alone, and a model without a grammar, which has learnt from the parser's own trees."""
        for sentence in document.sentences if self.adds and document.grammar else ():
            if len(sentence.tree.words) <= MOST_WORDS:
                sentence.tree = repaired(sentence.tree)
