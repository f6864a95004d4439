"""Reading-comprehension questions and answers from text.

The names in `__all__` are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quinductor_core.errors import QuinductorError
    from quinductor_core.generator import Generator
    from quinductor_core.hookspecs import hookimpl
    from quinductor_core.induction.induce import induce
    from quinductor_core.packs.pack import LanguagePack
    from quinductor_core.parsing.interfaces import Parser, ParserSetup, Segmenter, Token
    from quinductor_core.pipeline import Pair
    from quinductor_core.ranking.ranker import Ranker
    from quinductor_core.templates.candidate import Candidate
    from quinductor_core.templates.guard import Guard
    from quinductor_core.templates.template import Template
    from quinductor_core.trees.tree import Tree, Word

__version__ = "0.1.0"
__all__ = [
    "Candidate",
    "Generator",
    "Guard",
    "LanguagePack",
    "Pair",
    "Parser",
    "ParserSetup",
    "QuinductorError",
    "Ranker",
    "Segmenter",
    "Template",
    "Token",
    "Tree",
    "Word",
    "hookimpl",
    "induce",
]

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Candidate": "templates.candidate",
    "Generator": "generator",
    "Guard": "templates.guard",
    "LanguagePack": "packs.pack",
    "Pair": "pipeline",
    "Parser": "parsing.interfaces",
    "ParserSetup": "parsing.interfaces",
    "QuinductorError": "errors",
    "Ranker": "ranking.ranker",
    "Segmenter": "parsing.interfaces",
    "Template": "templates.template",
    "Token": "parsing.interfaces",
    "Tree": "trees.tree",
    "Word": "trees.tree",
    "hookimpl": "hookspecs",
    "induce": "induction.induce",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
