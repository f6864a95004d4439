"""A template: how to make a question and its answer from a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.expressions import Expression
from quinductor_core.templates.filling import Filler, Site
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
        return self._text

    @cached_property
    def _text(self) -> str:
        return " ".join(map(str, [*self.question, "=>", *self.answer]))

    @cached_property
    def _filler(self) -> Filler:
        return Filler(self)

    def apply(self, tree: Tree, anchor: Word | None = None) -> Iterator[Candidate]:
        """Give a candidate for each way that the template fits, with `r` at `anchor` or else at the root."""
        return self._filler.candidates(Site(tree, anchor or tree.root))
