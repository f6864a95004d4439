"""Matching against the authors' package, and a sentence made to stall a matcher."""

import json
import subprocess
import time
from pathlib import Path

from measuring import command, cpu_seconds, print_table

from quinductor_core import Tree, Word
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.request import Request
from quinductor_core.templates.rules import Rules

OBLIQUES = 32


def _imported(public: Path, scratch: Path) -> Path:
    folder = scratch / "squad"
    command("import", public / "reference/models/en/squad", "--lang", "en", "--output", folder)
    return folder


def report(public: Path, scratch: Path, their_python: Path | None) -> None:
    """Print how fast each package loads the authors' SQuAD templates, and over-generates in its first pass."""
    conllu, folder = public / "reference/differential/trees-en.conllu", _imported(public, scratch)
    trees = Tree.from_conllu(conllu.read_text(encoding="utf-8"))
    started = time.process_time()
    rules = Rules.read(folder)
    loaded = time.process_time()
    found = sum(len(rules.candidates(tree)) for tree in trees)
    measured = {"This one": (loaded - started, time.process_time() - loaded, found)}
    if their_python:
        [templates] = (public / "reference/models/en/squad").glob("*/templates.txt")
        line = [their_python, Path(__file__).with_name("authors.py"), templates.parent, conllu]
        measured["The authors'"] = json.loads(subprocess.check_output(line))
    slowest = max(seconds for _, seconds, _ in measured.values())
    rows = (
        [name, f"{loading:.1f}", f"{len(trees) / seconds:,.0f}", f"{slowest / seconds:.1f}", f"{candidates:,}"]
        for name, (loading, seconds, candidates) in measured.items()
    )
    print_table(["Package", "Seconds to load", "Sentences/s", "Times", "Candidates"], rows)


def _many_obliques() -> Tree:
    rows = [
        ("Mary", "Mary", "PROPN", 2, "nsubj", "Number=Sing"),
        ("worked", "work", "VERB", 0, "root", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
    ]
    for number in range(OBLIQUES):
        head, noun = len(rows) + 3, f"town{number}"
        rows += [("in", "in", "ADP", head, "case", ""), ("the", "the", "DET", head, "det", "Definite=Def|PronType=Art")]
        rows.append((noun, noun, "NOUN", 2, "obl", "Number=Sing"))
    rows.append((".", ".", "PUNCT", 2, "punct", ""))
    words: list[Word] = []
    for form, lemma, upos, head, relation, feats in rows:
        start = words[-1].end + 1 if words else 0
        words.append(Word(len(words) + 1, form, lemma, upos, head, relation, start, start + len(form), feats))
    return Tree(" ".join(word.form for word in words), tuple(words))


def _ask(pipeline: Pipeline, tree: Tree) -> None:
    pipeline.pairs(pipeline.analyser.analyse_trees([tree]), Request())


def report_obliques(public: Path, scratch: Path) -> None:
    """Print the time from a tree with many obliques to its ranked pairs."""
    tree, rows = _many_obliques(), []
    models = {
        "`clause`": pack_and_settings("en", method="clause"),
        "`paper`": pack_and_settings("en", method="paper"),
        "The authors' SQuAD templates": pack_and_settings("en", model=_imported(public, scratch)),
    }
    for name, chosen in models.items():
        pipeline = Pipeline(*chosen)
        seconds = cpu_seconds(_ask, pipeline, tree)
        [sentence] = pipeline.analyser.analyse_trees([tree]).sentences
        rows.append([name, f"{len(pipeline.method.candidates(sentence)):,}", f"{seconds:.3f}"])
    print_table(["Model", "Candidates", "Seconds"], rows)
