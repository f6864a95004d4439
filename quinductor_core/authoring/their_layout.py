"""Finds the files of a model that the authors' `quinductor` package made or downloaded."""

from pathlib import Path
from typing import NamedTuple

from quinductor_core.errors import QuinductorError
from quinductor_core.packs.model import INFO_FILE
from quinductor_core.templates.rules import GUARDS_FILE, TEMPLATES_FILE

# Their deepest layout is RESOURCES/LANG/DATASET/STAMP. Older ones lack DATASET.
DEPTH = 3


class TheirModel(NamedTuple):
    """The folder with the templates and guards, and the files that belong with it, as far as they exist."""

    folder: Path
    sentences: Path | None
    question_words: Path | None
    answers: Path | None
    ngrams: list[Path]
    languages: list[str]


def _templates_folder(given: Path, language: str) -> Path:
    if given.is_file() and given.name == TEMPLATES_FILE:
        return given.parent
    if not given.is_dir():
        raise QuinductorError(f"{given} is not a folder. Name the folder that holds {TEMPLATES_FILE}.")
    if (given / TEMPLATES_FILE).is_file():
        return given
    top = given / language if (given / language).is_dir() else given
    found = sorted(path.parent for depth in range(DEPTH + 1) for path in top.glob("*/" * depth + TEMPLATES_FILE))
    if not found:
        raise QuinductorError(f"{top} has no {TEMPLATES_FILE}, nor have its folders. Name the folder that holds it.")
    if len(found) > 1:
        raise QuinductorError("\n  ".join([f"{top} holds {len(found)} models. Name one of them:", *map(str, found)]))
    return found[0]


def find_model(given: Path, language: str) -> TheirModel:
    """Find the one model at or below a folder. Its tables are the nearest ones, at most two folders up."""
    folder = _templates_folder(given, language)
    if (folder / INFO_FILE).exists():
        raise QuinductorError(f"{folder} is already a model of this program. Use it with --model.")
    if not (folder / GUARDS_FILE).is_file():
        raise QuinductorError(f"{folder} has no {GUARDS_FILE}. Put the one that was induced with the templates there.")
    folder = folder.resolve()
    places = [folder, *folder.parents[:2]]

    def nearest(*patterns: str) -> list[Path]:
        found = (sorted(filter(Path.is_file, place.glob(pattern))) for place in places for pattern in patterns)
        return next(filter(None, found), [])

    def table(stem: str) -> Path | None:
        return next(iter(nearest(f"{stem}.dill", f"{stem}.json")), None)

    sentences = folder / "sentences.txt"
    return TheirModel(
        folder,
        sentences if sentences.is_file() else None,
        table("qwstats"),
        table("atmpl"),
        nearest("pos_ngrams/[!.]*.txt"),
        [path.stem.removeprefix("idf_") for path in nearest("idf_*.csv")],
    )
