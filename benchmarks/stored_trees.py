"""Has the benchmarks share the cache of `quinductor induce`, so that no text is split or parsed twice.

The cache is filed under the parser's code and weights, so it cannot go stale. QUINDUCTOR_CACHE_DIR moves it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from quinductor_core import Tree
from quinductor_core.authoring.parse_cache import ParseCache
from quinductor_core.authoring.parses import Parses
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import Batch, TextParser
from quinductor_core.pipeline import Pipeline
from quinductor_core.trees.spans import Span


def _moved(tree: Tree, offset: int) -> Tree:
    words = tuple(replace(word, start=word.start + offset, end=word.end + offset) for word in tree.words)
    return replace(tree, words=words, start=offset)


def storing(text_parser: TextParser) -> TextParser:
    """Make a text parser look sentences and trees up in the cache, and keep the new ones there."""
    parses, kept, split = Parses(text_parser), ParseCache(text_parser), text_parser.segmenter.sentences

    @cache
    def sentences(paragraph: str) -> list[Span]:
        if not (found := kept.found("sentences", [paragraph])):
            kept.keep("sentences", found := {paragraph: split(paragraph)})
        return [(start, end) for start, end in found[paragraph]]

    def parse(batches: Iterable[Batch]) -> Iterator[list[Tree | None]]:
        for texts, offsets, _ in batches:
            known = parses.trees(texts)
            trees = [known[text] for text in texts]
            yield [tree and _moved(tree, at) for tree, at in zip(trees, offsets, strict=True)] if offsets else trees

    text_parser.segmenter.sentences = sentences  # type: ignore[method-assign]
    text_parser.parse_elsewhere = parse
    return text_parser


def stored_pipeline(language: str, **settings: object) -> Pipeline:
    """Make a pipeline that uses the cache."""
    pipeline = Pipeline(*pack_and_settings(language, **settings))
    storing(pipeline.text_parser)
    return pipeline
