"""`quinductor import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quinductor_core.cli import options


def import_model_command(
    folder: Annotated[
        Path, Argument(metavar="THEIR_TEMPLATES_DIR", help="The folder with templates.txt, or one above it.")
    ],
    lang: Annotated[str, Option(metavar="CODE", help="The model's language.")],
    output: options.OutputFolder,
    overwrite: options.Overwrite = False,
) -> None:
    """Convert a model of the method's authors' `quinductor` package."""
    from quinductor_core.authoring.importing import import_model

    print(import_model(folder, lang, output, overwrite))
