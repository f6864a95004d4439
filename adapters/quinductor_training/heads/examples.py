"""What the heads learn from: vectors, and the right answers for them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.heads import KINDS, WINDOW, Windows
from quinductor_adapters.builtin.network import Tagger, Weights
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_training.heads.documents import (
    MarkedDocument,
    ParsedDocument,
    is_noun,
    plain_document,
    read_documents,
    read_lemmas,
    read_noun_classes,
)
from quinductor_training.heads.recipe import DocumentSet, HeadsRecipe
from quinductor_training.recipe import find_files

# Neighbouring pronouns share most of their candidates, so they are learnt together.
RUN = 8


@dataclass
class Examples:
    """A vector and a kind for each noun phrase; and runs of pronouns, as the head's inputs and `right` columns."""

    vectors: list[NDArray[np.float32]] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)
    runs: list[dict[str, NDArray[np.generic]]] = field(default_factory=list)

    def add_kinds(
        self, document: ParsedDocument, marked: bool, classes: dict[str, str], lemmas: dict[str, str]
    ) -> None:
        """Take the marked phrases if `marked`, and the other nouns that `lemmas` or `classes` has."""
        kinds = document.kinds() if marked else {}
        for s, reading in enumerate(document.readings):
            for w, word in enumerate(reading.words):
                lemma = (word.lemma or "").lower()
                listed = classes.get(lemma) if word.upos == "NOUN" else None
                labelled = lemmas.get(lemma) or lemmas.get(word.form.lower()) if is_noun(word) else None
                if kind := kinds.get((s, w), labelled or listed):
                    self.vectors.append(reading.vectors[w].copy())
                    self.kinds.append(KINDS.index(kind))

    def add_pronouns(self, document: ParsedDocument, given: DocumentSet) -> None:
        """Take each pronoun whose antecedents are known."""
        if not (mentions := list(document.mentions(given.pronouns))):
            return
        places, seen, clusters, refers = zip(*mentions, strict=True)
        windows = Windows(seen)
        known = [number for number, own in enumerate(clusters) if refers[number] and (own or given.complete)]
        for start in range(0, len(known), RUN):
            run = known[start : start + RUN]
            right = np.zeros((len(run), 1 + WINDOW), dtype=bool)
            for row, pronoun in zip(right, run, strict=True):
                window = clusters[max(0, pronoun - WINDOW) : pronoun][::-1]
                row[1 : 1 + len(window)] = [bool(clusters[pronoun] & other) for other in window]
                row[0] = not row.any()
            used, inputs = windows.inputs(run)
            vectors = [document.readings[s].vectors[w] for s, w in (places[number] for number in used)]
            self.runs.append({"vectors": np.stack(vectors).astype(np.float16), "right": right, **inputs})


def _drawn(given: DocumentSet, data: Path, seed: int) -> Iterator[MarkedDocument]:
    paths = find_files(data, given.files)
    documents = [one for path in paths if path.suffix != ".txt" for one in read_documents(path)]
    if plain := [path for path in paths if path.suffix == ".txt"]:
        text_parser = TextParser(*pack_and_settings(given.language))
        documents += [plain_document(path, text_parser) for path in plain]
    random.Random(seed).shuffle(documents)
    return (one for one in documents if one.id not in given.leave_out)


def gather_examples(recipe: HeadsRecipe, data: Path, weights: Weights) -> Examples:
    """Parse the recipe's documents."""
    examples = Examples()
    for given in recipe.sets:
        tagger, left = Tagger(weights, given.language), given.words
        classes = read_noun_classes(find_files(data, [given.noun_classes])[0]) if given.noun_classes else {}
        lemmas = read_lemmas(Path(given.lemmas)) if given.lemmas else {}
        for marked in _drawn(given, data, recipe.seed):
            document = ParsedDocument(marked, tagger)
            examples.add_kinds(document, given.kinds, classes, lemmas)
            examples.add_pronouns(document, given)
            left -= sum(len(reading.words) for reading in document.readings)
            if left <= 0:
                break
    return examples
