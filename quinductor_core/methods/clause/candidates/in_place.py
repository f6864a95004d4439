"""Cuts a clause out for a question that leaves its words in their order. It needs no subject, and may have two."""

from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.extraction import Clause, Incomplete, as_clause
from quinductor_core.trees.marks import COMMAS
from quinductor_core.trees.tree import Word, ancestors


def _phrase(sentence: Sentence, top: Word) -> list[Word]:
    kept = [top]
    for word in kept:
        children = sentence.tree.children(word)
        kept += [one for one in children if not (sentence.has(one, Label.ASIDE) or sentence.is_outer_mark(one, top))]
    # A mark that hangs from a bracket goes with it.
    inside = sentence.bracketed
    kept = [word for word in kept if word.id not in inside and not (word.upos == "PUNCT" and word.head in inside)]
    ids = {word.id for word in kept}
    if top.id not in ids or any(word.head not in ids for word in kept if word is not top):
        raise Incomplete("a part of it hangs from something in brackets")
    return kept


def _shared_topic(sentence: Sentence, head: Word, own: list[Word]) -> Word | None:
    """Give the last topic before a clause that has no subject, if it stands in a clause beside or above it."""
    tree = sentence.tree
    if any(word.deprel == "nsubj" or sentence.has(word, Label.TOPIC) for word in own if word.head == head.id):
        return None
    heads = [head, *ancestors(tree, head)]
    clauses = heads + [one for above in heads for one in sentence.dependents(above, "advcl", "conj")]
    clauses += [one for clause in clauses for one in sentence.dependents(clause, "advcl", "conj")]
    topics = [one for clause in clauses for one in tree.children(clause) if sentence.has(one, Label.TOPIC)]
    return max((one for one in topics if one.id < head.id and one not in own), key=lambda one: one.id, default=None)


def _is_stray(sentence: Sentence, mark: Word, words: list[Word], head: Word) -> bool:
    """Tell whether a mark ends the clause, or followed something that is gone."""
    quoted = mark.id in sentence.quoted and head.id not in sentence.quoted
    if mark.upos != "PUNCT" or quoted or any(word.head == mark.id for word in words):
        return False
    previous = next((id_ for id_ in range(mark.id - 1, 0, -1) if id_ not in sentence.bracketed), 0)
    closing = mark.id > head.id and all(word.upos == "PUNCT" for word in words if word.id > mark.id)
    before = next((word for word in words if word.id == previous), None)
    # In "A is, what?", too little follows the subject for a comma.
    defined = head.upos not in ("VERB", "ADJ") and sentence.has(sentence.tree.words[mark.head - 1], Label.TOPIC)
    return closing or (mark.form in COMMAS and (before is None or (defined and before.upos in ("ADP", "PART"))))


def extract_in_place(sentence: Sentence, head: Word) -> Clause:
    """Make the tree of the clause at `head`, without its asides and brackets, or raise Incomplete."""
    own = _phrase(sentence, head)
    topic = _shared_topic(sentence, head, own)
    words = sorted({*own, *(_phrase(sentence, topic) if topic else ())}, key=lambda word: word.id)
    if len(words) == 1:
        raise Incomplete("it is a single word")
    words = [word for word in words if word is head or not _is_stray(sentence, word, words, head)]
    return as_clause(sentence, head, words, {topic.id: topic.deprel} if topic else {})
