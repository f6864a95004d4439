"""The clause method: where its induction, candidates and scoring meet the rest of core."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from quinductor_core.analysis.grammar import FILE, Grammar
from quinductor_core.analysis.kinds import undeclared_kinds
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.errors import QuinductorError
from quinductor_core.methods.clause.candidates import checks
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.candidates.matching import applied, clause_candidates, clauses
from quinductor_core.methods.clause.scoring.validity import DEFAULT_MIN_SCORE
from quinductor_core.methods.examples import Corpus
from quinductor_core.methods.method import Attempt, Induced, Method
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.templates.candidate import Candidate

log = logging.getLogger(__name__)


class ClauseMethod(Method):
    """Asks about each clause that a sentence asserts."""

    needs = ("labels", "kinds")
    default_min_score = DEFAULT_MIN_SCORE
    takes_seeds = True
    grammar: Grammar

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.grammar = Grammar(model.folder / FILE)

    @classmethod
    def inducer(cls, pack: LanguagePack) -> Callable[[Corpus], Induced]:
        """Read the pack's grammar."""
        from quinductor_core.methods.clause.induction.lessons import induce_clause_model

        if not (pack.folder / FILE).exists():
            raise QuinductorError(f"The '{pack.code}' pack has no {FILE}. Add one, or pass --method paper.")
        grammar = Grammar(pack.folder / FILE)
        for problem in undeclared_kinds(grammar.kinds).values():
            log.warning("%s: %s", grammar.path, problem)
        return partial(induce_clause_model, grammar, pack)

    def candidates(self, sentence: Sentence) -> list[Candidate]:
        """Apply the rules to every asserted clause."""
        return clause_candidates(self.rules, self.grammar, sentence)

    def attempts(self, sentence: Sentence) -> Iterator[Attempt]:
        """Give each clause, or the reason why it is left out."""
        found = list(clauses(sentence))
        if not found:
            yield Attempt("It has no clause to ask about.")
        for head, clause in found:
            if isinstance(clause, Clause):
                heading = f"Clause at '{head.form}': {' '.join(word.form for word in clause.tree.words)}"
                yield Attempt(heading, clause.tree, applied(self.rules, self.grammar, clause))
            else:
                yield Attempt(f"Clause at '{head.form}' is left out: {clause}.")

    def fault(self, candidate: Candidate) -> str | None:
        """Check that the question and the answer can stand without their sentence."""
        return checks.fault(candidate)
