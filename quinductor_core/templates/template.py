"""A template: how to make a question and its answer from a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from quinductor_core.templates.binding import Binding, Pattern
from quinductor_core.templates.candidate import Candidate, Piece
from quinductor_core.templates.expressions import Constant, Expression, Node
from quinductor_core.templates.template_syntax import parse_template
from quinductor_core.trees.tree import Tree, Word


@dataclass(frozen=True)
class Template:
    """A question and an answer in the template language. Make one with `parse`; `str` prints it back.

    `support` counts the examples that gave it. Neither it nor `name` counts in comparisons.
    """

    question: tuple[Expression, ...]
    answer: tuple[Expression, ...]
    name: str = field(default="", compare=False)
    support: int = field(default=1, compare=False)

    @classmethod
    def parse(cls, text: str) -> "Template":
        """Read one template. A syntax error raises QuinductorError, with the column."""
        return cls(*parse_template(text))

    def __str__(self) -> str:
        return " ".join(map(str, [*self.question, "=>", *self.answer]))

    @cached_property
    def _pattern(self) -> Pattern:
        return Pattern(self.question + self.answer)

    def _fill(self, side: tuple[Expression, ...], tree: Tree, binding: Binding) -> tuple[Piece, ...]:
        """Give one side's pieces, or none if negatives leave a subtree empty."""
        slot_of = self._pattern.slot_of
        pieces = []
        for expression in side:
            if isinstance(expression, Constant):
                pieces.append(Piece(expression.text))
                continue
            word = binding[slot_of[expression.chain]]
            assert word is not None
            if isinstance(expression, Node):
                pieces.append(Piece(word.lemma if expression.lemma else word.form, word, expression.lemma))
                continue
            removed: set[int] = set()
            for negative in expression.negatives:
                if lost := binding[slot_of[expression.path_of(negative)]]:
                    removed.update(member.id for member in ([lost] if negative.star else tree.subtree(lost)))
            kept = [Piece(member.form, member) for member in tree.subtree(word) if member.id not in removed]
            if not kept:
                return ()
            pieces += kept
        return tuple(pieces)

    def apply(self, tree: Tree, anchor: Word | None = None) -> Iterator[Candidate]:
        """Give a candidate for each way that the template fits, with `r` at `anchor` or else at the root."""
        anchor = anchor or tree.root
        for binding in self._pattern.bindings(tree, anchor):
            question, answer = self._fill(self.question, tree, binding), self._fill(self.answer, tree, binding)
            if question and answer:
                yield Candidate(tree, anchor, self, question, answer, self._pattern.numbered(binding))
