"""`quinductor generate`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Exit, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream, say
from quinductor_core.cli.output_formats import output_format, write_quiz
from quinductor_core.cli.sources import each_document, inputs
from quinductor_core.errors import UsageError

if TYPE_CHECKING:
    from quinductor_core.batch.generate_job import Generated, GenerateJob
    from quinductor_core.exporters.exporter import Exporter, Quiz

_OUTPUT = "Write to this file. A folder, which exists or ends in /, gets shards, and a stopped run goes on there."


def _wanted_answer(phrase: str | None, span: str | None) -> str | tuple[int, int] | None:
    if span is None:
        return phrase
    offsets = re.fullmatch(r"(\d{1,18}):(\d{1,18})", span)
    if phrase is not None or not offsets:
        raise UsageError("Give either --answer TEXT or --answer-span START:END, such as 10:24.")
    return int(offsets[1]), int(offsets[2])


def _title(sources: Sequence[str], output: Path | None) -> str:
    """Name a quiz after its one source, or else after its file."""
    named = Path(sources[0]).resolve() if len(sources) == 1 and sources[0] != "-" else output
    return Path(named.name.removesuffix(".gz")).stem if named else ""


class _Wanted(NamedTuple):
    """The one quiz that the documents go into. Unless `is_ordered`, its format may choose the items' order."""

    exporter: Exporter
    title: str
    is_ordered: bool

    def quiz(self, documents: Sequence[Generated], seed: int) -> Quiz:
        from quinductor_core.exporters.entries import quiz_of
        from quinductor_core.exporters.order import arranged
        from quinductor_core.exporters.passage import joined
        from quinductor_core.exporters.quiz_file import QuizFile

        passage, pairs = joined([one.passage for one in documents if one.passage])
        # Only a .quiz file's offsets point into its passage. All others' point into the source.
        if not (passage and isinstance(self.exporter, QuizFile)):
            pairs = [pair for one in documents for pair in one.pairs]
        return quiz_of(self.title, pairs if self.is_ordered else arranged(self.exporter, pairs), seed, passage=passage)


def _write_stream(
    job: GenerateJob,
    sources: list[str] | None,
    output: Path | None,
    wanted: _Wanted | None,
    scheduler: str | None,
    section: str | None,
    pages: str | None,
) -> Counter[str]:
    """Write to a file or to standard output, and count what became of the documents."""
    from quinductor_core.batch.generate_job import TEXT
    from quinductor_core.batch.jobs import shown

    def handle(source: str | None, generated: Generated) -> None:
        tally.update(documents=1, questions=generated.questions, short_answer=generated.short_answer)
        tally.update(left_out=generated.left_out, too_few=int(generated.too_few))
        if generated.why_none:
            say(f"No questions from {shown(source)}: {generated.why_none}")
        elif job.form == TEXT and (sources or ["-"]) != [source]:
            stream.write(f"# {source}\n\n")
        stream.write(generated.text)
        if generated.pairs:
            documents.append(generated)

    documents: list[Generated] = []
    tally: Counter[str] = Counter()
    with output_stream(output, sources or ()) as stream:
        tally["failures"] = each_document(job, inputs(sources, output, section=section, pages=pages), handle, scheduler)
        if wanted and documents:
            write_quiz(wanted.exporter, wanted.quiz(documents, job.seed), stream)
        elif not tally["questions"] and (tally["failures"] or wanted):
            say("There are no questions, so nothing was written.")
            raise Exit(1 if tally["failures"] else 0)
    return tally


def _report(job: GenerateJob, tally: Mapping[str, int]) -> None:
    """Say where the result is less than was asked for."""
    from quinductor_core.exporters.squad import LEFT_OUT

    if tally["too_few"]:
        count = tally["questions"] + tally["left_out"]
        given = f"The text gave only {count}" if tally["documents"] == 1 else f"{tally['too_few']:,} text(s) gave fewer"
        say(
            f"{given} of the items that --max allows: no more are worth asking. "
            f"For more, try {'' if job.is_mixed else '--types mixed, '}--min-worth 0 or a longer text."
        )
    if tally["left_out"]:
        say(f"Note: {LEFT_OUT.format(items=format(tally['left_out'], ',') + ' item(s)')}")
    if short := tally["short_answer"]:
        say(f"{short} of {tally['questions']} questions stay short-answer: the text has too few good distractors.")


