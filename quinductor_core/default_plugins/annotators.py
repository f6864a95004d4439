"""Registers the annotators."""

from collections.abc import Callable

from quinductor_core.analysis.casing import Casing
from quinductor_core.analysis.grammar_labels import GrammarLabels
from quinductor_core.analysis.links import Links, Statements
from quinductor_core.analysis.mentions import Mentions
from quinductor_core.analysis.names import Names
from quinductor_core.analysis.quotations import Quotations
from quinductor_core.analysis.references import References
from quinductor_core.analysis.terms import TermIndex
from quinductor_core.hookspecs import hookimpl


@hookimpl
def register_annotators(register: Callable[..., None]) -> None:
    """Offer the annotators that come with core."""
    register("casing", lambda pack: Casing())
    register("grammar", lambda pack: GrammarLabels())
    register("names", lambda pack: Names())
    register("links", lambda pack: Links())
    register("quotations", lambda pack: Quotations())
    register("mentions", lambda pack: Mentions())
    register("references", lambda pack: References())
    register("statements", lambda pack: Statements())
    register("terms", lambda pack: TermIndex())
