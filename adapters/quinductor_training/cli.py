"""The `quinductor-train` command."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from quinductor_adapters.builtin import base_model
from quinductor_adapters.builtin.base_model import BASE_ENCODER
from quinductor_adapters.builtin.network import WEIGHTS, Weights
from quinductor_core.cli.app import run
from quinductor_core.errors import QuinductorError
from quinductor_core.installing import require_extra
from quinductor_training.recipe import Recipe
from quinductor_training.texts import passages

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
Threads = Annotated[int, Option(min=1, metavar="N", help="How many threads to train in.")]


def _require_libraries() -> None:
    require_extra("train", "Training", "torch", "huggingface_hub", "safetensors", "onnx", "onnxscript")


def _show_progress() -> None:
    log = logging.getLogger("quinductor_training.train")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)


@app.command()
def train(
    recipe: Annotated[Path, Argument(help="A TOML recipe.")],
    data: Data,
    folder: RunFolder,
    minutes: Annotated[float, Option(min=0.001, help="The time budget, in all.")] = 100,
    threads: Threads = 1,
) -> None:
    """Start a training run, or resume it from its last checkpoint."""
    _require_libraries()
    from quinductor_training import train as training

    _show_progress()
    position = training.train(Recipe.read(recipe), data, folder, minutes, threads)
    print(f"Trained on {position.words} words in {position.seconds / 60:.1f} minutes.")


@app.command()
def export(
    data: Data, folder: RunFolder, output: Annotated[Path, Option(metavar="DIR", help="The weights folder to write.")]
) -> None:
    """Export a run's last checkpoint as weights for the builtin parser."""
    _require_libraries()
    from quinductor_training.export import export as write

    write(folder, data, output)
    print(f"Wrote {sum(path.stat().st_size for path in output.rglob('*')) / 1e6:.1f} MB to {output}.")


@app.command()
def prune(
    texts: Annotated[Path, Argument(help="A folder with CODE/tune/*.txt for some installed packs.")],
    widths: Annotated[list[int], Argument(help="How many feed-forward units each layer keeps, from the lowest.")],
    weights: WeightsFolder,
) -> None:
    """Make a weights folder's encoder narrower, and so quicker."""
    _require_libraries()
    from quinductor_training.pruning import prune as narrow

    narrow(weights, texts, widths)
    print(f"Pruned the encoder in {weights}.")


@app.command()
def pieces(
    texts: Annotated[list[Path], Argument(help="The language's text: .txt files, or question-answer files.")],
    output: Annotated[Path, Option(metavar="FILE", help="The .npz file to write.")],
    weights: Annotated[Path | None, Option(metavar="DIR", help="By default the shipped weights.")] = None,
    size: Annotated[int, Option(min=1, help="The most pieces to cut.")] = 6000,
    encoder: Annotated[str, Option(metavar="NAME", help="The base model, as in the weights' recipe.")] = BASE_ENCODER,
) -> None:
    """Cut the vocabulary pieces that a language needs and the weights lack."""
    base_model.require_libraries()
    folder = weights or WEIGHTS
    if (embeddings := Weights(folder).embeddings) is None:
        raise QuinductorError(f"The weights in {folder} are of format 1, and take no more pieces. Name newer ones.")
    lines = [line for path in texts for line in passages(path)]
    if not any(map(str.strip, lines)):
        raise QuinductorError("The files hold no text. Name some text in the language.")
    extra = base_model.cut_pieces(lines, folder, embeddings, encoder, size)
    extra.write(output)
    print(f"Wrote {len(extra.texts)} pieces, {output.stat().st_size / 1e6:.1f} MB, to {output}.")


@app.command()
def tune(
    pack: Annotated[Path, Argument(help="A folder that `quinductor pack new` wrote.")],
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files in the pack's language, gzipped or not.")],
    minutes: Annotated[float, Option(min=0.001, help="The time for training. The rest takes a minute or two.")] = 20,
    threads: Threads = 1,
    weights: Annotated[Path | None, Option(metavar="DIR", help="By default the shipped weights.")] = None,
    encoder: Annotated[str, Option(metavar="NAME", help="The base model, as in the weights' recipe.")] = BASE_ENCODER,
) -> None:
    """Give a pack a parser of its own: the built-in one, tuned on a small treebank."""
    _require_libraries()
    from quinductor_training.tuning import tune as tune_for

    _show_progress()
    print(f"Wrote {tune_for(pack, treebanks, minutes, threads, weights or WEIGHTS, encoder)}.")
    print(f"Next, run: quinductor pack build {pack}")


@app.command()
def roles(
    texts: Annotated[Path, Argument(help="A folder with CODE/tune/*.txt for some installed packs.")],
    output: Annotated[Path, Option(metavar="FILE", help="The .npz file to write.")],
    languages: Annotated[list[str], Option("--lang", metavar="CODE", help="A pack to learn from. Repeat it.")],
    left_out: Annotated[list[str] | None, Option("--test", metavar="CODE", help="A pack to measure on.")] = None,
) -> None:
    """Fit the head that tells a word's role, from the labels that packs' grammars give."""
    _require_libraries()
    from quinductor_training.heads.roles import fit_roles

    print(fit_roles(texts, languages, left_out or [], output))


@app.command()
def heads(
    recipe: Annotated[Path, Argument(help="A TOML recipe for heads.")],
    data: Data,
    weights: WeightsFolder,
    threads: Threads = 1,
) -> None:
    """Add the heads for kinds and antecedents to a weights folder."""
    _require_libraries()
    from quinductor_training.heads.fitting import add_heads
    from quinductor_training.heads.recipe import HeadsRecipe

    phrases, pronouns = add_heads(HeadsRecipe.read(recipe), data, weights, threads)
    print(f"Fitted the heads to {phrases} noun phrases and {pronouns} pronouns.")


@app.command()
def tokenizer(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files, gzipped or not.")],
    output: Annotated[Path, Option(metavar="FILE", help="The .udpipe file to write.")],
    epochs: Annotated[int, Option(min=1, metavar="N", help="How many passes over the treebanks.")] = 20,
) -> None:
    """Train a UDPipe tokenizer for a pack."""
    from quinductor_training.tokenizer import train_tokenizer

    train_tokenizer(treebanks, output, epochs)


def main(arguments: list[str] | None = None) -> None:
    """Run `quinductor-train`."""
    run(app, "quinductor-train", arguments)
