"""Builds a pack's models from its recipe."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from quinductor_core.authoring.induction import Report, induce
from quinductor_core.authoring.project import RECIPE, HeldOut, pack_in, read_recipe
from quinductor_core.datasets.reading import Example, read_examples
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.parsing.text_parser import Progress


def held_out_examples(path: Path, last_articles: int | None) -> list[Example]:
    """Give a file's examples: all, or those of its last articles."""
    examples = read_examples(path)
    if last_articles is None:
        return examples
    titles = list(dict.fromkeys(example.title for example in examples))
    if last_articles >= len(titles):
        raise QuinductorError(f"{path} has only {len(titles)} titled articles. Lower last_articles in {RECIPE}.")
    last = set(titles[-last_articles:])
    return [example for example in examples if example.title in last]


class _Files:
    """Finds a recipe's files: beside it, or else under the data folder."""

    def __init__(self, folder: Path, data: Path | None) -> None:
        self._places = [folder, data] if data else [folder]

    def find(self, name: str) -> Path:
        for place in self._places:
            if (place / name).is_file():
                return place / name
        where = " or ".join(map(str, self._places))
        raise QuinductorError(f"{RECIPE} names {name}, which is not in {where}. Give its folder with --data.")

    def all(self, names: Iterable[str]) -> list[Path]:
        return [self.find(name) for name in names]

    def excluded(self, held_out: Iterable[HeldOut], scratch: Path) -> Iterator[Path]:
        for number, one in enumerate(held_out):
            examples = held_out_examples(self.find(one.file), one.last_articles)
            lines = (json.dumps({"context": own.context, "question": "", "answer": ""}) for own in examples)
            path = scratch / f"{number}.jsonl"
            path.write_text("\n".join(lines), encoding="utf-8")
            yield path


def build(
    folder: Path,
    data: Path | None = None,
    method: str | None = None,
    progress: Progress | None = None,
    jobs: int | None = None,
) -> dict[str, Report]:
    """Induce the recipe's models, or one of them, into the pack. Each replaces the old one only once it is whole."""
    recipe, pack, files = read_recipe(folder), pack_in(folder), _Files(folder, data)
    if method is not None and method not in recipe.models:
        raise UsageError(f"{RECIPE} has no model '{method}'. {suggest(method, recipe.models)}")
    # Every file is looked for first, so that a missing one does not show only after minutes of parsing.
    inputs = {
        name: (files.all(one.data), files.all(one.seeds), files.all(one.treebanks), one.min_support)
        for name, one in recipe.models.items()
        if method in (None, name)
    }
    with tempfile.TemporaryDirectory() as scratch:
        exclude = list(files.excluded(recipe.held_out, Path(scratch)))
        return {
            name: induce(
                examples, pack, pack.folder / "model" / name, method=name, parser=pack.manifest.parser.name,
                seeds=seeds, treebanks=treebanks, exclude=exclude, min_support=support, overwrite=True,
                jobs=jobs, progress=progress,
            )
            for name, (examples, seeds, treebanks, support) in inputs.items()
        }  # fmt: skip
