"""Quinductor's Turkish pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import LanguagePack, Segmenter, hookimpl


def _turkish(pack: LanguagePack) -> Segmenter:
    from quinductor_tr.segmenter import TurkishSegmenter

    return TurkishSegmenter(pack)


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's word segmenter."""
    register("turkish", _turkish)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
