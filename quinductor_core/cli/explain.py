"""`quinductor explain`."""

from typing import Annotated

from typer import Argument, Exit

from quinductor_core.cli import options
from quinductor_core.cli.console import say
from quinductor_core.cli.sources import each_document, inputs
from quinductor_core.errors import UsageError


def explain_command(
    text: Annotated[
        str, Argument(metavar="[SENTENCE|PATH|-]", help="A sentence, a file, or - for standard input.")
    ] = "-",
    lang: options.DetectedLanguage = None,
    section: options.Section = None,
    pages: options.Pages = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    model: options.ModelFolder = None,
    method: options.MethodName = None,
    types: options.Types = None,
    max_questions: options.Length = None,
) -> None:
    """Show a sentence's tree, the templates that fired or nearly did, and why each item won or lost."""
    from os.path import isfile

    from quinductor_core.batch.explain_job import ExplainJob
    from quinductor_core.batch.jobs import Plan
    from quinductor_core.documents.document import Document

    def handle(source: str | None, explained: str) -> None:
        print(explained, end="")
        if not explained:
            say("Nothing to explain: the text holds no sentence.")

    # One unspaced ASCII word is a file's name, mistyped if need be, and never a sentence.
    is_file = isfile(text) or (text.isascii() and len(text.split()) == 1)
    if section is not None and not is_file:
        raise UsageError("A sentence has no sections. Name a file, or leave out --section.")
    if pages is not None and not is_file:
        raise UsageError("A sentence has no pages. Name a file, or leave out --pages.")
    found = inputs([text], section=section, pages=pages) if is_file else iter([Document(text)])
    plan = Plan.of(
        lang,
        parser=parser,
        parser_model=parser_model,
        device=device,
        model=model,
        method=method,
        types=types,
        max=max_questions,
        jobs=1,
    )
    if each_document(ExplainJob(plan), found, handle):
        raise Exit(1)
