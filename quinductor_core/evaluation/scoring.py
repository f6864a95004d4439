"""The results of `quinductor evaluate`. Their keys are public: docs/evaluation.md describes each."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NotRequired, TypedDict

from quinductor_core import __version__
from quinductor_core.evaluation import tokens
from quinductor_core.evaluation.answers import exact_match, token_f1
from quinductor_core.evaluation.line_files import read_segments
from quinductor_core.evaluation.meteor import OFF, Meteor
from quinductor_core.evaluation.overlap import Segment, bleu, cider, padded, rouge_l
from quinductor_core.evaluation.runs import AskedData, GoldSentence
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.pipeline import Pipeline

QUESTION_METRICS = {
    "bleu_1": "BLEU-1", "bleu_2": "BLEU-2", "bleu_3": "BLEU-3", "bleu_4": "BLEU-4",
    "meteor": "METEOR", "rouge_l": "ROUGE-L", "cider": "CIDEr",
}  # fmt: skip
METRICS = {**QUESTION_METRICS, "answer_exact_match": "Answer, exact match", "answer_f1": "Answer, F1"}

Scores = dict[str, float | None]


class Counts(TypedDict):
    """How many questions the data has, and how many of their sentences reach each stage."""

    questions: int
    lost: dict[str, int]
    sentences: int
    with_candidates: int
    after_filters: int
    asked: int


class ScoreReport(TypedDict):
    """Scores by protocol. Ready-made files have only the papers' protocol, and no counts."""

    signature: dict[str, str]
    counts: NotRequired[Counts]
    coverage: NotRequired[float]
    scores: dict[str, Scores]


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path.is_file())).hexdigest()[:8]


def _named(paths: Iterable[Path]) -> str:
    return ",".join(f"{path.name}#{_digest([path])}" for path in paths)


def _signature(meteor: Meteor | None, **parts: str) -> dict[str, str]:
    return {**parts, "meteor": meteor.language if meteor else OFF, "version": __version__}


def question_scores(segments: Sequence[Segment], meteor: Meteor | None) -> Scores:
    """Give each metric on the questions, or None where there is nothing to measure or no METEOR."""
    if not segments:
        return dict.fromkeys(QUESTION_METRICS)
    values = [*bleu(segments), meteor.score(segments) if meteor else None, rouge_l(segments), cider(segments)]
    return dict(zip(QUESTION_METRICS, values, strict=True))


def segment(sentence: GoldSentence, text_parser: TextParser) -> Segment:
    """Set a sentence's question, which is empty if it got none, against its distinct gold questions."""
    references = dict.fromkeys(tokens.scoring_text(one.question, text_parser) for one in sentence.gold)
    return Segment(tokens.scoring_text(sentence.pair.question, text_parser) if sentence.pair else "", tuple(references))


def _answer_scores(run: AskedData, text_parser: TextParser) -> tuple[Scores, Scores]:
    """Give the means over the asked sentences and over all."""
    rows = []
    for sentence in run.sentences:
        if sentence.pair:
            accepted = [tokens.scoring_text(answer, text_parser) for one in sentence.gold for answer in one.answers]
            rows.append((tokens.scoring_text(sentence.pair.answer, text_parser), accepted))
    asked: Scores = {}
    overall: Scores = {}
    for key, metric in (("answer_exact_match", exact_match), ("answer_f1", token_f1)):
        values = [metric(*row) for row in rows]
        asked[key], overall[key] = fmean(values) if values else None, sum(values) / len(run.sentences)
    return asked, overall


def score_run(pipeline: Pipeline, run: AskedData, meteor: Meteor | None) -> ScoreReport:
    """Score a run under the papers' protocol, under the same without padding, and over all sentences."""
    text_parser, model = pipeline.text_parser, pipeline.model
    segments = [segment(sentence, text_parser) for sentence in run.sentences]
    asked = [one for one, sentence in zip(segments, run.sentences, strict=True) if sentence.pair]
    asked_answers, all_answers = _answer_scores(run, text_parser)
    parser_model = pipeline.settings.parser_model
    return {
        "signature": _signature(
            meteor,
            language=pipeline.pack.code,
            data=_named(run.data),
            model=f"{model.info.method}#{_digest(sorted(model.folder.iterdir()))}",
            ranker=pipeline.settings.ranker or model.info.ranker,
            min_score=f"{pipeline.scorer.min_score:g}",
            parser=pipeline.text_parser.signature + (f" ({parser_model.name})" if parser_model else ""),
            tokenisation=tokens.tokenisation(pipeline.pack),
        ),
        "counts": {
            "questions": run.questions,
            "lost": run.lost,
            "sentences": len(run.sentences),
            "with_candidates": sum(sentence.candidates > 0 for sentence in run.sentences),
            "after_filters": sum(sentence.filtered > 0 for sentence in run.sentences),
            "asked": len(asked),
        },
        "coverage": len(asked) / len(run.sentences),
        "scores": {
            "papers": question_scores(padded(asked), meteor),
            "asked": question_scores(asked, meteor) | asked_answers,
            "all": question_scores(segments, meteor) | all_answers,
        },
    }


def score_files(hypothesis: Path, references: Sequence[Path], meteor: Meteor | None) -> ScoreReport:
    """Score ready-made files as they stand."""
    scores = question_scores(read_segments(hypothesis, references), meteor)
    signature = _signature(meteor, data=_named([hypothesis, *references]), tokenisation="none")
    return {"signature": signature, "scores": {"papers": scores}}
