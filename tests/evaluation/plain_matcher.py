"""A slow, plain matcher that shares no code with the product, with a switch for each quirk of the authors' package.

What the two have in common needs no switch: only the root is tried, a candidate with an empty expression is dropped,
punctuation stays, and words are joined by spaces.
"""

import re
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from typing import NamedTuple

QUIRKS = frozenset({
    "literal_relations",  # obl:tmod and obl:npmod are different relations.
    "whole_values",  # PronType=Int,Rel does not have PronType=Rel.
    "has_not_if_any_lacks",  # has_not holds if some node lacks the feature, where ours needs all to lack it.
    "numbers_do_not_bind",  # Equal numbers may be different nodes.
    "distinct_within_a_side",  # Only the end nodes of one side must differ, whatever the numbers say.
    "shared_number_ends_alike",  # A question's and an answer's expression that share a number end on the same node.
    "negatives_by_count",  # Negatives are grouped by their relations, and any choice of that many matches goes.
    "head_by_number_alone",  # A starred negative with the expression's last number is its head, whatever the relation.
    "unmatched_negative_hits_itself",  # One that names the node's own relation and finds nothing removes the node.
})  # fmt: skip
MOST_VARIANTS = 49


@dataclass(eq=False)
class Node:
    id: int
    form: str
    lemma: str
    tag: str
    features: list
    relation: str
    children: list = field(default_factory=list)

    def family(self):
        return [self, *(member for child in self.children for member in child.family())]


class Expression(NamedTuple):
    kind: str  # form, lemma or subtree
    steps: tuple  # of (relation, number)
    negatives: tuple  # of (steps, starred)


def read_roots(text):
    for block in text.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        nodes = [Node(int(row[0]), row[1], row[2], row[3], row[5].split("|"), row[7]) for row in rows]
        for node, row in zip(nodes, rows, strict=True):
            if row[6] != "0":
                nodes[int(row[6]) - 1].children.append(node)
        yield next(node for node, row in zip(nodes, rows, strict=True) if row[6] == "0")


def _steps(text):
    return tuple(re.findall(r"([a-z:]+)#(\d+)", text))


def _side(text):
    side = []
    for part in re.findall(r"<[^>]*>|\S+", text):
        if part[0] in "<[":
            chain, *negatives = part[1:-1].split(" - ")
            kind = "subtree" if part[0] == "<" else "lemma" if chain.endswith(".lemma") else "form"
            part = Expression(kind, _steps(chain), tuple((_steps(one), one.endswith("*")) for one in negatives))
        side.append(part)
    return side


