"""The hooks that a plugin can implement. docs/plugins.md has an example of each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from pathlib import Path

    from quinductor_core.analysis.annotator import Annotator
    from quinductor_core.documents.reader import Reader
    from quinductor_core.exporters.exporter import Exporter
    from quinductor_core.items.item_type import ItemType
    from quinductor_core.packs.pack import LanguagePack
    from quinductor_core.parsing.interfaces import Parser, ParserSetup, Segmenter
    from quinductor_core.ranking.ranker import Ranker

hookspec = pluggy.HookspecMarker("quinductor")
hookimpl = pluggy.HookimplMarker("quinductor")


@hookspec
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register language packs."""


@hookspec
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register a name, and a function that makes that segmenter for a pack."""


@hookspec
def register_parsers(register: Callable[[str, Callable[[ParserSetup], Parser]], None]) -> None:
    """Register a name, and a function that makes that parser."""


@hookspec
def register_annotators(register: Callable[[str, Callable[[LanguagePack], Annotator]], None]) -> None:
    """Register a name, and a function that makes that annotator for a pack."""


@hookspec
def register_item_types(register: Callable[[str, Callable[[LanguagePack], ItemType]], None]) -> None:
    """Register a name for `--types`, and a function that makes that kind of item for a pack."""


@hookspec
def register_rankers(register: Callable[[str, Callable[[LanguagePack, Path], Ranker]], None]) -> None:
    """Register a name, and a function that makes that ranker from a pack and a model's folder."""


@hookspec
def register_readers(register: Callable[[str, Reader], None]) -> None:
    """Register a format's name, and the reader of its files."""


@hookspec
def register_exporters(register: Callable[[str, Exporter], None]) -> None:
    """Register a name for `--format`, and the exporter that writes it."""
