"""Quinductor's Swahili pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import Annotator, LanguagePack, hookimpl


def _trees(pack: LanguagePack) -> Annotator:
    from quinductor_sw.annotator import SwahiliTrees

    return SwahiliTrees()


@hookimpl
def register_annotators(register: Callable[[str, Callable[[LanguagePack], Annotator]], None]) -> None:
    """Register the step that redraws the parser's trees."""
    register("swahili-trees", _trees)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
