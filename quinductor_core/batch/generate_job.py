"""The job of `generate`. It writes the pairs out too, which leaves little for the process that gathers them."""

from dataclasses import dataclass
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.batch.jobs import DocumentJob
from quinductor_core.config import Settings
from quinductor_core.documents.document import Document
from quinductor_core.exporters.json_lines import json_line
from quinductor_core.exporters.passage import QuizPassage, passage_of
from quinductor_core.exporters.plain_text import numbered_text
from quinductor_core.exporters.squad import is_span, squad_line
from quinductor_core.generator import Generator, generator_over
from quinductor_core.items.pair import WITH_OPTIONS, Pair
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.request import MIXED

TEXT, JSON_LINES, SQUAD_LINES = "text", "jsonl", "squad-lines"
LINE_WRITERS = {JSON_LINES: json_line, SQUAD_LINES: squad_line}


class Generated(NamedTuple):
    """A document's questions: as `text` in the job's format, or as `pairs` if it has none.

    `left_out` counts those that the format cannot hold. `too_few` says that there are some, but fewer than were wanted.
    """

    text: str
    pairs: list[Pair]
    questions: int
    short_answer: int
    why_none: str
    left_out: int = 0
    too_few: bool = False
    passage: QuizPassage | None = None


@dataclass
class GenerateJob(DocumentJob[Generator, Generated]):
    """Makes each document's questions. `form` is TEXT, one of LINE_WRITERS, or None."""

    form: str | None
    answer: str | tuple[int, int] | None
    choices: int | None
    seed: int
    with_passage: bool = False

    def load(self, pack: LanguagePack, settings: Settings) -> tuple[Generator, TextParser]:
        """Load a language's models."""
        pipeline = Pipeline(pack, settings)
        return generator_over(pipeline), pipeline.text_parser

    @property
    def is_mixed(self) -> bool:
        """Whether every kind of item is asked for already."""
        return all(MIXED in (given.get("types") or ()) for given in self.plan.settings.values())

    def _why_none(self, analysed: AnalysedDocument) -> str:
        if not analysed.text.strip():
            return "it holds no text."
        if self.answer is not None:
            return "no template asks for that answer. Choose a whole phrase, such as a subject, an object or a date."
        return (
            f"no sentence gave a good one. Questions need full statements in {analysed.pack.name}; "
            f"--lang sets the language. Try {'' if self.is_mixed else '--types mixed or '}--min-score 0, "
            "or see `quinductor explain`."
        )

    def make(self, document: Document, tool: Generator, progress: Progress | None) -> Generated:
        """Make and write one document's questions."""
        analysed = tool.analyse(document, progress=progress)
        pairs, text = tool.generate(analysed, answer=self.answer, choices=self.choices, seed=self.seed), ""
        made, wanted = len(pairs), self.plan.settings[analysed.pack.code].get("max") or 0
        if self.form == SQUAD_LINES:
            pairs = list(filter(is_span, pairs))
        if self.form in LINE_WRITERS:
            text = "".join(LINE_WRITERS[self.form](pair, bool(self.choices)) for pair in pairs)
        elif self.form == TEXT:
            text = numbered_text(pairs, self.seed)
        short_answer = sum(not pair.distractors and pair.type in WITH_OPTIONS for pair in pairs) if self.choices else 0
        return Generated(
            text,
            [] if self.form else pairs,
            len(pairs),
            short_answer,
            why_none="" if made else self._why_none(analysed),
            left_out=made - len(pairs),
            too_few=0 < made < wanted and self.answer is None,
            passage=passage_of(analysed, pairs) if self.with_passage and pairs else None,
        )
