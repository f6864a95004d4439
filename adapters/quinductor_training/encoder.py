"""The first layers of a pretrained BERT encoder, with a frozen 8-bit vocabulary."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.inputs import MAX_PIECES
from quinductor_training.dropout import Dropout

DROPOUT = 0.1
REACH = 12
NORM_EPSILON = 1e-12


class Layer(nn.Module):
    """One transformer layer."""

    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=NORM_EPSILON)
        self.expand = nn.Linear(width, inner)
        self.contract = nn.Linear(inner, width)
        self.contract_norm = nn.LayerNorm(width, eps=NORM_EPSILON)
        self.dropout = Dropout(DROPOUT)
        # Each head's liking for a piece so many words to the left or right.
        self.nearness = nn.Parameter(torch.zeros(heads, 2 * REACH + 1))

    def load_pretrained(self, weights: dict[str, Tensor], prefix: str) -> None:
        """Copy one layer of a BERT checkpoint."""
        sources = {
            "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
            "mix": ["attention.output.dense"],
            "mix_norm": ["attention.output.LayerNorm"],
            "expand": ["intermediate.dense"],
            "contract": ["output.dense"],
            "contract_norm": ["output.LayerNorm"],
        }
        self.load_state_dict(
            {
                f"{ours}.{part}": torch.cat([weights[f"{prefix}.{name}.{part}"] for name in theirs])
                for ours, theirs in sources.items()
                for part in ("weight", "bias")
            },
            strict=False,
        )

    def forward(self, states: Tensor, offsets: Tensor, blocked: Tensor | None) -> Tensor:
        """Map [batch, piece, width] to the same shape."""
        batch, length, width = states.shape
        split = self.query_key_value(states).view(batch, length, 3, self.heads, width // self.heads)
        query, key, value = split.permute(2, 0, 3, 1, 4).unbind(0)
        scores = (query * (width // self.heads) ** -0.5) @ key.transpose(2, 3)
        nearness = (self.nearness @ offsets).view(self.heads, batch, length, length)
        scores = scores + nearness.to(scores.dtype).transpose(0, 1)
        if blocked is not None:
            scores = scores + blocked.to(scores.dtype)
        attended = (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, length, width)
        states = self.mix_norm(states + self.dropout(self.mix(attended)))
        changed = self.contract(functional.gelu(self.expand(states)))
        result: Tensor = self.contract_norm(states + self.dropout(changed))
        return result


class Encoder(nn.Module):
    """Gives each piece a vector in context."""

    piece_codes: Tensor
    piece_scales: Tensor

    def __init__(self, folder: Path, rows: list[int], layers: int, languages: int) -> None:
        super().__init__()
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        weights = load_file(folder / "model.safetensors")
        self.width: int = config["hidden_size"]
        vectors = weights["embeddings.word_embeddings.weight"][rows].float()
        scales = vectors.abs().amax(1).clamp(min=1e-8) / 127
        self.register_buffer("piece_codes", (vectors / scales[:, None]).round().to(torch.int8), persistent=False)
        self.register_buffer("piece_scales", scales, persistent=False)
        positions = weights["embeddings.position_embeddings.weight"][:MAX_PIECES]
        self.positions = nn.Parameter(positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.languages = nn.Parameter(torch.zeros(languages + 1, self.width))
        self.norm = nn.LayerNorm(self.width, eps=NORM_EPSILON)
        self.norm.load_state_dict({part: weights[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")})
        stack = [Layer(self.width, config["intermediate_size"], config["num_attention_heads"]) for _ in range(layers)]
        for number, layer in enumerate(stack):
            layer.load_pretrained(weights, f"encoder.layer.{number}")
        self.layers = nn.ModuleList(stack)
        self.resting = 0
        """How many of the lowest layers learn nothing from the next batch, which saves time."""

    def embed(self, pieces: Tensor) -> Tensor:
        """Map [batch, piece] ids to [batch, piece, width]."""
        return functional.embedding(pieces, self.piece_codes) * self.piece_scales[pieces][..., None]

    def forward(self, pieces: Tensor, owners: Tensor, language: Tensor, padding: Tensor | None) -> list[Tensor]:
        """Map embedded pieces to each layer's [batch, piece, width]. `owners` numbers each piece's word."""
        places = functional.embedding(torch.arange(pieces.shape[1]), self.positions)
        states = self.norm(pieces + places + functional.embedding(language, self.languages)[:, None])
        # One-hot columns, since a product with them is far quicker than a look-up for each pair of pieces.
        apart = (owners[:, None] - owners[:, :, None]).clamp(-REACH, REACH).flatten()
        offsets = (torch.arange(-REACH, REACH + 1)[:, None] == apart).float()
        blocked = None if padding is None else padding[:, None, None, :] * -1e4
        outputs = []
        for number, layer in enumerate(self.layers):
            states = layer(states.detach() if 0 < number == self.resting else states, offsets, blocked)
            outputs.append(states)
        return outputs
