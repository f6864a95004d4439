"""`quinductor generate`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream, progress_bar, say
from quinductor_core.cli.sources import ByLanguage, each_document, outcomes, shown
from quinductor_core.cli.writing import JSON_LINES, TEXT, json_line, output_format, text_block, write_quiz
from quinductor_core.errors import UsageError

_FORMATS = "text, jsonl, csv, gift, moodle, qti, anki, html or a plugin's. Default: by --output's extension, or text."


def _wanted_answer(phrase: str | None, span: str | None) -> str | tuple[int, int] | None:
    if span is None:
        return phrase
    offsets = re.fullmatch(r"(\d{1,18}):(\d{1,18})", span)
    if phrase is not None or not offsets:
        raise UsageError("Give either --answer TEXT or --answer-span START:END, such as 10:24.")
    return int(offsets[1]), int(offsets[2])


def _why_none(text: str, language: str, for_an_answer: bool) -> str:
    if not text.strip():
        return "it holds no text."
    if for_an_answer:
        return "no template asks for that answer. Choose a whole phrase, such as a subject, an object or a date."
    return (
        f"no sentence gave a good one. Questions need full statements in {language}; --lang sets the language. "
        "Try --min-score 0, or see `quinductor explain`."
    )


def _title(sources: Sequence[str], output: Path | None) -> str:
    """Name a quiz after its one source, or else after its file."""
    named = Path(sources[0]).resolve() if len(sources) == 1 and sources[0] != "-" else output
    return (named and Path(named.name.removesuffix(".gz")).stem) or "Quiz"


def generate(
    sources: options.Sources = None,
    lang: options.DetectedLanguage = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    model: options.ModelFolder = None,
    method: options.Method = None,
    max_questions: Annotated[
        int | None, Option("--max", min=1, metavar="N", help="At most N for each document.")
    ] = None,
    min_score: options.MinScore = None,
    answer: Annotated[str | None, Option(metavar="TEXT", help="Ask what this phrase of the text answers.")] = None,
    answer_span: Annotated[str | None, Option(metavar="START:END", help="The same, by character offsets.")] = None,
    choices: Annotated[
        int | None, Option(min=2, max=10, metavar="N", help="Make multiple-choice questions with N options.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Settles the choice and the order of the options.")] = 0,
    output: options.OutputFile = None,
    format_: Annotated[str | None, Option("--format", metavar="NAME", help=_FORMATS)] = None,
) -> None:
    """Print questions and answers for each document, best first, or write them as one quiz."""
    from quinductor_core.documents.document import Document
    from quinductor_core.generator import Generator, analysed
    from quinductor_core.pipeline import Pair

    def generator_for(language: str | None) -> Generator:
        return Generator(language, parser=parser, parser_model=parser_model, device=device, model=model, method=method)

    def pairs_of(document: Document, generator: Generator) -> list[Pair]:
        with progress_bar(shown(document)) as progress:
            analysis = analysed(generator, document, progress)
        pairs = analysis.pairs(max_questions, min_score, wanted)
        if not pairs:
            reason = _why_none(analysis.cleaned.text, generator.pack.name, wanted is not None)
            say(f"No questions from {shown(document)}: {reason}")
        if choices is None:
            return pairs
        from quinductor_core.quiz.choices import with_choices

        return with_choices(analysis, pairs, choices, seed)

    def handle(document: Document, generator: Generator) -> None:
        pairs = pairs_of(document, generator)
        tally.update(bool(pair.distractors) for pair in pairs)
        if form == JSON_LINES:
            stream.writelines(json_line(pair, choices is not None) for pair in pairs)
        elif form != TEXT:
            quiz.extend(pairs)
        elif pairs:
            stream.write("" if names == [document.source] else f"# {document.source}\n\n")
            stream.writelines(text_block(pair, number, seed) for number, pair in enumerate(pairs, 1))

    wanted, form, names = _wanted_answer(answer, answer_span), output_format(format_, output), sources or ["-"]
    quiz: list[Pair] = []
    tally: Counter[bool] = Counter()
    with output_stream(output, sources or ()) as stream:
        failures = each_document(outcomes(sources, output), ByLanguage(generator_for, lang, model), handle)
        if not isinstance(form, str) and quiz:
            write_quiz(form, _title(names, output), quiz, seed, stream)
        elif not tally and (failures or not isinstance(form, str)):
            say("There are no questions, so nothing was written.")
            raise Exit(1 if failures else 0)
    if choices and tally[False]:
        say(f"{tally[False]} of {tally.total()} questions stay short-answer: the text has too few good distractors.")
    if failures:
        raise Exit(1)