class Matcher:
    def __init__(self, templates, guards, quirks):
        assert quirks <= QUIRKS
        self.quirks = quirks
        lines = enumerate(templates.splitlines(), 1)
        self.templates = {f"templates{number}": [*map(_side, line.split(" => "))] for number, line in lines}
        pairs = (line.split(" -> ") for line in guards.splitlines())
        self.guards = [(clauses.split(", "), names.split(",")) for clauses, names in pairs]

    def children(self, node, relation):
        def name(one):
            return one if "literal_relations" in self.quirks else re.sub(r":(tmod|npmod)$", ":unmarked", one)

        return [child for child in node.children if name(child.relation) == name(relation)]

    def paths(self, node, relations):
        paths = [(node,)]
        for relation in relations:
            paths = [(*path, child) for path in paths for child in self.children(path[-1], relation)]
        return paths

    def has(self, node, wanted):
        def values(features):
            if "whole_values" in self.quirks:
                return set(features)
            return {(one.partition("=")[0], value) for one in features for value in one.partition("=")[2].split(",")}

        return values(wanted.split("|")) <= values(node.features)

    def holds(self, clause, root):
        subject, test, *value = clause.split(" ")
        subject, _, count = subject.partition("/")
        relations = subject.split(".")[1 : None if test == "exists" else -1]
        ends = [path[-1] for path in self.paths(root, relations)]
        if test == "exists":
            return len(ends) >= int(count or 1)
        if test == "is":
            return any(node.tag == value[0] for node in ends)
        having = [self.has(node, value[0]) for node in ends]
        if test == "has":
            return any(having)
        assert test == "has_not"
        return not all(having) if "has_not_if_any_lacks" in self.quirks else not any(having)

    def allowed(self, question, answer):
        """Judge one choice of nodes. Each side is a list of (expression, path)."""
        named = {
            (number, node)
            for expression, path in question + answer
            for (_, number), node in zip(expression.steps, path[1:], strict=True)
        }
        if "numbers_do_not_bind" not in self.quirks and len({number for number, _ in named}) < len(named):
            return False
        if "distinct_within_a_side" in self.quirks:
            if any(len({path[-1] for _, path in side}) < len(side) for side in (question, answer)):
                return False
        elif len({node for _, node in named}) < len(named):
            return False
        if "shared_number_ends_alike" in self.quirks:
            ends = {number: path[-1] for expression, path in answer for _, number in expression.steps}
            return all(ends.get(number, path[-1]) is path[-1] for one, path in question for _, number in one.steps)
        return True

    def is_head(self, expression, steps, starred):
        if "head_by_number_alone" in self.quirks:
            return starred and [number for _, number in expression.steps[-1:]] == [steps[-1][1]]
        return expression.steps[-1:] == steps[-1:]

    def hits_itself(self, node, relations):
        unmatched = relations == (node.relation,) and not self.children(node, node.relation)
        return unmatched and "unmatched_negative_hits_itself" in self.quirks

    def removals_by_count(self, node, negatives):
        """Give each way for one expression to lose (node, starred) pairs."""
        groups = [(tuple(relation for relation, _ in steps), starred) for steps, starred in negatives]
        choices = []
        for relations, starred in dict.fromkeys(groups):
            found = [(path[-1], starred) for path in self.paths(node, relations)]
            choices.append(combinations(found, min(len(found), groups.count((relations, starred)))))
        return [sum(choice, ()) for choice in islice(product(*choices), MOST_VARIANTS)]

    def removals_by_number(self, chosen, negatives):
        """Give each way for all expressions to lose nodes. A number new to its parent takes a free child, if any."""
        known = {
            (parent, step): child
            for expression, path in chosen
            for parent, step, child in zip(path, expression.steps, path[1:], strict=False)
        }
        wanted = [
            (place, chosen[place][1][-1], steps, starred)
            for place, own in enumerate(negatives)
            for steps, starred in own
        ]

        def assign(known, wanted, removed):
            if not wanted:
                yield removed
                return
            (place, node, steps, starred), *rest = wanted
            if not steps:
                yield from assign(known, rest, removed | {(place, node, starred)})
                return
            if (node, steps[0]) in known:
                options = [known[node, steps[0]]]
            else:
                options = [child for child in self.children(node, steps[0][0]) if child not in known.values()]
            if not options:
                yield from assign(known, rest, removed)
            for child in options:
                yield from assign(
                    {**known, (node, steps[0]): child}, [(place, child, steps[1:], starred), *rest], removed
                )

        for removed in set(assign(known, wanted, frozenset())):
            yield [[(node, starred) for at, node, starred in removed if at == place] for place in range(len(chosen))]

    def texts(self, chosen):
        """Give each way to spell the chosen expressions."""
        own, below = [], []
        for expression, (*_, node) in chosen:
            own.append([])
            below.append([])
            for steps, starred in expression.negatives:
                if self.is_head(expression, steps, starred) or self.hits_itself(node, tuple(r for r, _ in steps)):
                    own[-1].append((node, starred))
                else:
                    below[-1].append((steps, starred))
        if "negatives_by_count" in self.quirks:
            ways = product(*map(self.removals_by_count, (path[-1] for _, path in chosen), below))
        else:
            ways = self.removals_by_number(chosen, below)
        for way in ways:
            yield [_spell(one, path[-1], [*a, *b]) for (one, path), a, b in zip(chosen, own, way, strict=True)]

    def apply(self, name, root):
        sides = self.templates[name]
        question, answer = ([one for one in side if isinstance(one, Expression)] for side in sides)
        options = [[(one, path) for path in self.paths(root, [r for r, _ in one.steps])] for one in question + answer]
        for chosen in product(*options):
            if self.allowed(chosen[: len(question)], chosen[len(question) :]):
                for texts in filter(all, self.texts(chosen)):
                    yield name, *(" ".join(one if isinstance(one, str) else texts.pop(0) for one in s) for s in sides)

    def candidates(self, root):
        """Give the set of (template, question, answer)."""
        passed = (names for clauses, names in self.guards if all(self.holds(clause, root) for clause in clauses))
        return {row for name in {name for names in passed for name in names} for row in self.apply(name, root)}


def _spell(expression, node, removed):
    if expression.kind != "subtree":
        return getattr(node, expression.kind)
    gone = {member for one, starred in removed for member in ([one] if starred else one.family())}
    return " ".join(member.form for member in sorted(node.family(), key=lambda one: one.id) if member not in gone)
