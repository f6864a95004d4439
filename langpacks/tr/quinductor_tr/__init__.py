"""Quinductor's Turkish pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import Annotator, LanguagePack, Segmenter, hookimpl


def _turkish(pack: LanguagePack) -> Segmenter:
    from quinductor_tr.segmenter import TurkishSegmenter

    return TurkishSegmenter(pack)


def _repairs(pack: LanguagePack) -> Annotator:
    from quinductor_tr.repairs import Repairs

    return Repairs(pack)


@hookimpl
def register_annotators(register: Callable[[str, Callable[[LanguagePack], Annotator]], None]) -> None:
    """Register the step that mends Turkish trees."""
    register("turkish order", _repairs)


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's word segmenter."""
    register("turkish", _turkish)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
