"""The chain that leads to a word, and the numbers that a finished template gives its nodes."""

from collections.abc import Iterable
from dataclasses import replace

from quinductor_core.templates.expressions import Expression, Node, Subtree
from quinductor_core.templates.scanner import Chain, Step
from quinductor_core.templates.template import Template
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word


def chain_to(tree: Tree, word: Word, top: Word | None = None) -> Chain:
    """Give the steps from `top`, by default the root, down to a word. Each step's number is its word's id."""
    steps = []
    while word.head and word is not top:
        steps.append(Step(canonical_relation(word.deprel), word.id))
        word = tree.words[word.head - 1]
    return tuple(reversed(steps))


def renumbered(template: Template) -> Template:
    """Number the nodes from 1 in order of appearance, so that templates of the same shape are equal."""
    numbers: dict[int | None, int] = {}

    def chain(steps: Iterable[Step]) -> Chain:
        return tuple(Step(step.relation, numbers.setdefault(step.number, len(numbers) + 1)) for step in steps)

    def expression(old: Expression) -> Expression:
        if isinstance(old, Subtree):
            return Subtree(chain(old.chain), tuple(one._replace(chain=chain(one.chain)) for one in old.negatives))
        return replace(old, chain=chain(old.chain)) if isinstance(old, Node) else old

    return Template(tuple(map(expression, template.question)), tuple(map(expression, template.answer)))
