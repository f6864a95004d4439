"""Tunes the parser on one language's treebank, for one pack. The shared weights and their heads stay as they are."""

import glob
import re
import shutil
from pathlib import Path

import onnx

from quinductor_core.authoring.project import pack_in
from quinductor_core.errors import QuinductorError
from quinductor_core.storage.atomic_write import atomic_write
from quinductor_core.storage.scratch_folder import scratch_folder
from quinductor_training.corpus import read_treebank
from quinductor_training.export import export
from quinductor_training.recipe import LanguageRecipe, Recipe
from quinductor_training.train import train

FOLDER = "weights"
# The pack's pieces file is added to these, so they need only cover what the shared vocabulary did.
PIECES = 20_000
_PARSER_TABLE = re.compile(r"^\[parser\]\n(?:(?!\[).*\n?)*", re.MULTILINE)
_CHOICE = re.compile(r"^(?:name|model) *=.*\n?", re.MULTILINE)


def _name_in_manifest(path: Path) -> None:
    text, head = path.read_text(encoding="utf-8"), f'[parser]\nname = "builtin"\nmodel = "{FOLDER}"\n'
    text, found = _PARSER_TABLE.subn(lambda table: _CHOICE.sub("", table[0]).replace("[parser]\n", head), text)
    with atomic_write(path) as partial:
        partial.write_text(text if found else f"{text}\n{head}", encoding="utf-8")


def _layers(weights: Path) -> int:
    return sum(one.name.endswith(".mix.bias") for one in onnx.load(weights / "encoder.onnx").graph.initializer)


def tune(folder: Path, treebanks: list[Path], minutes: float, threads: int, start: Path, encoder: str) -> Path:
    """Train on from the weights in `start`, put the result in the pack, name it in the manifest and give its folder."""
    pack = pack_in(folder)
    words = sum(len(sentence) for path in treebanks for sentence in read_treebank(path))
    if not words:
        raise QuinductorError("The treebanks hold no sentence. Name a CoNLL-U file in the pack's language.")
    with scratch_folder(pack.folder.parent) as scratch:
        names = [f"{number}-{path.name}" for number, path in enumerate(treebanks)]
        for name, path in zip(names, treebanks, strict=True):
            shutil.copyfile(path, scratch / name)
        recipe = Recipe(
            name=f"{pack.code}-tuned", encoder=encoder, start=str(start), layers=_layers(start), pieces=PIECES,
            encoder_rate=1.5e-4, head_rate=1e-3, word_dropout=0.08, lower_every=2,
            languages={pack.code: LanguageRecipe(treebanks=list(map(glob.escape, names)), words=words)},
        )  # fmt: skip
        train(recipe, scratch, scratch / "run", minutes, threads)
        export(scratch / "run", scratch, scratch / FOLDER)
        if (pack.folder / FOLDER).exists():
            (pack.folder / FOLDER).rename(scratch / "old")
        (scratch / FOLDER).rename(pack.folder / FOLDER)
    _name_in_manifest(pack.folder / "manifest.toml")
    return pack.folder / FOLDER
