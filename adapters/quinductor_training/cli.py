"""The `quinductor-train` command."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from quinductor_core.cli.app import run
from quinductor_core.errors import QuinductorError
from quinductor_core.installing import install_command
from quinductor_training.recipe import BASE_ENCODER, Recipe

app = Typer(
    help="Train the built-in parser, or a pack's tokenizer.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Data = Annotated[Path, Option(metavar="DIR", help="The folder that the recipe's file names are under.")]
RunFolder = Annotated[Path, Option("--run", metavar="DIR", help="The run's vocabulary, labels and checkpoint.")]
WeightsFolder = Annotated[Path, Option(metavar="DIR", help="A folder that `export` wrote.")]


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
def pieces(
    texts: Annotated[list[Path], Argument(help="The language's text: .txt files, or question-answer files.")],
    weights: WeightsFolder,
    output: Annotated[Path, Option(metavar="FILE", help="The .npz file to write.")],
    size: Annotated[int, Option(min=1, help="The most pieces to cut.")] = 6000,
    encoder: Annotated[str, Option(metavar="NAME", help="The base model, as in the weights' recipe.")] = BASE_ENCODER,
) -> None:
    """Cut the vocabulary pieces that a language needs and the weights lack."""
    _require_extra()
    from quinductor_training.vocabulary import cut_pieces

    count = cut_pieces(texts, weights, encoder, size, output)
    print(f"Wrote {count} pieces, {output.stat().st_size / 1e6:.1f} MB, to {output}.")


@app.command()
def heads(
    recipe: Annotated[Path, Argument(help="A TOML recipe for heads.")],
    data: Data,
    weights: WeightsFolder,
    threads: Annotated[int, Option(min=1)] = 1,
) -> None:
    """Add the heads for kinds and antecedents to a weights folder."""
    _require_extra()
    from quinductor_training.heads.fitting import add_heads
    from quinductor_training.heads.recipe import HeadsRecipe

    phrases, pronouns = add_heads(HeadsRecipe.read(recipe), data, weights, threads)
    print(f"Fitted the heads to {phrases} noun phrases and {pronouns} pronouns.")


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
