"""`quinductor export`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream
from quinductor_core.cli.output_formats import output_format, write_quiz
from quinductor_core.errors import QuinductorError, UsageError


def export_command(
    source: Annotated[str, Argument(metavar="QUIZ", help="A .quiz file or JSON Lines records, or - to read a pipe.")],
    output: options.OutputFile = None,
    format_: options.Format = None,
    title: options.Title = None,
    no_passage: options.NoPassage = False,
    order: Annotated[
        str | None, Option(metavar="best|text", help="Sort the items: by worth, or as in the text.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Settles the order of the options, instead of the quiz's own.")
    ] = None,
) -> None:
    """Write a saved or edited quiz in another format."""
    from quinductor_core.documents.decoding import decode, read_text
    from quinductor_core.exporters.order import arranged, ordered
    from quinductor_core.exporters.quiz_file import read_quiz
    from quinductor_core.plugins import registry

    if order not in (None, "best", "text"):
        raise UsageError(f"Unknown order '{order}'. Give best or text.")
    form = output_format(format_, output)
    exporter = registry().exporters()[form] if isinstance(form, str) else form
    name, named = ("standard input", output) if source == "-" else (source, Path(source))
    text = decode(sys.stdin.buffer.read(), name) if source == "-" else read_text(Path(source))
    quiz = read_quiz(text, name, Path(named.name.removesuffix(".gz")).stem if named else "").quiz
    if not quiz.pairs:
        raise QuinductorError(f"There are no items in {name}. Make some with `quinductor generate`.")
    quiz = replace(
        quiz,
        title=title or quiz.title,
        pairs=ordered(quiz.pairs, order) if order else arranged(exporter, quiz.pairs),
        seed=quiz.seed if seed is None else seed,
        passage="" if no_passage else quiz.passage,
    )
    with output_stream(output, [source]) as stream:
        write_quiz(exporter, quiz, stream)
