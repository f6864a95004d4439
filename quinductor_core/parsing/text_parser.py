"""The path from text to trees: paragraphs, sentences, preprocessing, the parser."""

import logging
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from quinductor_core.config import Settings
from quinductor_core.documents.cleaning import PARAGRAPH, Cleaned, cleaned
from quinductor_core.documents.document import Document, prose_of
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.paragraphs import paragraph_spans
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.documents.streams import check_length
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.interfaces import Parser, ParserSetup, Segmenter
from quinductor_core.parsing.preprocessing import Prepared, prepare, restore
from quinductor_core.plugins import registry
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, altered

BATCH_SENTENCES = 64
MAX_SENTENCE = 1000

log = logging.getLogger(__name__)
Given = TypeVar("Given")
Made = TypeVar("Made")

Progress = Callable[[int, int], None]
"""Told how many sentences are done, and how many there are."""


class Batch(NamedTuple):
    """Texts that are parsed together, where they begin, and whether the parser is known to work."""

    texts: Sequence[str]
    offsets: Sequence[int] | None
    proven: bool


def batches(texts: Sequence[str], offsets: Sequence[int] | None = None, proven: bool = False) -> Iterator[Batch]:
    """Cut texts into batches, in the same way however many processes are to parse them."""
    for first in range(0, len(texts), BATCH_SENTENCES):
        part = slice(first, first + BATCH_SENTENCES)
        yield Batch(texts[part], offsets and offsets[part], proven or first > 0)


def make_segmenter(pack: LanguagePack) -> Segmenter:
    """Make the segmenter that a pack names."""
    return registry().make("segmenter", pack.manifest.segmenter.name, Segmenter, pack)


