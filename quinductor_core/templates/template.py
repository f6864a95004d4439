"""A template: how to make a question and its answer from a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from quinductor_core.templates.binding import Binding, Pattern
from quinductor_core.templates.candidate import Candidate, Piece
from quinductor_core.templates.expressions import Constant, Expression, Node, Subtree, Zone
from quinductor_core.templates.template_syntax import parse_template
from quinductor_core.templates.zones import zone_words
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

    def _pieces(self, expression: Constant | Node | Subtree, tree: Tree, binding: Binding) -> list[Piece]:
        if isinstance(expression, Constant):
            return [Piece(expression.text)]
        slot_of = self._pattern.slot_of
        word = binding[slot_of[expression.chain]]
        assert word is not None
        if isinstance(expression, Node):
            return [Piece(word.lemma if expression.lemma else word.form, word, expression.lemma, expression.inflection)]
        removed: set[int] = set()
        for negative in expression.negatives:
            if lost := binding[slot_of[expression.path_of(negative)]]:
                removed.update(member.id for member in ([lost] if negative.star else tree.subtree(lost)))
        return [Piece(member.form, member) for member in tree.subtree(word) if member.id not in removed]

    def _cut_from_the_question(self, tree: Tree, binding: Binding) -> set[int]:
        """Give the words of the question's subtrees, so that no zone brings back what their negatives removed."""
        tops = (binding[self._pattern.slot_of[one.chain]] for one in self.question if isinstance(one, Subtree))
        return {word.id for top in tops if top for word in tree.subtree(top)}

    def apply(self, tree: Tree, anchor: Word | None = None) -> Iterator[Candidate]:
        """Give a candidate for each way that the template fits, with `r` at `anchor` or else at the root."""
        anchor = anchor or tree.root
        expressions = self.question + self.answer
        for binding in self._pattern.bindings(tree, anchor):
            named = {
                place: self._pieces(expression, tree, binding)
                for place, expression in enumerate(expressions)
                if not isinstance(expression, Zone)
            }
            if not all(named.values()):
                continue
            zones = {}
            if len(named) < len(expressions):
                taken = {piece.word.id for pieces in named.values() for piece in pieces if piece.word}
                taken |= self._cut_from_the_question(tree, binding)
                zones = {
                    name: [Piece(word.form, word) for word in words if word.id not in taken]
                    for name, words in zone_words(tree, anchor).items()
                }
            filled = [zones[one.name] if isinstance(one, Zone) else named[at] for at, one in enumerate(expressions)]
            question, answer = (
                tuple(chain(*side)) for side in (filled[: len(self.question)], filled[len(self.question) :])
            )
            if question and answer:
                yield Candidate(tree, anchor, self, question, answer, self._pattern.numbered(binding))
