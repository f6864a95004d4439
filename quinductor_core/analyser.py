"""The path from text to trees: paragraphs, sentences, preprocessing, the parser."""

from collections.abc import Callable, Collection, Iterator, Sequence

from quinductor_core.config import Settings
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.interfaces import ParserSetup
from quinductor_core.parsing.preprocessing import Prepared, prepare, restore
from quinductor_core.plugins import registry
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree

BATCH_SENTENCES = 64

Progress = Callable[[int, int], None]
"""Told how many sentences are done, and how many there are."""


class Analyser:
    """A pack's segmenter and the chosen parser, ready to use."""

    def __init__(self, pack: LanguagePack, settings: Settings, preprocessing: Collection[str] | None = None) -> None:
        own = pack.manifest.parser
        self.pack = pack
        self.preprocessing = pack.manifest.preprocessing if preprocessing is None else preprocessing
        self.parser_name = settings.parser or own.name
        model = settings.parser_model
        if model is None and own.model and self.parser_name == own.name:
            model = pack.folder / own.model
        if model is not None and not model.exists():
            raise QuinductorError(f"The parser model {model} does not exist. Correct the path.")
        self.segmenter = registry().segmenter(pack)
        setup = ParserSetup(pack, self.segmenter, model, settings.device, settings.cache_dir)
        self.parser = registry().parser(self.parser_name, setup)

    @property
    def signature(self) -> str:
        """The parser's name and version."""
        return f"{self.parser_name} {self.parser.version}".strip()

    def sentence_spans(self, text: str) -> list[Span]:
        """Find a document's sentences."""
        return [
            (begin + start, begin + end)
            for begin, stop in paragraph_spans(text, self.pack.manifest.segmenter.ordinal_stops)
            for start, end in self.segmenter.sentences(text[begin:stop])
        ]

    def prepare(self, sentence: str) -> Prepared:
        """Give a sentence as the parser reads it."""
        return prepare(sentence, self.preprocessing, self.pack.manifest.letters)

    def parse_sentences(
        self, sentences: Sequence[str], offsets: Sequence[int] | None = None, progress: Progress | None = None
    ) -> Iterator[Tree | None]:
        """Give each sentence's tree, or None where preprocessing leaves nothing to parse."""
        for first in range(0, len(sentences), BATCH_SENTENCES):
            batch = sentences[first : first + BATCH_SENTENCES]
            prepared = [self.prepare(sentence) for sentence in batch]
            trees = iter(self._parse([one.text for one in prepared if one.text]))
            for place, (sentence, one) in enumerate(zip(batch, prepared, strict=True), first):
                yield restore(next(trees), one, sentence, offsets[place] if offsets else 0) if one.text else None
            if progress:
                progress(first + len(batch), len(sentences))

    def _parse(self, sentences: list[str]) -> list[Tree]:
        try:
            trees = self.parser.parse(sentences) if sentences else []
            if len(trees) != len(sentences):
                raise ValueError(f"it gave {len(trees)} trees for {len(sentences)} sentences")
        except QuinductorError:
            raise
        except Exception as error:
            raise QuinductorError(
                f"The parser '{self.parser_name}' failed. {type(error).__name__}: {error}. Try another parser."
            ) from error
        return trees

    def parse(self, text: str, progress: Progress | None = None) -> Iterator[Tree]:
        """Give a document's trees, with spans in the document."""
        annotated = self.parser.read(text)
        if annotated is not None:
            return iter(annotated)
        spans = self.sentence_spans(text)
        trees = self.parse_sentences([text[start:end] for start, end in spans], [start for start, _ in spans], progress)
        return (tree for tree in trees if tree)
