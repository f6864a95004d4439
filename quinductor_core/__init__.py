"""Reading-comprehension questions and answers from text.

The names in `__all__` are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quinductor_core.analysis.annotator import Annotator
    from quinductor_core.analysis.document import AnalysedDocument
    from quinductor_core.authoring.induction import induce
    from quinductor_core.documents.blocks import Block
    from quinductor_core.documents.document import Document
    from quinductor_core.documents.loading import read_documents
    from quinductor_core.documents.reader import Reader
    from quinductor_core.errors import QuinductorError
    from quinductor_core.exporters.export import export
    from quinductor_core.exporters.exporter import Exporter, Quiz
    from quinductor_core.generator import Generator, multiple_choice
    from quinductor_core.hookspecs import hookimpl
    from quinductor_core.items.item_type import ItemType
    from quinductor_core.items.marking import is_right
    from quinductor_core.items.pair import Pair, Part, Reference
    from quinductor_core.packs.pack import LanguagePack
    from quinductor_core.parsing.interfaces import Parser, ParserSetup, Segmenter, Token
    from quinductor_core.ranking.ranker import Ranker
    from quinductor_core.templates.candidate import Candidate
    from quinductor_core.templates.guard import Guard
    from quinductor_core.templates.template import Template
    from quinductor_core.trees.tree import Tree, Word

__version__ = "0.3.0"
__all__ = [
    "AnalysedDocument",
    "Annotator",
    "Block",
    "Candidate",
    "Document",
    "Exporter",
    "Generator",
    "Guard",
    "ItemType",
    "LanguagePack",
    "Pair",
    "Parser",
    "ParserSetup",
    "Part",
    "QuinductorError",
    "Quiz",
    "Ranker",
    "Reader",
    "Reference",
    "Segmenter",
    "Template",
    "Token",
    "Tree",
    "Word",
    "export",
    "hookimpl",
    "induce",
    "is_right",
    "multiple_choice",
    "read_documents",
]

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "AnalysedDocument": "analysis.document",
    "Annotator": "analysis.annotator",
    "Block": "documents.blocks",
    "Candidate": "templates.candidate",
    "Document": "documents.document",
    "Exporter": "exporters.exporter",
    "Generator": "generator",
    "Guard": "templates.guard",
    "ItemType": "items.item_type",
    "LanguagePack": "packs.pack",
    "Pair": "items.pair",
    "Parser": "parsing.interfaces",
    "ParserSetup": "parsing.interfaces",
    "Part": "items.pair",
    "QuinductorError": "errors",
    "Quiz": "exporters.exporter",
    "Ranker": "ranking.ranker",
    "Reader": "documents.reader",
    "Reference": "items.pair",
    "Segmenter": "parsing.interfaces",
    "Template": "templates.template",
    "Token": "parsing.interfaces",
    "Tree": "trees.tree",
    "Word": "trees.tree",
    "export": "exporters.export",
    "hookimpl": "hookspecs",
    "induce": "authoring.induction",
    "is_right": "items.marking",
    "multiple_choice": "generator",
    "read_documents": "documents.loading",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
