"""The first layers of a pretrained BERT encoder, with a frozen 8-bit vocabulary."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.inputs import MAX_PIECES
from quinductor_core.errors import QuinductorError

PIECES_FILE = "sentencepiece.bpe.model"
DROPOUT = 0.1


def fetch(name: str) -> Path:
    """Find the encoder's files: in a folder of that name, or else on the Hugging Face hub."""
    if Path(name).is_dir():
        return Path(name)
    try:
        return Path(snapshot_download(name, allow_patterns=["config.json", "model.safetensors", PIECES_FILE]))
    except Exception as error:  # The hub's errors come from several libraries.
        remedy = "Check the name and the network, or set `encoder` in the recipe to a folder with its files."
        raise QuinductorError(f"Cannot fetch the encoder {name} from the Hugging Face hub: {error} {remedy}") from error


class Layer(nn.Module):
    """One transformer layer."""

    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner)
        self.contract = nn.Linear(inner, width)
        self.contract_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(DROPOUT)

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
            }
        )

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        """Map [batch, piece, width] to the same shape."""
        batch, length, width = states.shape
        split = self.query_key_value(states).view(batch, length, 3, self.heads, width // self.heads)
        query, key, value = split.permute(2, 0, 3, 1, 4).unbind(0)
        scores = (query * (width // self.heads) ** -0.5) @ key.transpose(2, 3)
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None, :], -1e4)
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
        vectors = weights["embeddings.word_embeddings.weight"][rows]
        scales = vectors.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("piece_codes", (vectors / scales).round().to(torch.int8), persistent=False)
        self.register_buffer("piece_scales", scales, persistent=False)
        positions = weights["embeddings.position_embeddings.weight"][:MAX_PIECES]
        self.positions = nn.Parameter(positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.languages = nn.Parameter(torch.zeros(languages + 1, self.width))
        self.norm = nn.LayerNorm(self.width, eps=1e-12)
        self.norm.load_state_dict({part: weights[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")})
        stack = [Layer(self.width, config["intermediate_size"], config["num_attention_heads"]) for _ in range(layers)]
        for number, layer in enumerate(stack):
            layer.load_pretrained(weights, f"encoder.layer.{number}")
        self.layers = nn.ModuleList(stack)

    def forward(self, pieces: Tensor, language: Tensor, padding: Tensor | None) -> Tensor:
        """Map [batch, piece] ids to [batch, piece, width]."""
        vectors = functional.embedding(pieces, self.piece_codes).float()
        vectors = vectors * functional.embedding(pieces, self.piece_scales)
        places = functional.embedding(torch.arange(pieces.shape[1]), self.positions)
        states: Tensor = self.norm(vectors + places + functional.embedding(language, self.languages)[:, None])
        for layer in self.layers:
            states = layer(states, padding)
        return states
