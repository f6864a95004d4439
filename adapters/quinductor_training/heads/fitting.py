"""Fits the heads, and writes them into the weights folder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.heads import ANTECEDENTS_FILE, KINDS_FILE, WINDOW
from quinductor_adapters.builtin.network import Weights
from quinductor_core.errors import QuinductorError
from quinductor_training.graphs import write_graph
from quinductor_training.heads.examples import Examples, gather_examples
from quinductor_training.heads.networks import AntecedentHead, KindHead
from quinductor_training.heads.recipe import HeadsRecipe
from quinductor_training.network import IMPOSSIBLE

RATE, WEIGHT_DECAY = 2e-3, 0.1
PHRASES_A_STEP, RUNS_A_STEP = 128, 6


def _fit(head: nn.Module, loss: Callable[[list[int]], Tensor], count: int, size: int, passes: int) -> None:
    steps = [part.tolist() for _ in range(passes) for part in torch.randperm(count).split(size)]
    optimiser = torch.optim.AdamW(head.parameters(), RATE, weight_decay=WEIGHT_DECAY, fused=True)
    for number, chosen in enumerate(steps):
        optimiser.param_groups[0]["lr"] = RATE * (1 - number / len(steps))
        loss(chosen).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        optimiser.zero_grad()


def fit_kinds(examples: Examples, passes: int) -> KindHead:
    """Fit the head for kinds."""
    vectors, kinds = torch.from_numpy(np.stack(examples.vectors)), torch.tensor(examples.kinds)
    head = KindHead(vectors.shape[1])

    def loss(chosen: list[int]) -> Tensor:
        return functional.cross_entropy(head(vectors[chosen]), kinds[chosen])

    _fit(head, loss, len(kinds), PHRASES_A_STEP, passes)
    return head


def fit_antecedents(examples: Examples, passes: int) -> AntecedentHead:
    """Fit the head for antecedents. Any earlier mention of the same thing is right."""
    runs = [{name: torch.from_numpy(array) for name, array in run.items()} for run in examples.runs]
    head = AntecedentHead(runs[0]["vectors"].shape[1])

    def loss(chosen: list[int]) -> Tensor:
        shifted, start = [], 0
        for run in map(runs.__getitem__, chosen):
            shifted.append(run | {"rows": torch.where(run["rows"] < 0, -1, run["rows"] + start)})
            start += len(run["vectors"])
        inputs = {name: torch.cat([run[name] for run in shifted]) for name in shifted[0]}
        right = inputs.pop("right")
        scores: Tensor = head(**inputs)
        return (scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)).mean()

    _fit(head, loss, len(runs), RUNS_A_STEP, passes)
    return head


def write_heads(kinds: KindHead, antecedents: AntecedentHead, width: int, folder: Path) -> None:
    """Export both heads."""
    words, pronouns = torch.export.Dim("words"), torch.export.Dim("pronouns")
    vectors = {"vectors": torch.zeros(5, width)}
    write_graph(kinds, vectors, [{0: words}], ["kinds"], folder / KINDS_FILE)
    columns = {"rows": 1 + WINDOW, "back": WINDOW, "repeats": WINDOW}
    inputs = vectors | {name: torch.zeros(3, size, dtype=torch.int64) for name, size in columns.items()}
    axes: list[dict[int, object]] = [{0: words}, {0: pronouns}, {0: pronouns}, {0: pronouns}]
    write_graph(antecedents, inputs, axes, ["antecedents"], folder / ANTECEDENTS_FILE)


def add_heads(recipe: HeadsRecipe, data: Path, folder: Path, threads: int) -> tuple[int, int]:
    """Add heads to a weights folder, and count the noun phrases and pronouns that they learnt from."""
    weights = Weights(folder)
    if weights.embeddings is None:
        raise QuinductorError(f"The weights in {folder} are of format 1, and give no vectors. Name newer ones.")
    examples = gather_examples(recipe, data, weights)
    if not (examples.kinds and examples.runs):
        lacking = "marked pronoun" if examples.kinds else "noun phrase with a kind"
        raise QuinductorError(f"The recipe's documents have no {lacking}. Correct the recipe.")
    torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    heads = fit_kinds(examples, recipe.passes), fit_antecedents(examples, recipe.passes)
    write_heads(*heads, len(examples.vectors[0]), folder)
    return len(examples.kinds), sum(len(run["right"]) for run in examples.runs)
