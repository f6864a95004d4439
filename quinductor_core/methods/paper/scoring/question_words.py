"""The question-word model, equation 2 of the paper, and the single-word filter."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import PositiveInt

from quinductor_core.methods.paper.scoring.tags import pos_morph
from quinductor_core.storage.schemas import Strict
from quinductor_core.trees.tree import Tree, Word, top_word

FILE = "question_words.json"


class QuestionWordTable(Strict):
    """`question_words.json`: the tags of answers' roots by question word, and the tags of one-word answers."""

    format: Literal[1] = 1
    answer_roots: dict[str, dict[str, PositiveInt]]
    single_words: dict[str, PositiveInt]

    @classmethod
    def count(cls, examples: Iterable[tuple[str, Tree, Sequence[Word]]]) -> "QuestionWordTable":
        """Count over question words, each with its sentence and its answer's words."""
        roots: dict[str, Counter[str]] = defaultdict(Counter)
        singles: Counter[str] = Counter()
        for question_word, tree, answer in examples:
            roots[question_word.lower()][pos_morph(top_word(tree, answer))] += 1
            if len(answer) == 1:
                singles[pos_morph(answer[0])] += 1
        ordered = {word: dict(sorted(counts.items())) for word, counts in sorted(roots.items())}
        return cls(answer_roots=ordered, single_words=dict(sorted(singles.items())))

    def score(self, question_word: str, answer_root: Word) -> float:
        """Give the share of a question word's answers whose root had this one's tag and features."""
        counts = self.answer_roots.get(question_word.lower())
        return counts.get(pos_morph(answer_root), 0) / sum(counts.values()) if counts else 0.0

    def admits(self, answer: Sequence[Word]) -> bool:
        """Refuse a one-word answer of a kind that never answered a training question."""
        return len(answer) > 1 or pos_morph(answer[0]) in self.single_words
