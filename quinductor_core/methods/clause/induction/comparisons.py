"""Lets one seed for the standard of a comparison, the "sound" of "faster than sound", serve wherever that hangs."""

from typing import TypeVar

from quinductor_core.analysis.labels import STANDARD
from quinductor_core.methods.clause.induction.targets import Target

Options = TypeVar("Options")

# By the type of predicate, the ways down to a standard's head: "larger", "runs faster", "a thinner shell", "more meat".
_PATHS = {"copular": ((), ("advmod",)), "verb": ((), ("advmod",), ("xcomp",), ("obj",), ("obj", "amod"))}


def with_standards(askings: dict[Target, Options]) -> dict[Target, Options]:
    """Give each asking for a standard to every place that a standard can have."""
    return askings | {
        target._replace(predicate=predicate, relations=(*path, target.relations[-1])): options
        for target, options in askings.items()
        if STANDARD in target.features and target.relations and options
        for predicate, paths in _PATHS.items()
        for path in paths
    }
