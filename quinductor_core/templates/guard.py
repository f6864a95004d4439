"""A guard: when templates may be used."""

from dataclasses import dataclass

from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.guard_syntax import parse_guard
from quinductor_core.trees.tree import Tree, Word


@dataclass(frozen=True, slots=True)
class Guard:
    """Clauses that must all hold, and the names of the templates that they admit. Make one with `parse`."""

    conditions: tuple[Condition, ...]
    templates: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Guard":
        """Read one guard. A syntax error raises QuinductorError, with the column."""
        return cls(*parse_guard(text))

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.conditions))} -> {','.join(self.templates)}"

    def holds(self, tree: Tree, anchor: Word | None = None) -> bool:
        """Test every clause, with `n` at `anchor` or else at the root."""
        anchor = anchor or tree.root
        return all(condition.holds(tree, anchor, {}) for condition in self.conditions)
