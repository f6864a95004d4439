"""Over-generation for a model with a grammar: its templates on each asserted clause."""

from collections.abc import Iterator
from itertools import islice

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import MAX_SENTENCE_WORDS, Sentence
from quinductor_core.methods.clause.candidates.assertion import DENIED, clause_heads
from quinductor_core.methods.clause.candidates.context import in_context
from quinductor_core.methods.clause.candidates.extraction import Clause, Incomplete, extract
from quinductor_core.methods.clause.candidates.in_place import extract_in_place
from quinductor_core.methods.clause.candidates.precision import is_unique, shared_setting, shortened
from quinductor_core.methods.clause.candidates.restating import restate
from quinductor_core.templates.candidate import Candidate, source_words
from quinductor_core.templates.rules import MAX_PER_SENTENCE, Rules
from quinductor_core.trees.tree import Word


def _may_stay_denied(sentence: Sentence, head: Word) -> bool:
    """Tell whether a denied clause has a part that can be asked for with the negation kept."""
    negated = sentence.has(head, Label.NEGATION) or sentence.marked(head, Label.NEGATION)
    return negated and sentence.marked(head, Label.UNDER_NEGATION)


def clauses(sentence: Sentence) -> Iterator[tuple[Word, Clause | str]]:
    """Give each clause's head, with the clause or with the reason why nothing is asked about it."""
    if len(sentence.tree.words) > MAX_SENTENCE_WORDS:
        yield sentence.tree.root, f"the sentence has over {MAX_SENTENCE_WORDS} words"
        return
    for head, problem in clause_heads(sentence):
        if problem == DENIED and _may_stay_denied(sentence, head):
            problem = None
        if not problem and sentence.has(head, Label.UNASKED):
            problem = "the grammar says that it makes no question"
        try:
            yield head, problem or (extract_in_place if sentence.in_place else extract)(sentence, head)
        except Incomplete as reason:
            yield head, str(reason)


def _restated(rules: Rules, grammar: Grammar, clause: Clause) -> list[Candidate]:
    return [restate(candidate, clause, grammar) for candidate in rules.candidates(clause.tree)]


def _precise(rules: Rules, grammar: Grammar, clause: Clause) -> Iterator[Candidate]:
    """Give each candidate with its sentence's setting if it needs that, and without what it does not need."""
    sentence, head = clause.sentence, clause.source(clause.tree.root)
    setting = None if sentence.in_place else shared_setting(sentence, head)
    wider = extract(sentence, head, setting) if setting else None
    fuller: list[Candidate] | None = None
    for candidate in _restated(rules, grammar, clause):
        if wider and not is_unique(sentence, source_words(candidate.question)):
            fuller = rules.candidates(wider.tree) if fuller is None else fuller
            alike = (restate(one, wider, grammar) for one in fuller if one.template is candidate.template)
            candidate = next((one for one in alike if one.answer == candidate.answer), candidate)
        yield in_context(shortened(candidate, sentence), sentence)


def applied(rules: Rules, grammar: Grammar, clause: Clause) -> Iterator[Candidate]:
    """Apply the rules to one clause. A candidate is lost if the grammar cannot inflect its verb or name a referent."""
    for candidate in (_precise if grammar.understands else _restated)(rules, grammar, clause):
        if all(piece.text for piece in candidate.question):
            yield candidate


def clause_candidates(rules: Rules, grammar: Grammar, sentence: Sentence) -> list[Candidate]:
    """Apply the rules to every asserted clause."""
    asserted = (clause for _, clause in clauses(sentence) if isinstance(clause, Clause))
    return list(islice((one for clause in asserted for one in applied(rules, grammar, clause)), MAX_PER_SENTENCE))
