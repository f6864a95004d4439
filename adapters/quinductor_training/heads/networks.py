"""The heads. Each gives logits in training, and chances otherwise."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.heads import FACT_VALUES, FACTS, KINDS, MENTION_WIDTH, WINDOW
from quinductor_training.dropout import Dropout
from quinductor_training.network import IMPOSSIBLE

WIDTH = MENTION_WIDTH
DROPOUT = 0.3


class WordHead(nn.Module):
    """Gives what is kept of a word: its phrase's kind, and its vector as a mention."""

    def __init__(self, width: int) -> None:
        super().__init__()
        hidden = [Dropout(DROPOUT), nn.Linear(width, WIDTH), nn.GELU(), Dropout(DROPOUT)]
        self.kind = nn.Sequential(*hidden, nn.Linear(WIDTH, len(KINDS)))
        self.mention = nn.Sequential(Dropout(DROPOUT), nn.Linear(width, WIDTH), nn.GELU(), Dropout(DROPOUT))

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """Map [word, width] to [word, kind] and [word, WIDTH]."""
        return self.kind(vectors).softmax(-1), self.mention(vectors)


class AntecedentHead(nn.Module):
    """Scores each candidate in a pronoun's window."""

    def __init__(self) -> None:
        super().__init__()
        self.as_pronoun, self.as_candidate = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(WIDTH, 2 * WIDTH)
        self.rank = nn.Parameter(torch.zeros(WINDOW, WIDTH))
        self.facts = nn.Parameter(torch.randn(FACTS * FACT_VALUES, WIDTH) * 0.1)
        self.farness = nn.Linear(1, WIDTH)
        self.pair, self.nothing = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)

    def forward(self, words: Tensor, rows: Tensor, facts: Tensor) -> Tensor:
        """Map `Windows.inputs` to [pronoun, 1 + window], where column 0 is for no antecedent."""
        pronouns, window = functional.embedding(rows[:, 0], words), rows[:, 1:]
        own, sought = self.as_pronoun(pronouns)[:, None].chunk(2, -1)
        other, offered = functional.embedding(window.clamp(min=0), self.as_candidate(words)).chunk(2, -1)
        distance = self.rank + self.farness(torch.arange(1.0, WINDOW + 1).log()[:, None] - 2)
        if self.training:
            known = functional.embedding_bag(facts.flatten(0, 1), self.facts, mode="sum").view_as(other)
        else:
            known = functional.embedding(facts, self.facts).sum(2)
        fit = sought * offered
        pairs = self.pair(functional.gelu(own + other + fit + distance + known))[..., 0] + fit.sum(-1) * WIDTH**-0.5
        scores = torch.cat([self.nothing(pronouns), pairs + (window < 0) * IMPOSSIBLE], -1)
        return scores if self.training else scores.softmax(-1)
