"""A model's templates and guards together: their two files, and over-generation."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import RuleSyntaxError, suggest
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.filling import Filler, Site
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.index import GuardIndex
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree, Word

TEMPLATES_FILE, GUARDS_FILE = "templates.txt", "guards.txt"
MAX_PER_TEMPLATE = 64
MAX_PER_SENTENCE = 1000

Rule = TypeVar("Rule", Template, Guard)


def _read_lines(path: Path, parse: Callable[[str], Rule]) -> Iterator[tuple[int, str, Rule]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield number, line, parse(line.rstrip())
            except RuleSyntaxError as error:
                raise RuleSyntaxError(error.problem, error.column, number, str(path)) from None


class Rules:
    """Named templates, and the guards that point to them."""

    def __init__(self, templates: Iterable[Template], guards: Iterable[Guard]) -> None:
        self.templates = {template.name: template for template in templates}
        self.guards = list(guards)
        self._index = GuardIndex(self.guards)
        by_support = sorted(self.templates.values(), key=lambda template: -template.support)
        self._rank = {template.name: rank for rank, template in enumerate(by_support)}
        self._fillers: dict[str, Filler] = {}
        binding = (guard for guard in self.guards if any(one.is_bound for one in guard.conditions))
        self._with_bound_conditions = {name for guard in binding for name in guard.templates}

    @classmethod
    def read(cls, folder: Path) -> "Rules":
        """Read a folder's two files. A template without a name is called after its line: `templates19`."""
        templates: dict[str, Template] = {}
        path = folder / TEMPLATES_FILE
        for number, _, template in _read_lines(path, Template.parse):
            name = template.name or f"{path.stem}{number}"
            if name in templates:
                raise RuleSyntaxError(f"the name '{name}' is taken; choose another", 1, number, str(path))
            templates[name] = replace(template, name=name)
        guards = []
        path = folder / GUARDS_FILE
        for number, line, guard in _read_lines(path, Guard.parse):
            for name in guard.templates:
                if name not in templates:
                    remedy = suggest(name, templates) if len(templates) < 10 else "Add it, or remove the name."
                    problem = f"{TEMPLATES_FILE} has no template '{name}'. {remedy}"
                    raise RuleSyntaxError(problem, line.rindex(name) + 1, number, str(path))
            guards.append(guard)
        return cls(templates.values(), guards)

    def write(self, folder: Path) -> None:
        """Write the two files."""
        templates = "".join(f"{one.name} ({one.support}): {one}\n" for one in self.templates.values())
        (folder / TEMPLATES_FILE).write_text(templates, encoding="utf-8", newline="\n")
        (folder / GUARDS_FILE).write_text("".join(f"{one}\n" for one in self.guards), encoding="utf-8", newline="\n")

    def _at(self, tree: Tree, anchor: Word) -> Iterator[Candidate]:
        admitting: dict[str, list[Guard]] = {}
        for guard in self._index.passing(tree, anchor):
            for name in guard.templates:
                admitting.setdefault(name, []).append(guard)
        site = Site(tree, anchor)
        for name in sorted(admitting, key=self._rank.__getitem__):
            if name not in self._fillers:
                self._fillers[name] = Filler(self.templates[name])
            candidates = islice(self._fillers[name].candidates(site), MAX_PER_TEMPLATE)
            if name not in self._with_bound_conditions:
                yield from candidates
                continue
            bound = [[one for one in guard.conditions if one.is_bound] for guard in admitting[name]]
            for candidate in candidates:
                if any(all(one.holds(tree, anchor, candidate.nodes) for one in own) for own in bound):
                    yield candidate

    def candidates(self, tree: Tree, anchors: Iterable[Word] | None = None) -> list[Candidate]:
        """Apply every admitted template at each anchor, by default the root. Past the cap, the best supported stay."""
        anchors = [tree.root] if anchors is None else anchors
        return list(islice((found for anchor in anchors for found in self._at(tree, anchor)), MAX_PER_SENTENCE))
