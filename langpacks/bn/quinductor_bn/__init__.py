"""Quinductor's Bengali pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import LanguagePack, Segmenter, hookimpl


def _segmenter(pack: LanguagePack) -> Segmenter:
    from quinductor_bn.segmenter import BengaliSegmenter

    return BengaliSegmenter(pack)


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's segmenter."""
    register("bengali", _segmenter)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
