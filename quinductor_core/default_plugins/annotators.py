"""Registers the annotators."""

from collections.abc import Callable

from quinductor_core.analysis.casing import Casing
from quinductor_core.analysis.grammar_labels import GrammarLabels
from quinductor_core.analysis.names import Names
from quinductor_core.hookspecs import hookimpl


@hookimpl
def register_annotators(register: Callable[..., None]) -> None:
    """Offer the annotators that come with core."""
    register("casing", lambda pack: Casing())
    register("grammar", lambda pack: GrammarLabels())
    register("names", lambda pack: Names())
