"""The two heads. Each gives logits in training, and chances otherwise."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.heads import KINDS, MAX_REPEATS, MAX_SENTENCES_BACK, WINDOW
from quinductor_training.dropout import Dropout
from quinductor_training.network import IMPOSSIBLE

WIDTH = 128
DROPOUT = 0.3


class KindHead(nn.Module):
    """Tells a noun phrase's kind from its head word."""

    def __init__(self, width: int) -> None:
        super().__init__()
        hidden = [Dropout(DROPOUT), nn.Linear(width, WIDTH), nn.GELU(), Dropout(DROPOUT)]
        self.layers = nn.Sequential(*hidden, nn.Linear(WIDTH, len(KINDS)))

    def forward(self, vectors: Tensor) -> Tensor:
        """Map [word, width] to [word, kind]."""
        scores: Tensor = self.layers(vectors)
        return scores if self.training else scores.softmax(-1)


class AntecedentHead(nn.Module):
    """Scores each candidate in a pronoun's window."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.word = nn.Sequential(Dropout(DROPOUT), nn.Linear(width, WIDTH), nn.GELU(), Dropout(DROPOUT))
        self.as_pronoun, self.as_candidate = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(WIDTH, 2 * WIDTH)
        self.rank = nn.Parameter(torch.zeros(WINDOW, WIDTH))
        self.back = nn.Parameter(torch.zeros(MAX_SENTENCES_BACK + 1, WIDTH))
        self.repeats = nn.Parameter(torch.zeros(MAX_REPEATS + 1, WIDTH))
        self.farness = nn.Linear(1, WIDTH)
        self.pair, self.nothing = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)

    def forward(self, vectors: Tensor, rows: Tensor, back: Tensor, repeats: Tensor) -> Tensor:
        """Map `Candidates.inputs` to [pronoun, 1 + window], where column 0 is for no antecedent."""
        words = self.word(vectors)
        pronouns, window = functional.embedding(rows[:, 0], words), rows[:, 1:]
        own, sought = self.as_pronoun(pronouns)[:, None].chunk(2, -1)
        other, offered = functional.embedding(window.clamp(min=0), self.as_candidate(words)).chunk(2, -1)
        distance = self.rank + self.farness(torch.arange(1.0, WINDOW + 1).log()[:, None] - 2)
        facts = distance + functional.embedding(back, self.back) + functional.embedding(repeats, self.repeats)
        fit = sought * offered
        pairs = self.pair(functional.gelu(own + other + fit + facts))[..., 0] + fit.sum(-1) * WIDTH**-0.5
        scores = torch.cat([self.nothing(pronouns), pairs + (window < 0) * IMPOSSIBLE], -1)
        return scores if self.training else scores.softmax(-1)
