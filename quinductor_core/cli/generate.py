"""`quinductor generate`."""

import json
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

from typer import Exit, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import each_document, output_stream, progress_bar, say


class Format(StrEnum):
    """The output formats."""

    TEXT = "text"
    JSONL = "jsonl"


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
    min_score: Annotated[float | None, Option(min=0, max=1, metavar="X", help="Drop pairs that score less.")] = None,
    output: options.OutputFile = None,
    format_: Annotated[Format | None, Option("--format", help="Default: text, or jsonl for a .jsonl file.")] = None,
) -> None:
    """Print questions and answers for each document, best first."""
    from quinductor_core.generator import Generator

    as_json = format_ == Format.JSONL or (format_ is None and output is not None and output.suffix == ".jsonl")
    with output_stream(output, sources or ()) as stream:
        generator = Generator(lang, parser=parser, parser_model=parser_model, device=device, model=model, method=method)

        def handle(name: str, text: str) -> None:
            with progress_bar(name) as progress:
                pairs = generator.generate(
                    text, max_questions=max_questions, min_score=min_score, source=name, progress=progress
                )
            if not pairs:
                floor = " well enough for --min-score" if min_score else ""
                advice = f"Questions need full statements in {generator.pack.name}; --lang sets the language."
                reason = f"no sentence fits a template{floor}. {advice}" if text.strip() else "it holds no text."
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
