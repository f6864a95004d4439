"""Registers the kinds of item. Wh-questions come from a model's method, and so are not among them."""

from collections.abc import Callable
from importlib import import_module

from quinductor_core.hookspecs import hookimpl


def _lazily(module: str, name: str) -> Callable[[object], object]:
    return lambda pack: getattr(import_module(f"quinductor_core.items.types.{module}"), name)()


@hookimpl
def register_item_types(register: Callable[..., None]) -> None:
    """Offer the kinds that come with core."""
    register("gap", _lazily("gap", "Gaps"))
    register("truefalse", _lazily("true_or_false", "TrueOrFalse"))
    register("term", _lazily("term", "DefinedTerms"))
    register("matching", _lazily("matching", "Matching"))
    register("ordering", _lazily("ordering", "Ordering"))