class TextParser:
    """A pack's segmenter and the chosen parser, ready to use."""

    def __init__(self, pack: LanguagePack, settings: Settings, preprocessing: Collection[str] | None = None) -> None:
        own = pack.manifest.parser
        self.pack, self.settings = pack, settings
        self.preprocessing = pack.manifest.preprocessing if preprocessing is None else preprocessing
        self.parser_name = settings.parser or own.name
        model = settings.parser_model
        if model is None and own.model and self.parser_name == own.name:
            model = pack.folder / own.model
        if model is not None and not model.exists():
            raise QuinductorError(f"The parser model {model} does not exist. Correct the path.")
        self.segmenter = make_segmenter(pack)
        package = settings.parser_package or own.packages.get(self.parser_name)
        setup = ParserSetup(pack, self.segmenter, model, settings.device, settings.cache_dir, package)
        self.parser = registry().make("parser", self.parser_name, Parser, setup)
        self.parse_elsewhere: Callable[[Iterable[Batch]], Iterator[list[Tree | None]]] | None = None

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
        """Give each sentence's tree, or None where preprocessing leaves nothing to parse or the parser fails."""
        done, cut = 0, batches(sentences, offsets)
        for trees in self.parse_elsewhere(cut) if self.parse_elsewhere else map(self.parse_batch, cut):
            yield from trees
            done += len(trees)
            if progress:
                progress(done, len(sentences))

    def parse_batch(self, batch: Batch) -> list[Tree | None]:
        """Parse one batch in this process."""
        prepared = [self.prepare(sentence) for sentence in batch.texts]
        trees = iter(self._parse_prepared([one.text for one in prepared if one.text], batch.proven))
        restored = []
        for place, (sentence, one) in enumerate(zip(batch.texts, prepared, strict=True)):
            tree = next(trees) if one.text else None
            restored.append(tree and restore(tree, one, sentence, batch.offsets[place] if batch.offsets else 0))
        return restored

    def _parse(self, sentences: list[str]) -> list[Tree]:
        trees = self.parser.parse(sentences) if sentences else []
        if len(trees) != len(sentences):
            raise ValueError(f"it gave {len(trees)} trees for {len(sentences)} sentences")
        return trees

    def _parse_prepared(self, sentences: list[str], proven: bool) -> Sequence[Tree | None]:
        """After a crash, parse one by one. If all fail, and no batch has `proven` the parser, it is at fault."""
        outcomes = _attempt(self._parse, sentences)
        if not isinstance(outcomes, str):
            return outcomes
        alone = [_attempt(self._parse, [sentence]) for sentence in sentences]
        if not proven and all(isinstance(outcome, str) for outcome in alone):
            raise QuinductorError(f"The parser '{self.parser_name}' failed. {outcomes}. Try another parser.")
        for sentence, outcome in zip(sentences, alone, strict=True):
            if isinstance(outcome, str):
                log.warning("The parser failed on '%s', which was skipped. %s", _opening(sentence), outcome)
        return [None if isinstance(outcome, str) else outcome[0] for outcome in alone]

    def _sentences(self, text: str, name: str) -> list[Span]:
        """Find the sentences of cleaned text, less those that are too long or hold what cannot be read."""
        spans = []
        for paragraph in PARAGRAPH.finditer(text):
            found = _attempt(self.segmenter.sentences, paragraph[0])
            if isinstance(found, str):
                log.warning("The segmenter failed on '%s', which was skipped. %s", _opening(paragraph[0]), found)
            else:
                spans += [(paragraph.start() + start, paragraph.start() + end) for start, end in found]
        if overlong := [start for start, end in spans if end - start > MAX_SENTENCE]:
            log.warning(
                "%s: skipped %d of %d sentences for being over %d characters long, such as '%s'. "
                "If that is prose, give it full stops.",
                *(name, len(overlong), len(spans), MAX_SENTENCE, _opening(text[overlong[0] : overlong[0] + 200])),
            )
        readable = [(start, end) for start, end in spans if text.find(UNREADABLE, start, end) < 0]
        if lost := len(spans) - len(readable):
            log.warning("%s: skipped %d of %d sentences for a formula or a picture in them.", name, lost, len(spans))
        return [(start, end) for start, end in readable if end - start <= MAX_SENTENCE]

    def read(self, document: Document, progress: Progress | None = None) -> tuple[Cleaned, Iterator[Tree]]:
        """Give a document's cleaned text, and its trees with spans in that."""
        annotated = self.parser.read(document.text)
        if annotated is not None:
            return Cleaned(Rewritten(document.text)), iter(annotated)
        check_length(len(prose_of(document).text), "The text")
        clean = cleaned(document, self.pack.manifest.conventions)
        spans = self._sentences(clean.prose.text, document.source or "The text")
        sentences = [clean.prose.text[start:end] for start, end in spans]
        return clean, filter(None, self.parse_sentences(sentences, [start for start, _ in spans], progress))

    def parse(self, text: str | Document, progress: Progress | None = None) -> Iterator[Tree]:
        """Give a document's trees, with spans in the document."""
        document = Document(text) if isinstance(text, str) else text
        clean, trees = self.read(document, progress)
        if clean.prose == Rewritten(document.text):
            return trees
        return (_in_source(tree, clean.prose, document.text) for tree in trees)


def _attempt(step: Callable[[Given], Made], given: Given) -> Made | str:
    """Run a plugin's step, and give its result or what it crashed with."""
    try:
        return step(given)
    except QuinductorError:
        raise
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def _opening(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:60]}…"


def _in_source(tree: Tree, prose: Rewritten, source: str) -> Tree:
    """Move a tree from the cleaned text to the source. A word that is whole there keeps the source's spelling."""
    words = []
    for word in tree.words:
        start, end = prose.source_span(word.start, word.end)
        whole = unicodedata.normalize("NFC", source[start:end]) == word.form
        words.append(altered(word, form=source[start:end] if whole else word.form, start=start, end=end))
    start, end = prose.source_span(tree.start, tree.start + len(tree.text))
    return Tree(source[start:end], tuple(words), tree.multiword, start)
