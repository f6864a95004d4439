"""Quinductor's Thai pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import LanguagePack, Segmenter, hookimpl


def _thai(pack: LanguagePack) -> Segmenter:
    from quinductor_th.segmenter import ThaiSegmenter

    return ThaiSegmenter()


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's segmenter."""
    register("thai", _thai)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
