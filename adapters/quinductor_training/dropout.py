"""Dropout that is cheap on a CPU, where torch's own spends a tenth of a training step on random numbers."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    """Draws one random byte for each value, so `share` is rounded to 256ths."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._dropped = round(share * 256)

    def forward(self, values: Tensor) -> Tensor:
        """Zero some values in training, and scale up the others."""
        if not self.training:
            return values
        noise = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None).view(torch.uint8)
        kept = noise[: values.numel()].view(values.shape).to(values.dtype).sub_(self._dropped - 1).clamp_(0, 1)
        return values * kept.mul_(256 / (256 - self._dropped))
