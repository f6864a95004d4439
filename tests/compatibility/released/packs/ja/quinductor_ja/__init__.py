"""Quinductor's Japanese pack."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import LanguagePack, Segmenter, hookimpl


def _unidic(pack: LanguagePack) -> Segmenter:
    from quinductor_ja.segmenter import UnidicSegmenter

    return UnidicSegmenter(pack)


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's word segmenter."""
    register("unidic", _unidic)


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
