"""The paper's method: where its induction, candidates and scoring meet the rest of core."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.examples import Corpus
from quinductor_core.methods.method import Attempt, Induced, Method
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.templates.candidate import Candidate


class PaperMethod(Method):
    """Asks about each sentence as a whole."""

    takes_treebanks = True

    @classmethod
    def inducer(cls, pack: LanguagePack) -> Callable[[Corpus], Induced]:
        """Take the question word's place from the manifest."""
        from quinductor_core.methods.paper.induction.rules import induce_paper_model

        return partial(induce_paper_model, pack.manifest.question_word_position)

    def candidates(self, sentence: Sentence) -> list[Candidate]:
        """Apply the rules at the root. There are labels only if a plugin's annotator gave some."""
        found = self.rules.candidates(sentence.tree)
        return [replace(one, labels=sentence.labels) for one in found] if any(sentence.labels.values()) else found

    def attempts(self, sentence: Sentence) -> Iterator[Attempt]:
        """Give the whole sentence."""
        yield Attempt("", sentence.tree, self.candidates(sentence))
