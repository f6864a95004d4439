"""`quinductor explain`."""

from typing import Annotated

from typer import Argument, Exit

from quinductor_core.cli import options
from quinductor_core.cli.console import say
from quinductor_core.cli.sources import ByLanguage, each_document, outcomes


def explain(
    text: Annotated[
        str, Argument(metavar="[SENTENCE|PATH|-]", help="A sentence, a file, or - for standard input.")
    ] = "-",
    lang: options.DetectedLanguage = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    model: options.ModelFolder = None,
    method: options.Method = None,
) -> None:
    """Show a sentence's tree, the templates that fired or nearly did, and each score's parts."""
    from os.path import isfile

    from quinductor_core import explanation
    from quinductor_core.choosing import choose
    from quinductor_core.documents.document import Document
    from quinductor_core.pipeline import Pipeline

    def pipeline_for(language: str | None) -> Pipeline:
        return Pipeline(
            *choose(language, parser=parser, parser_model=parser_model, device=device, model=model, method=method)
        )

    def handle(document: Document, pipeline: Pipeline) -> None:
        names: dict[str, str] = {}
        trees = pipeline.cased(pipeline.analyser.read(document)[1])
        for tree in trees:
            print(*explanation.explain(pipeline, tree, names), sep="\n", end="\n\n")
        if not trees:
            say("Nothing to explain: the text holds no sentence.")

    # One unspaced ASCII word is a file's name, mistyped if need be, and never a sentence.
    is_file = isfile(text) or (text.isascii() and len(text.split()) == 1)
    found = outcomes([text]) if is_file else iter([Document(text)])
    if each_document(found, ByLanguage(pipeline_for, lang, model), handle):
        raise Exit(1)
