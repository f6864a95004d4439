"""A model folder: `model.json`, the templates and guards, and the tables that its ranker reads."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from quinductor_core.errors import QuinductorError
from quinductor_core.packs.manifest import Preprocessing
from quinductor_core.storage.schemas import Strict, read_versioned
from quinductor_core.storage.scratch_folder import scratch_folder
from quinductor_core.templates.rules import Rules

FORMAT = 1
INFO_FILE = "model.json"


class ModelInfo(Strict):
    """How a model was made, and so how it must be used."""

    format: Literal[1] = 1
    language: str
    method: str
    ranker: str
    parser: str
    preprocessing: Preprocessing = ()
    min_score: float = 0
    data: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()
    examples: int = 0
    used: int = 0
    lost: dict[str, int] = Field(default_factory=dict)


def read_info(folder: Path) -> ModelInfo:
    """Read a folder's `model.json`."""
    if not (folder / INFO_FILE).is_file():
        problem = f"has no {INFO_FILE}" if folder.is_dir() else "is not a folder"
        remedy = "Name a folder that `quinductor induce` or `quinductor import` wrote."
        raise QuinductorError(f"The model {folder} {problem}. {remedy}")
    return read_versioned(ModelInfo, folder / INFO_FILE, FORMAT)


class Model:
    """A loaded model folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.info = read_info(folder)
        self.rules = Rules.read(folder)


def write_table(path: Path, table: BaseModel) -> None:
    """Write a JSON table with one entry a line, so that it reads and diffs well."""
    text = json.dumps(table.model_dump(mode="json"), ensure_ascii=False, indent=0, separators=(",", ":"))
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def check_output(folder: Path, overwrite: bool) -> None:
    """Refuse to write a model where it would destroy something, or where it cannot be written."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise QuinductorError(f"Cannot write to {folder}: {nearest} is a file. Choose a new folder.")
    if not os.access(nearest, os.W_OK):
        raise QuinductorError(f"Cannot write to {folder}: no permission in {nearest}. Choose another folder.")
    if nearest == folder and any(folder.iterdir()):
        if not (folder / INFO_FILE).exists():
            raise QuinductorError(f"{folder} already holds other files. Choose a new or empty folder.")
        if not overwrite:
            raise QuinductorError(f"{folder} already holds a model. Choose a new folder, or pass --overwrite.")


@contextmanager
def new_model(folder: Path, overwrite: bool = False) -> Iterator[Path]:
    """Give a scratch folder to write a model in. Its files move into `folder` only once all are written."""
    check_output(folder, overwrite)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as scratch:
            yield scratch
            for path in scratch.iterdir():
                path.replace(folder / path.name)
    except OSError as error:
        raise QuinductorError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None
