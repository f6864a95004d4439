"""Quinductor's Chinese pack."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from quinductor_core import AnalysedDocument, Annotator, LanguagePack, Segmenter, hookimpl


class _Idle(Annotator):
    """What an annotator of this pack is for another language."""

    def annotate(self, document: AnalysedDocument) -> None:
        """Leave the document as it is."""


def _annotator(name: str) -> Callable[[LanguagePack], Annotator]:
    def make(pack: LanguagePack) -> Annotator:
        chinese = pack.code.partition("-")[0] == "zh"
        annotator: Annotator = getattr(import_module("quinductor_zh.annotators"), name)() if chinese else _Idle()
        return annotator

    return make


def _jieba(pack: LanguagePack) -> Segmenter:
    from quinductor_zh.segmenter import JiebaSegmenter

    return JiebaSegmenter(pack)


@hookimpl
def register_segmenters(register: Callable[[str, Callable[[LanguagePack], Segmenter]], None]) -> None:
    """Register the pack's word segmenter."""
    register("jieba", _jieba)


@hookimpl
def register_annotators(register: Callable[[str, Callable[[LanguagePack], Annotator]], None]) -> None:
    """Register the annotators that Chinese needs."""
    register("zh-clauses", _annotator("Clauses"))
    register("zh-reasons", _annotator("TraditionalReasons"))


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
