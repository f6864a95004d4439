"""The parser's network: the encoder, and a head for each kind of annotation."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.edits import CASINGS
from quinductor_adapters.builtin.inputs import SPELLING_BUCKETS, SPELLING_FEATURES
from quinductor_adapters.builtin.labels import Labels
from quinductor_training.encoder import Encoder

HEAD_WIDTH = 256
SPELLING_WIDTH = 24
MAX_DISTANCE = 20
DROPOUT = 0.15
IMPOSSIBLE = -1e4


class Scores(NamedTuple):
    """Outputs, each [batch, word, ...], with the artificial root as word 0."""

    upos: Tensor
    xpos: Tensor
    features: Tensor
    edits: Tensor
    casing: Tensor
    arcs: Tensor
    as_dependent: Tensor
    as_head: Tensor


class Labeller(nn.Module):
    """Scores relations once the heads are chosen."""

    def __init__(self, relations: int) -> None:
        super().__init__()
        self.output = nn.Linear(HEAD_WIDTH, relations)

    def forward(self, dependent: Tensor, head: Tensor) -> Tensor:
        """Map each word's vector and its head's to relation scores."""
        scores: Tensor = self.output(functional.gelu(dependent + head))
        return scores


class Network(nn.Module):
    """Tags, lemmatises and scores arcs."""

    feature_columns: Tensor
    feature_padding: Tensor

    def __init__(self, encoder: Encoder, labels: Labels) -> None:
        super().__init__()
        self.encoder = encoder
        self.norm = nn.LayerNorm(encoder.width)
        self.dropout = nn.Dropout(DROPOUT)
        self.spelling = nn.Embedding(SPELLING_BUCKETS, SPELLING_WIDTH)
        nn.init.normal_(self.spelling.weight, std=0.1)
        spelt = encoder.width + SPELLING_FEATURES * SPELLING_WIDTH
        self.tag_hidden = nn.Linear(spelt, 2 * HEAD_WIDTH)
        self.lemma_hidden = nn.Linear(spelt, HEAD_WIDTH)
        self.upos = nn.Linear(2 * HEAD_WIDTH, len(labels.upos))
        self.xpos = nn.Linear(HEAD_WIDTH, len(labels.xpos))
        self.edits = nn.Linear(HEAD_WIDTH, len(labels.edits))
        self.casing = nn.Linear(HEAD_WIDTH, len(CASINGS))
        # Each feature is a softmax of its own, over a padded row of one shared output layer.
        sizes = torch.tensor([len(values) + 1 for values in labels.features.values()] or [1])
        steps = torch.arange(int(sizes.max()))[None]
        real = steps < sizes[:, None]
        self.features = nn.Linear(2 * HEAD_WIDTH, int(sizes.sum()))
        self.register_buffer("feature_columns", ((sizes.cumsum(0) - sizes)[:, None] + steps) * real, persistent=False)
        self.register_buffer("feature_padding", ~real * IMPOSSIBLE, persistent=False)
        self.roles = nn.Linear(encoder.width, 4 * HEAD_WIDTH)
        self.biaffine = nn.Linear(HEAD_WIDTH, HEAD_WIDTH)
        nn.init.zeros_(self.biaffine.weight)
        self.distance = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1, 1))
        self.labeller = Labeller(len(labels.relations))

    def forward(
        self, pieces: Tensor, pooling: Tensor, spelling: Tensor, language: Tensor, padding: Tensor | None = None
    ) -> Scores:
        """Score a batch; `arcs[b, d, h]` is for word `d` taking head `h`."""
        words = self.dropout(self.norm(pooling @ self.encoder(pieces, language, padding)))
        spelt = torch.cat([words, self.dropout(self.spelling(spelling).flatten(2))], -1)
        tag = functional.gelu(self.tag_hidden(spelt))
        lemma = functional.gelu(self.lemma_hidden(spelt))
        features = self.features(tag).index_select(2, self.feature_columns.flatten())
        child, parent, as_dependent, as_head = self.roles(words).chunk(4, -1)
        places = torch.arange(words.shape[1])
        distances = (places[None] - places[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        arcs = self.biaffine(functional.gelu(child)) @ functional.gelu(parent).transpose(1, 2)
        return Scores(
            self.upos(tag),
            self.xpos(lemma),
            features.unflatten(2, self.feature_columns.shape) + self.feature_padding,
            self.edits(lemma),
            self.casing(lemma),
            arcs + functional.embedding(distances, self.distance)[..., 0],
            as_dependent,
            as_head,
        )
