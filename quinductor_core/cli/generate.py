"""`quinductor generate`."""

import json
import re
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

from typer import Exit, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import each_document, output_stream, progress_bar, say
from quinductor_core.errors import UsageError


class Format(StrEnum):
    """The output formats."""

    TEXT = "text"
    JSONL = "jsonl"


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


def generate(
    sources: options.Sources = None,
    lang: options.Language = None,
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
    output: options.OutputFile = None,
    format_: Annotated[Format | None, Option("--format", help="Default: text, or jsonl for a .jsonl file.")] = None,
) -> None:
    """Print questions and answers for each document, best first."""
    from quinductor_core.generator import Generator

    wanted = _wanted_answer(answer, answer_span)
    as_json = format_ == Format.JSONL or (format_ is None and output is not None and output.suffix == ".jsonl")
    with output_stream(output, sources or ()) as stream:
        generator = Generator(lang, parser=parser, parser_model=parser_model, device=device, model=model, method=method)

        def handle(name: str, text: str) -> None:
            with progress_bar(name) as progress:
                pairs = generator.generate(
                    text,
                    max_questions=max_questions,
                    min_score=min_score,
                    answer=wanted,
                    source=name,
                    progress=progress,
                )
            if not pairs:
                reason = _why_none(text, generator.pack.name, wanted is not None)
                say(f"No questions from {'standard input' if name == '-' else name}: {reason}")
            elif not as_json and len(sources or ()) > 1:
                print(f"# {name}\n", file=stream)
            for number, pair in enumerate(pairs, 1):
                if as_json:
                    print(json.dumps(asdict(pair), ensure_ascii=False), file=stream)
                else:
                    print(f"{number}. {pair.question}\n{' ' * len(str(number))}  {pair.answer}\n", file=stream)

        failures = each_document(sources, handle)
    if failures:
        raise Exit(1)
