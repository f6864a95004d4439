"""From data files to a model folder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from quinductor_core.authoring.parses import Parses, parse_examples, parse_seeds
from quinductor_core.datasets.reading import Example, read_examples
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.methods.catalogue import METHODS
from quinductor_core.methods.examples import Corpus
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.model import INFO_FILE, ModelInfo, check_output, new_model, write_table
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.trees.conllu_format import read_trees
from quinductor_core.trees.tree import Tree

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """What became of the examples. `lost` counts the unused ones by reason.

    `lost_seeds` has the question of each seed among them, with the reason.
    """

    examples: int
    used: int
    lost: Mapping[str, int]
    templates: int
    guards: int
    lost_seeds: Sequence[tuple[str, str]] = ()

    def __str__(self) -> str:
        lines = [f"Used {self.used} of {self.examples} examples: {self.templates} templates, {self.guards} guards."]
        lines += [f"  {count:>6} lost: {reason}" for reason, count in self.lost.items()]
        lines += ["These seeds teach nothing. Reword or replace them:"] * bool(self.lost_seeds)
        return "\n".join(lines + [f"  {question}  ({reason})" for question, reason in self.lost_seeds])


def _paths(given: Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [Path(path) for path in given]


def _read_treebanks(paths: list[Path]) -> Iterator[Tree]:
    for path in paths:
        text = read_text(path)
        try:
            yield from read_trees(text)
        except QuinductorError as error:
            raise QuinductorError(f"{path}: {error}") from None


def _without(examples: list[Example], excluded: list[Path], lost: Counter[str]) -> list[Example]:
    passages = {" ".join(example.context.split()) for path in excluded for example in read_examples(path)}
    kept = [example for example in examples if " ".join(example.context.split()) not in passages]
    lost["its passage is also in an excluded file"] += len(examples) - len(kept)
    return kept


def induce(
    data: Paths,
    language: str | LanguagePack | None,
    output: str | PathLike[str],
    *,
    method: str | None = None,
    parser: str | None = None,
    parser_model: str | PathLike[str] | None = None,
    device: str | None = None,
    seeds: Paths = (),
    treebanks: Paths = (),
    exclude: Paths = (),
    min_support: int = 1,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Induce a model from question-answer files, and write it to the folder `output`.

    `seeds` are files of examples written to teach the clause method a construction. `treebanks` are CoNLL-U
    files for the paper method's n-gram model. Passages that occur in the `exclude` files are left out.
    `jobs` processes do the parsing, and the parses are cached.
    """
    pack, settings = pack_and_settings(
        language, method=method, parser=parser, parser_model=parser_model, device=device, jobs=jobs
    )
    method = settings.method or pack.manifest.default_method
    if method not in METHODS:
        raise UsageError(f"Unknown method '{method}'. {suggest(method, METHODS)}")
    files, seed_files, treebank_files = _paths(data), _paths(seeds), _paths(treebanks)
    chosen = METHODS[method]
    if (seed_files and not chosen.takes_seeds) or (treebank_files and not chosen.takes_treebanks):
        raise UsageError("--seeds is for the clause method, and --treebank for the paper method. Leave one out.")
    inducer = chosen.inducer(pack)
    check_output(Path(output), overwrite)
    everything, seeded = ([one for path in paths for one in read_examples(path)] for paths in (files, seed_files))
    treebank = list(_read_treebanks(treebank_files))
    lost: Counter[str] = Counter()
    examples = _without(everything, _paths(exclude), lost)
    preprocessing = pack.manifest.preprocessing_for(method)
    text_parser = TextParser(pack, settings, preprocessing)
    parses, lost_seeds = Parses(text_parser), list[tuple[str, str]]()
    corpus = Corpus(
        examples=examples,
        parsed=parse_examples(examples, parses, lost, progress),
        seeds=parse_seeds(seeded, parses, lost, lost_seeds),
        treebank=treebank,
        words=parses.words,
        min_support=min_support,
        lost=lost,
        lost_seeds=lost_seeds,
    )
    rules, write_tables = inducer(corpus)

    reasons, total = dict((+lost).most_common()), len(everything) + len(seeded)
    used = total - lost.total()
    report = Report(
        examples=total,
        used=used,
        lost=reasons,
        templates=len(rules.templates),
        guards=len(rules.guards),
        lost_seeds=lost_seeds,
    )
    if not rules.templates:
        remedy = "Add examples whose questions reuse the words of the answer's sentence."
        raise QuinductorError(f"No example gave a template, so nothing was written. {remedy}\n{report}")
    info = ModelInfo(
        language=pack.code,
        method=method,
        ranker=method,
        parser=text_parser.signature,
        preprocessing=preprocessing,
        min_score=pack.manifest.min_score_for(method, chosen.default_min_score),
        data=tuple(path.name for path in files),
        seeds=tuple(path.name for path in seed_files),
        examples=total,
        used=used,
        lost=reasons,
    )
    with new_model(Path(output), overwrite) as folder:
        rules.write(folder)
        write_tables(folder)
        write_table(folder / INFO_FILE, info)
    return report
