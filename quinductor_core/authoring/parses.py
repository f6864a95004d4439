"""Trees and words for induction: from the cache, or else from workers or this process."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

from quinductor_core.authoring.parse_cache import ParseCache
from quinductor_core.batch.workers.ordering import in_order
from quinductor_core.batch.workers.processes import Processes
from quinductor_core.batch.workers.sentences import BatchJob, Parsing, only_looks_up, revived
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import Example
from quinductor_core.methods.examples import Lost, Parsed, answer_words
from quinductor_core.parsing.preprocessing import prepare
from quinductor_core.parsing.text_parser import Batch, Progress, TextParser, batches
from quinductor_core.trees.tree import Tree

# Workers take longer to start than fewer texts take to parse.
MANY_TEXTS = 300


def _words(text_parser: TextParser, text: str) -> Iterator[str]:
    for start, end in text_parser.sentence_spans(text):
        for token in text_parser.segmenter.tokens(prepare(text[start:end], ()).text):
            yield from token.words


class _Tokenizing(BatchJob):
    @staticmethod
    def values(text_parser: TextParser, batch: Batch) -> list[Any]:
        return [list(_words(text_parser, text)) for text in batch.texts]


class Parses:
    """Asks a text parser about each distinct text once, and never about one that an earlier run has asked about."""

    def __init__(self, text_parser: TextParser) -> None:
        self.text_parser = text_parser
        self._cache = None if only_looks_up(text_parser) else ParseCache(text_parser)

    def _made(self, job: BatchJob, texts: list[str], proven: bool) -> Iterator[tuple[Batch, list[Any]]]:
        cut, jobs = batches(texts, proven=proven), self.text_parser.settings.jobs
        if jobs == 1 or self._cache is None or len(texts) < MANY_TEXTS:
            yield from ((batch, job.values(self.text_parser, batch)) for batch in cut)
        else:
            with closing(Processes(jobs)) as workers:
                yield from in_order(workers, job, cut)

    def _values(self, kind: str, job: BatchJob, texts: Iterable[str], progress: Progress | None) -> dict[str, Any]:
        distinct = list(dict.fromkeys(texts))
        values = self._cache.found(kind, distinct) if self._cache else {}
        if progress and values:
            progress(len(values), len(distinct))
        for batch, made in self._made(job, [text for text in distinct if text not in values], proven=bool(values)):
            new = dict(zip(batch.texts, made, strict=True))
            values |= new
            if self._cache:
                self._cache.keep(kind, new)
            if progress:
                progress(len(values), len(distinct))
        return values

    def trees(self, sentences: Iterable[str], progress: Progress | None = None) -> dict[str, Tree | None]:
        """Give each sentence's tree, or None, as `TextParser.parse_sentences` does."""
        values = self._values("tree", Parsing(self.text_parser), sentences, progress)
        return {text: (tree := values.pop(text)) and revived(tree) for text in list(values)}

    def words(self, texts: Iterable[str]) -> dict[str, list[str]]:
        """Give each text's words."""
        return self._values("words", _Tokenizing(self.text_parser), texts, None)


def parse_examples(
    examples: Sequence[Example], parses: Parses, lost: Counter[str], progress: Progress | None = None
) -> list[Parsed]:
    """Parse each distinct sentence and question once, counting in `lost` why examples drop out."""
    text_parser = parses.text_parser
    located = list(locate(examples, text_parser.sentence_spans, lost))
    trees = parses.trees((text for one in located for text in (one.sentence, one.example.question.strip())), progress)
    parsed, stems = [], text_parser.pack.manifest.stem_answers
    for one in located:
        sentence, question = trees[one.sentence], trees[one.example.question.strip()]
        try:
            if sentence is None or question is None or all(word.upos == "PUNCT" for word in question.words):
                raise Lost("the question or its sentence has no words")
            parsed.append(Parsed(sentence, question, answer_words(sentence, one.answer, stems)))
        except Lost as reason:
            lost[str(reason)] += 1
    return parsed


def parse_seeds(
    seeds: Sequence[Example], parses: Parses, lost: Counter[str], named: list[tuple[str, str]]
) -> list[Parsed]:
    """Parse seeds as `parse_examples` does, and add the question of each that drops out to `named`, with the reason."""
    parsed = []
    for seed in seeds:
        own = Counter[str]()
        parsed += parse_examples([seed], parses, own)
        named += [(seed.question.strip() or seed.context, reason) for reason in own]
        lost += own
    return parsed
