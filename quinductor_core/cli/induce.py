"""`quinductor induce`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli import options
from quinductor_core.cli.console import progress_bar


def induce_command(
    data: Annotated[list[Path], Argument(help="SQuAD JSON, SweQUAD-MC, JSON Lines or CSV files, gzipped or not.")],
    output: options.OutputFolder,
    lang: options.LanguageCode = None,
    method: options.MethodName = None,
    parser: options.ParserName = None,
    parser_model: options.ParserModel = None,
    device: options.Device = None,
    seeds: Annotated[list[Path] | None, Option(metavar="FILE", help="Examples written to fill gaps (clause).")] = None,
    treebank: Annotated[list[Path] | None, Option(metavar="FILE", help="CoNLL-U for the n-grams (paper).")] = None,
    exclude: Annotated[list[Path] | None, Option(metavar="FILE", help="Leave out this data file's passages.")] = None,
    min_support: Annotated[int, Option(min=1, metavar="N", help="Keep templates that N examples give.")] = 1,
    overwrite: options.Overwrite = False,
    jobs: options.Jobs = None,
) -> None:
    """Induce templates, guards and ranking models from question-answer data."""
    from quinductor_core.authoring.induction import induce

    with progress_bar("Parsing the examples") as progress:
        report = induce(
            data, lang, output, method=method, parser=parser, parser_model=parser_model, device=device,
            treebanks=treebank or (), exclude=exclude or (), min_support=min_support, overwrite=overwrite,
            seeds=seeds or (), jobs=jobs, progress=progress,
        )  # fmt: skip
    print(report)