def generate_command(
    sources: options.Sources = None,
    lang: options.DetectedLanguage = None,
    section: options.Section = None,
    pages: options.Pages = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    model: options.ModelFolder = None,
    method: options.MethodName = None,
    max_questions: options.Length = None,
    types: options.Types = None,
    min_score: options.MinScore = None,
    min_worth: Annotated[
        float | None, Option(min=0, max=1, metavar="X", help="Drop items that a teacher is less likely to keep.")
    ] = None,
    standalone: Annotated[
        bool, Option("--standalone", help="Keep only what can be looked up without having seen the passage.")
    ] = False,
    order: Annotated[
        str | None, Option(metavar="best|text", help="The items' order: by worth, or as in the text.")
    ] = None,
    answer: Annotated[str | None, Option(metavar="TEXT", help="Ask what this phrase of the text answers.")] = None,
    answer_span: Annotated[str | None, Option(metavar="START:END", help="The same, by character offsets.")] = None,
    choices: Annotated[
        int | None, Option(min=2, max=10, metavar="N", help="Make multiple-choice questions with N options.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Settles the choice and the order of the options.")] = 0,
    output: Annotated[str | None, Option("--output", "-o", metavar="PATH", help=_OUTPUT)] = None,
    format_: options.Format = None,
    title: options.Title = None,
    no_passage: options.NoPassage = False,
    jobs: options.Jobs = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")] = None,
) -> None:
    """Print questions and answers for each document, best first, or write them as one quiz."""
    from quinductor_core.batch.generate_job import JSON_LINES, LINE_WRITERS, GenerateJob
    from quinductor_core.batch.jobs import Plan
    from quinductor_core.config import Settings, checked
    from quinductor_core.exporters.exporter import BulkExporter
    from quinductor_core.ranking.request import request_of

    wanted, path = _wanted_answer(answer, answer_span), None if output is None else Path(output)
    folder = path if output and (output.endswith(("/", os.sep)) or os.path.isdir(output)) else None
    if folder and format_ not in (None, *LINE_WRITERS):
        raise UsageError(
            f"{folder} is a folder, which gets JSON Lines: jsonl or squad-lines. Give one, or name a file."
        )
    if jobs and scheduler is not None:
        raise UsageError("A cluster has its own workers. Leave out --jobs or --scheduler.")
    form = (format_ or JSON_LINES) if folder else output_format(format_, path)
    plan = Plan.of(
        lang, parser=parser, parser_model=parser_model, device=device, model=model, method=method,
        max=max_questions, min_score=min_score, min_worth=min_worth, types=types, standalone=standalone or None,
        order=order, jobs=jobs,
    )  # fmt: skip
    for settings in plan.settings.values():
        request_of(Settings(**settings), checked(types=types), answer=wanted)
    with_passage = not (no_passage or isinstance(form, str | BulkExporter))
    job = GenerateJob(plan, form if isinstance(form, str) else None, wanted, choices, seed, with_passage)
    if folder:
        from quinductor_core.batch.record import new_record
        from quinductor_core.cli.shards import write_shards

        found = inputs(sources, folder, is_folder=True, section=section, pages=pages)
        tally = write_shards(job, new_record(job, section, pages), found, sources or (), folder, scheduler).model_dump()
    else:
        is_ordered = any(settings.get("order") for settings in plan.settings.values())
        quiz = None if isinstance(form, str) else _Wanted(form, title or _title(sources or ["-"], path), is_ordered)
        tally = _write_stream(job, sources, path, quiz, scheduler, section, pages)
    _report(job, tally)
    if tally["failures"]:
        raise Exit(1)
