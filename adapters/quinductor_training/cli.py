"""The `quinductor-train` command."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from quinductor_core.cli.app import run
from quinductor_core.errors import QuinductorError
from quinductor_core.installing import install_command

app = Typer(
    help="Train the built-in parser, or a pack's tokenizer.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Data = Annotated[Path, Option(metavar="DIR", help="The folder that the recipe's file names are under.")]
RunFolder = Annotated[Path, Option("--run", metavar="DIR", help="The run's vocabulary, labels and checkpoint.")]


def _require_extra() -> None:
    for module in ("torch", "huggingface_hub", "safetensors", "onnx", "onnxscript"):
        if find_spec(module) is None:
            raise QuinductorError(f"Training needs {module}. Run: {install_command(extra='train')}")


@app.command()
def train(
    recipe: Annotated[Path, Argument(help="A TOML recipe.")],
    data: Data,
    folder: RunFolder,
    minutes: Annotated[float, Option(min=0.001, help="The time budget, in all.")] = 100,
    threads: Annotated[int, Option(min=1)] = 1,
) -> None:
    """Start a training run, or resume it from its last checkpoint."""
    _require_extra()
    from quinductor_training import train as training
    from quinductor_training.recipe import Recipe

    training.log.handlers = [logging.StreamHandler()]
    training.log.setLevel(logging.INFO)
    position = training.train(Recipe.read(recipe), data, folder, minutes, threads)
    print(f"Trained on {position.words} words in {position.seconds / 60:.1f} minutes.")


@app.command()
def export(
    data: Data, folder: RunFolder, output: Annotated[Path, Option(metavar="DIR", help="The weights folder to write.")]
) -> None:
    """Export a run's last checkpoint as weights for the builtin parser."""
    _require_extra()
    from quinductor_training.export import export as write

    write(folder, data, output)
    print(f"Wrote {sum(path.stat().st_size for path in output.rglob('*')) / 1e6:.1f} MB to {output}.")


@app.command()
def tokenizer(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files, gzipped or not.")],
    output: Annotated[Path, Option(metavar="FILE", help="The .udpipe file to write.")],
    epochs: Annotated[int, Option(min=1)] = 20,
) -> None:
    """Train a UDPipe tokenizer for a pack."""
    from quinductor_training.tokenizer import train_tokenizer

    train_tokenizer(treebanks, output, epochs)


def main(arguments: list[str] | None = None) -> None:
    """Run `quinductor-train`."""
    run(app, "quinductor-train", arguments)
