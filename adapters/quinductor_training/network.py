"""The parser's network: the encoder, and a head for each kind of annotation."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.edits import CASINGS
from quinductor_adapters.builtin.inputs import SPELLING_BUCKETS, SPELLING_FEATURES
from quinductor_adapters.builtin.labels import Labels
from quinductor_training.dropout import Dropout
from quinductor_training.encoder import Encoder

HEAD_WIDTH = 256
SPELLING_WIDTH = 24
MESSAGE_WIDTH = 128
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
    vectors: Tensor
    """The middle layer, which knows more of what a word means, then the top one, which knows its part."""
    draft: Tensor
    """The arcs' scores before each word has heard of its neighbours in the tree."""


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
    """Tags, lemmatises and scores arcs. `fused` writes the same steps as a graph, so change the two together."""

    feature_columns: Tensor
    feature_padding: Tensor

    def __init__(self, encoder: Encoder, labels: Labels) -> None:
        super().__init__()
        self.encoder = encoder
        self.norm = nn.LayerNorm(encoder.width)
        self.dropout = Dropout(DROPOUT)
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
        self.messages = nn.Linear(encoder.width, 4 * MESSAGE_WIDTH)
        self.gather = nn.Linear(3 * MESSAGE_WIDTH, HEAD_WIDTH)
        self.revision = nn.Linear(HEAD_WIDTH, encoder.width)
        # This starts silent, so that a run can go on from weights that lack it.
        for weight in self.revision.parameters():
            nn.init.zeros_(weight)

    def _arcs(self, roles: Tensor, prior: Tensor) -> Tensor:
        child, parent = functional.gelu(roles[..., : 2 * HEAD_WIDTH]).chunk(2, -1)
        arcs: Tensor = self.biaffine(child) @ parent.transpose(1, 2) + prior
        return arcs

    def _revised(self, words: Tensor, draft: Tensor, dependents: Tensor) -> Tensor:
        """Tell each word of its likely head, dependents and siblings."""
        chances = draft.softmax(-1) * dependents[..., None]
        own, as_head, as_child, as_sibling = self.messages(words).chunk(4, -1)
        below = chances.transpose(1, 2) @ functional.gelu(torch.cat([as_child, as_sibling], -1))
        children, siblings = below.chunk(2, -1)
        heard = torch.cat([own + chances @ as_head, children, chances @ siblings / 4], -1)
        revised: Tensor = words + self.revision(self.dropout(functional.gelu(self.gather(heard))))
        return revised

    def forward(
        self, pieces: Tensor, pooling: Tensor, spelling: Tensor, language: Tensor, padding: Tensor | None = None
    ) -> Scores:
        """Score a batch of embedded pieces; `arcs[b, d, h]` is for word `d` taking head `h`."""
        layers = self.encoder(pieces, pooling.argmax(1), language, padding)
        top = self.norm(pooling @ layers[-1])
        middle = functional.layer_norm(pooling @ layers[(len(layers) - 1) // 2], [self.encoder.width])
        words = self.dropout(top)
        spelt = torch.cat([words, self.dropout(self.spelling(spelling).flatten(2))], -1)
        tag = functional.gelu(self.tag_hidden(spelt))
        lemma = functional.gelu(self.lemma_hidden(spelt))
        features = self.features(tag).index_select(2, self.feature_columns.flatten())
        places = torch.arange(words.shape[1])
        distances = (places[None] - places[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        present = pooling.sum(2) > 0
        prior = functional.embedding(distances, self.distance)[..., 0] + (~present)[:, None] * IMPOSSIBLE
        draft = self._arcs(self.roles(words), prior)
        roles = self.roles(self._revised(words, draft, present & (places > 0)))
        return Scores(
            self.upos(tag),
            self.xpos(lemma),
            features.unflatten(2, self.feature_columns.shape) + self.feature_padding,
            self.edits(lemma),
            self.casing(lemma),
            self._arcs(roles, prior),
            roles[..., 2 * HEAD_WIDTH : 3 * HEAD_WIDTH],
            roles[..., 3 * HEAD_WIDTH :],
            torch.cat([middle, top], -1),
            draft,
        )
