"""Runs a pipeline over a data set as the papers do: one question at most for each sentence that holds an answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import Example, read_examples
from quinductor_core.errors import QuinductorError
from quinductor_core.items.pair import Pair
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.ranker import Scored


@dataclass(slots=True)
class GoldSentence:
    """A sentence, the data set's questions about it, and what the pipeline made of it.

    `filtered` counts the candidates that passed the filters. `pair` is the best one, if the ranker selected any.
    """

    text: str
    gold: list[Example] = field(default_factory=list)
    candidates: int = 0
    filtered: int = 0
    pair: Pair | None = None


@dataclass(frozen=True, slots=True)
class AskedData:
    """Every sentence that holds an answer. `lost` counts, by reason, the questions that have no such sentence."""

    data: Sequence[Path]
    questions: int
    lost: dict[str, int]
    sentences: list[GoldSentence]

    @property
    def asked(self) -> list[GoldSentence]:
        """The sentences that got a question."""
        return [sentence for sentence in self.sentences if sentence.pair]


def ask(pipeline: Pipeline, data: Sequence[Path], progress: Progress | None = None) -> AskedData:
    """Generate for each distinct sentence. The ranker selects once, over the whole data set."""
    examples = [example for path in data for example in read_examples(path)]
    lost: Counter[str] = Counter()
    sentences: dict[str, GoldSentence] = {}
    for found in locate(examples, pipeline.text_parser.sentence_spans, lost):
        sentences.setdefault(found.sentence, GoldSentence(found.sentence)).gold.append(found.example)
    if not sentences:
        reasons = "; ".join(f"{reason} ({count})" for reason, count in lost.most_common())
        raise QuinductorError(f"No question can be used: {reasons}. Each answer must be quoted from one sentence.")

    scored: list[Scored] = []
    scorer, documents = pipeline.scorer, {}
    trees = pipeline.text_parser.parse_sentences(list(sentences), progress=progress)
    for text, tree in zip(sentences, trees, strict=True):
        # A data set's sentences come from many texts, so each is a document of its own.
        document = documents[text] = pipeline.analyser.analyse_trees([tree] if tree else [])
        candidates = [one for own in document.sentences for one in pipeline.method.candidates(own)]
        kept = scorer.scored(candidates)
        sentences[text].candidates, sentences[text].filtered = len(candidates), len(kept)
        scored += kept
    for candidate, score in sorted(scorer.ranker.select(scored), key=lambda one: -one[1]):
        sentence = sentences[candidate.tree.text]
        if score >= scorer.min_score:
            sentence.pair = sentence.pair or pipeline.writer.pair(documents[sentence.text], candidate, score)
    return AskedData(data, len(examples), dict(lost.most_common()), list(sentences.values()))
