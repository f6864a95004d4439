"""Turns a run's checkpoint into the weights folder that the `builtin` parser loads."""

import gzip
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch

from quinductor_adapters.builtin.base_model import fetch
from quinductor_adapters.builtin.heads import ANTECEDENTS_FILE, WORDS_FILE
from quinductor_adapters.builtin.inputs import MAX_PIECES
from quinductor_adapters.builtin.labels import FORMAT
from quinductor_adapters.builtin.network import EDITS_FILE, EMBEDDINGS_FILE
from quinductor_core.errors import QuinductorError
from quinductor_training.corpus import Corpus, GoldSentence, read_corpora
from quinductor_training.fused import write_edits, write_encoder
from quinductor_training.graphs import write_graph
from quinductor_training.network import HEAD_WIDTH
from quinductor_training.recipe import Recipe
from quinductor_training.run import Run
from quinductor_training.vocabulary import BaseVocabulary, language_text


def lexicon(sentences: list[GoldSentence]) -> dict[str, dict[str, list[str]]]:
    """Map each tag and lower-cased form to the lower-cased lemmas that it has in earnest, commonest first."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in sentences for word in sentence):
        if word.lemma and ("Typo", "Yes") not in (word.features or ()):
            seen[word.upos, word.form.lower()][word.lemma.lower()] += 1
    table: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (upos, form), counts in sorted(seen.items()):
        table[upos][form] = [lemma for lemma, count in counts.most_common() if count * 10 >= counts.total()] or [form]
    return table


def _write_vocabulary(recipe: Recipe, corpora: dict[str, Corpus], data: Path, output: Path) -> None:
    base = BaseVocabulary(fetch(recipe.encoder))
    texts = {code: language_text(language, corpora[code], data) for code, language in recipe.languages.items()}
    own = {code: language.own_pieces for code, language in recipe.languages.items() if language.own_pieces}
    shared = base.shared((lines for code, lines in texts.items() if code not in own), recipe.pieces)
    model = base.model(shared)
    (output / "pieces.model").write_bytes(model)
    np.save(output / EMBEDDINGS_FILE, base.embeddings(shared))
    for code, size in own.items():
        base.extra(texts[code], model, size).write(output / "pieces" / f"{code}.npz")


def export(folder: Path, data: Path, output: Path) -> None:
    """Write the 8-bit network, the vocabulary, the labels and each language's lexicon."""
    run = Run(folder)
    if not run.checkpoint.exists():
        raise QuinductorError(f"{folder} has no checkpoint. Name the --run folder of `quinductor-train train`.")
    network = run.new_network()
    network.load_state_dict(run.load()["network"], strict=False)
    # Heads that were fitted to other weights would misread these.
    for name in (WORDS_FILE, ANTECEDENTS_FILE):
        (output / name).unlink(missing_ok=True)
    (output / "lemmas").mkdir(parents=True, exist_ok=True)
    parameters = {name: one.numpy() for name, one in network.state_dict().items()}
    labels = run.labels().model_copy(update={"format": FORMAT})
    write_encoder(parameters, labels, output / "encoder.onnx")
    write_edits(parameters, output / EDITS_FILE)
    words = torch.export.Dim("words", max=MAX_PIECES)
    vectors = {"dependent": torch.zeros(3, HEAD_WIDTH), "head": torch.ones(3, HEAD_WIDTH)}
    write_graph(network.labeller, vectors, [{0: words}, {0: words}], ["relations"], output / "labeller.onnx")
    (output / "labels.json").write_text(labels.model_dump_json(), encoding="utf-8")
    corpora = read_corpora(run.recipe(), data)
    _write_vocabulary(run.recipe(), corpora, data, output)
    for code, corpus in corpora.items():
        text = json.dumps(lexicon(corpus.training), ensure_ascii=False, separators=(",", ":"))
        (output / "lemmas" / f"{code}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
