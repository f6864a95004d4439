"""Guard induction (3.4)."""

from collections import defaultdict

from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import Node, Subtree
from quinductor_core.templates.scanner import Chain, Step
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree


def base_guard(template: Template, tree: Tree) -> list[Condition]:
    """Give what the template needs of any sentence."""
    chains = [one.chain for one in template.question + template.answer if isinstance(one, Node | Subtree)]
    nodes: dict[Chain, set[Chain]] = defaultdict(set)
    for chain in filter(None, chains):
        nodes[tuple(Step(step.relation) for step in chain)].add(chain)
    conditions = [Condition(chain, "exists", count=len(distinct)) for chain, distinct in nodes.items()]
    subjects = [chain for chain in nodes if chain[-1].relation.partition(":")[0] == "nsubj"]
    conditions += [Condition(chain, "has_not", "morph", ("PronType=Rel",)) for chain in subjects]
    if () in chains and tree.root.upos == "VERB" and not tree.children(tree.root, "aux"):
        conditions.append(Condition((Step("aux"),), "not_exists"))
    return conditions


def complementary_guard(tree: Tree) -> list[Condition]:
    """Give the tag and the features of a supporting sentence's root."""
    root = tree.root
    features = [Condition((), "has", "morph", tuple(root.feats.split("|")))] if root.feats else []
    return [Condition((), "is", "pos", (root.upos,)), *features]
