"""Builds a pack's models and its stock of options from its recipe."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from quinductor_core.analysis.dictionary import Dictionary
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.authoring.advice import advice
from quinductor_core.authoring.induction import Report, induce
from quinductor_core.authoring.learning import is_learning, learn_grammar
from quinductor_core.authoring.project import RECIPE, HeldOut, Recipe, pack_in, read_recipe
from quinductor_core.authoring.stock_texts import stock_texts
from quinductor_core.authoring.stocking import derive_stock, read_classes
from quinductor_core.datasets.reading import Example, read_examples
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.generator import Generator
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.stock import path_of
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import Progress, TextParser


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


def _page(recipe: Recipe, files: _Files) -> str:
    return "\n\n".join(map(read_text, files.all(recipe.text)))


def learn_language(folder: Path, data: Path | None, say: Callable[[str], None]) -> None:
    """Fit the parser to the recipe's text, and let a grammar that is still learning learn from the seeds."""
    recipe, pack, files = read_recipe(folder), pack_in(folder), _Files(folder, data)
    seeds = [one for path in files.all(recipe.seeds) for one in read_examples(path)]
    if page := _page(recipe, files):
        # The annotators read the built-in encoder, whichever parser gives the trees.
        reader = TextParser(*pack_and_settings(pack, parser="builtin"))
        sentences = [page[start:end] for start, end in reader.sentence_spans(page)]
        reader.parser.adapt([*sentences, *(text for one in seeds for text in (one.context, one.question))], say)
    if is_learning(pack):
        say(learn_grammar(pack, seeds, page))


def advise(folder: Path, data: Path | None = None) -> list[str]:
    """Say which examples a built pack lacks most, if its recipe has a text or its grammar is still learning."""
    recipe, pack, files = read_recipe(folder), pack_in(folder), _Files(folder, data)
    wanted = "clause" in pack.models and (recipe.text or is_learning(pack))
    return list(advice(pack, _page(recipe, files))) if wanted else []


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


def build_options(folder: Path, data: Path | None = None, progress: Progress | None = None) -> str:
    """Derive the recipe's stock of options into the pack, and say what it holds. The pack needs its model first."""
    recipe, pack, files = read_recipe(folder), pack_in(folder), _Files(folder, data)
    if (wanted := recipe.options) is None:
        raise UsageError(f"{RECIPE} has no [options]. Add that table, with the `data` to derive a stock from.")
    paths, classes = files.all(wanted.data), read_classes(files.find(wanted.classes)) if wanted.classes else {}
    held_out = {
        own.context for one in recipe.held_out for own in held_out_examples(files.find(one.file), one.last_articles)
    }
    texts = list(stock_texts(paths, held_out, wanted.characters))
    generator = Generator(pack, parser=pack.manifest.parser.name)

    def analysed() -> Iterator[AnalysedDocument]:
        for done, text in enumerate(texts, 1):
            yield generator.analyse(text)
            if progress:
                progress(done, len(texts))

    lemma_of = Dictionary(wanted.dictionary).lemma_of if wanted.dictionary else None
    stock = derive_stock(analysed(), classes, rules_of(pack), lemma_of)
    stock.write(path_of(pack))
    return f"{len(stock.keys)} terms in {len(stock.texts)} forms"
