"""Tells which of a weights file's keys name no feature, and so would never count."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.context import SIGNS
from quinductor_core.methods.clause.scoring.features import all_features
from quinductor_core.methods.clause.scoring.interrogatives import InterrogativeTable
from quinductor_core.templates.candidate import Candidate, Context, Piece
from quinductor_core.templates.template import Template
from quinductor_core.trees.relations import RELATIONS
from quinductor_core.trees.tree import Tree, Word

_ROLE = f"(?:{'|'.join([*RELATIONS, 'predicate', 'event', 'subject', 'agent'])})"
# The families of names that hold a role, a kind, a tag or a question phrase.
_FAMILIES = re.compile(
    rf"answer is {_ROLE}(?: of kind \w+)?|clause is {_ROLE}|word before the answer is (?:[A-Z]+|none)"
    rf"|(?:copular clause|adjective's clause|definite predicate|light verb|passive) asks for its {_ROLE}"
    r"|(?:fit of the question word|asks '.*') for kind \w*"
    r"|answer of kind \w+ is a (?:un)?sure guess of \w+|(?:question|answer) replaces a reference: \w+"
)


@cache
def _fixed_names() -> list[str]:
    """Ask for an object, which is the case in which every feature is computed."""
    links = [(2, "nsubj"), (0, "root"), (2, "obj")]
    words = tuple(Word(at + 1, "x", "x", "X", *link, at, at + 1) for at, link in enumerate(links))
    pieces, tree = tuple(Piece(word.form, word) for word in words), Tree("xxx", words)
    context = Context(signs=tuple((name, 0) for name in SIGNS))
    candidate = Candidate(tree, tree.root, Template((), ()), pieces[:2], pieces[2:], {}, Sentence(tree).labels, context)
    return [name for name, _ in all_features(candidate, InterrogativeTable(totals={}, traits={}))]


def unknown_features(names: Iterable[str]) -> Iterator[str]:
    """Word a problem for each name that no feature has."""
    for name in names:
        if name not in _fixed_names() and not _FAMILIES.fullmatch(name):
            nearest = "".join(f" Did you mean '{one}'?" for one in get_close_matches(name, _fixed_names(), n=1))
            yield f"no feature is called '{name}', so its weight never counts.{nearest} Correct or remove it."
