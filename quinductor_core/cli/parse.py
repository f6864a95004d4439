"""`quinductor parse`."""

import re
from collections.abc import Callable
from itertools import count

from typer import Exit

from quinductor_core.cli import options
from quinductor_core.cli.console import output_stream, progress_bar, say
from quinductor_core.cli.sources import ByLanguage, each_document, outcomes, shown

_RANGE = re.compile(r"(?<=TokenRange=)(\d+):(\d+)$", re.MULTILINE)


def _with_source_ranges(block: str, source_span: Callable[[int, int], tuple[int, int]]) -> str:
    """Point the tokens of a cleaned sentence into the source."""
    return _RANGE.sub(lambda found: "{}:{}".format(*source_span(int(found[1]), int(found[2]))), block)


def parse(
    sources: options.Sources = None,
    lang: options.DetectedLanguage = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    output: options.OutputFile = None,
) -> None:
    """Print each document's trees as CoNLL-U."""
    from quinductor_core.analyser import Analyser
    from quinductor_core.choosing import choose
    from quinductor_core.documents.document import Document

    def analyser_for(language: str | None) -> Analyser:
        return Analyser(*choose(language, parser=parser, parser_model=parser_model, device=device))

    numbers = count(1)
    with output_stream(output, sources or ()) as stream:

        def handle(document: Document, analyser: Analyser) -> None:
            opening = f"# newdoc id = {' '.join(str(document.source).split())}\n"
            with progress_bar(shown(document)) as progress:
                cleaned, trees = analyser.read(document, progress)
                for tree in trees:
                    block = _with_source_ranges(tree.to_conllu(), cleaned.source_span)
                    stream.write(f"{opening}# sent_id = {next(numbers)}\n{block}")
                    opening = ""
            if opening:
                say(f"No trees from {shown(document)}: it holds no sentence.")

        failures = each_document(outcomes(sources, output), ByLanguage(analyser_for, lang), handle)
    if failures:
        raise Exit(1)
