"""A run folder: the vocabulary, labels and checkpoint that training resumes from and export reads."""

import json
from pathlib import Path
from typing import Any

import torch

from quinductor_adapters.builtin.base_model import embedding_rows, fetch
from quinductor_adapters.builtin.labels import Labels
from quinductor_core.errors import QuinductorError
from quinductor_training.corpus import Corpus, collect_labels
from quinductor_training.encoder import Encoder
from quinductor_training.network import Network
from quinductor_training.recipe import Recipe
from quinductor_training.vocabulary import BaseVocabulary


class Run:
    """The files of one training run."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pieces = folder / "pieces.model"
        self.checkpoint = folder / "checkpoint.pt"
        self._rows = folder / "rows.json"
        self._labels = folder / "labels.json"
        self._recipe = folder / "recipe.json"

    def prepare(self, recipe: Recipe, corpora: dict[str, Corpus]) -> None:
        """Fetch the vocabulary and choose the labels, unless this run already has."""
        if self._recipe.exists():
            if self.recipe() != recipe:
                raise QuinductorError(f"{self.folder} was started with another recipe. Choose a new run folder.")
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        base = BaseVocabulary(fetch(recipe.encoder))
        self.pieces.write_bytes(base.model(base.pieces))
        self._rows.write_text(json.dumps(embedding_rows(base.pieces)), encoding="utf-8")
        self._labels.write_text(collect_labels(recipe.name, corpora).model_dump_json(), encoding="utf-8")
        self._recipe.write_text(recipe.model_dump_json(), encoding="utf-8")

    def recipe(self) -> Recipe:
        """Read the recipe that the run was started with."""
        return Recipe.model_validate_json(self._recipe.read_bytes())

    def labels(self) -> Labels:
        """Read the run's label inventories."""
        return Labels.model_validate_json(self._labels.read_bytes())

    def new_network(self) -> Network:
        """Build the network as it is before training."""
        recipe, labels = self.recipe(), self.labels()
        rows = json.loads(self._rows.read_bytes())
        return Network(Encoder(fetch(recipe.encoder), rows, recipe.layers, len(recipe.rows())), labels)

    def save(self, state: dict[str, Any]) -> None:
        """Replace the checkpoint in one step, so that a kill leaves the last one whole."""
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.checkpoint)

    def load(self) -> dict[str, Any]:
        """Read the checkpoint."""
        state: dict[str, Any] = torch.load(self.checkpoint, weights_only=True)
        return state
