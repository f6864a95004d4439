"""`quinductor parse`."""

from itertools import count

from typer import Exit

from quinductor_core.cli import options
from quinductor_core.cli.console import each_document, output_stream, progress_bar, say


def parse(
    sources: options.Sources = None,
    lang: options.Language = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    output: options.OutputFile = None,
) -> None:
    """Print each document's trees as CoNLL-U."""
    from quinductor_core.analyser import Analyser
    from quinductor_core.choosing import choose

    numbers = count(1)
    with output_stream(output, sources or ()) as stream:
        analyser = Analyser(*choose(lang, parser=parser, parser_model=parser_model, device=device))

        def handle(name: str, text: str) -> None:
            opening = f"# newdoc id = {' '.join(name.split())}\n"
            with progress_bar(name) as progress:
                for tree in analyser.parse(text, progress):
                    stream.write(f"{opening}# sent_id = {next(numbers)}\n{tree.to_conllu()}")
                    opening = ""
            if opening:
                say(f"No trees from {'standard input' if name == '-' else name}: it holds no sentence.")

        failures = each_document(sources, handle)
    if failures:
        raise Exit(1)
