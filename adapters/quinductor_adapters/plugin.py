"""Registers the adapters. Each is imported only when it is chosen."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from quinductor_core.hookspecs import hookimpl


def _lazily(module: str, name: str) -> Callable[[Any], Any]:
    return lambda argument: getattr(import_module(f"quinductor_adapters.{module}"), name)(argument)


@hookimpl
def register_segmenters(register: Callable[..., None]) -> None:
    """Register the segmenters."""
    register("simple", _lazily("segmenters.simple", "SimpleSegmenter"))
    register("udpipe", _lazily("segmenters.udpipe", "UDPipeSegmenter"))


@hookimpl
def register_parsers(register: Callable[..., None]) -> None:
    """Register the parsers."""
    register("builtin", _lazily("builtin.parser", "BuiltinParser"))
    register("conllu", _lazily("parsers.conllu", "ConlluParser"))
    register("stanza", _lazily("parsers.stanza", "StanzaParser"))
    register("trankit", _lazily("parsers.trankit", "TrankitParser"))
    register("udpipe", _lazily("parsers.udpipe", "UDPipeParser"))


@hookimpl
def register_annotators(register: Callable[..., None]) -> None:
    """Register the annotators that need the built-in encoder."""
    register("guesses", _lazily("builtin.annotators", "Guesses"))
    register("vectors", _lazily("builtin.annotators", "Vectors"))
    register("antecedents", _lazily("builtin.annotators", "Antecedents"))
