"""`quinductor parse`."""

from itertools import count

from typer import Exit

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream, say
from quinductor_core.cli.sources import each_document, inputs


def parse_command(
    sources: options.Sources = None,
    lang: options.DetectedLanguage = None,
    section: options.Section = None,
    pages: options.Pages = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    output: options.OutputFile = None,
    jobs: options.Jobs = None,
) -> None:
    """Print each document's trees as CoNLL-U."""
    from quinductor_core.batch.jobs import Plan, shown
    from quinductor_core.batch.parse_job import ParseJob

    def handle(source: str | None, blocks: list[str]) -> None:
        if blocks:
            stream.write(f"# newdoc id = {' '.join(str(source).split())}\n")
            stream.writelines(f"# sent_id = {next(numbers)}\n{block}" for block in blocks)
        else:
            say(f"No trees from {shown(source)}: it holds no sentence.")

    numbers = count(1)
    with output_stream(output, sources or ()) as stream:
        found = inputs(sources, output, section=section, pages=pages)
        plan = Plan.of(lang, parser=parser, parser_model=parser_model, device=device, jobs=jobs)
        failures = each_document(ParseJob(plan), found, handle)
    if failures:
        raise Exit(1)
