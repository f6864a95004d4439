"""Over-generation for a model with a grammar: its templates on each asserted clause."""

from collections.abc import Iterator
from itertools import islice

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import MAX_SENTENCE_WORDS, Sentence
from quinductor_core.methods.clause.candidates.assertion import clause_heads
from quinductor_core.methods.clause.candidates.extraction import Clause, Incomplete, extract
from quinductor_core.methods.clause.candidates.in_place import extract_in_place
from quinductor_core.methods.clause.candidates.restating import restate
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.rules import MAX_PER_SENTENCE, Rules
from quinductor_core.trees.tree import Word


def clauses(sentence: Sentence) -> Iterator[tuple[Word, Clause | str]]:
    """Give each clause's head, with the clause or with the reason why nothing is asked about it."""
    if len(sentence.tree.words) > MAX_SENTENCE_WORDS:
        yield sentence.tree.root, f"the sentence has over {MAX_SENTENCE_WORDS} words"
        return
    for head, problem in clause_heads(sentence):
        if not problem and sentence.has(head, Label.UNASKED):
            problem = "the grammar says that it makes no question"
        try:
            yield head, problem or (extract_in_place if sentence.in_place else extract)(sentence, head)
        except Incomplete as reason:
            yield head, str(reason)


def applied(rules: Rules, grammar: Grammar, clause: Clause) -> Iterator[Candidate]:
    """Apply the rules to one clause. A candidate is lost if the grammar cannot inflect its verb."""
    for candidate in rules.candidates(clause.tree):
        restated = restate(candidate, clause, grammar)
        if all(piece.text for piece in restated.question):
            yield restated


def clause_candidates(rules: Rules, grammar: Grammar, sentence: Sentence) -> list[Candidate]:
    """Apply the rules to every asserted clause."""
    asserted = (clause for _, clause in clauses(sentence) if isinstance(clause, Clause))
    return list(islice((one for clause in asserted for one in applied(rules, grammar, clause)), MAX_PER_SENTENCE))
