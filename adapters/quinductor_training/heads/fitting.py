"""Fits the heads, and writes them into the weights folder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from quinductor_adapters.builtin.heads import ANTECEDENTS_FILE, FACTS, WINDOW, WORDS_FILE
from quinductor_adapters.builtin.network import Weights
from quinductor_core.errors import QuinductorError
from quinductor_training.graphs import write_graph
from quinductor_training.heads.examples import Examples, gather_examples
from quinductor_training.heads.networks import WIDTH, AntecedentHead, WordHead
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


def fit_kinds(head: WordHead, examples: Examples, passes: int) -> None:
    """Fit the part that tells kinds."""
    vectors, kinds = torch.from_numpy(np.stack(examples.vectors)), torch.tensor(examples.kinds)

    def loss(chosen: list[int]) -> Tensor:
        return functional.cross_entropy(head.kind(vectors[chosen]), kinds[chosen])

    _fit(head.kind, loss, len(kinds), PHRASES_A_STEP, passes)


def fit_antecedents(words: WordHead, examples: Examples, passes: int) -> AntecedentHead:
    """Fit the mentions' vectors, and the head that links them. Any earlier mention of the same thing is right."""
    runs = [{name: torch.from_numpy(array) for name, array in run.items()} for run in examples.runs]
    head = AntecedentHead()

    def loss(chosen: list[int]) -> Tensor:
        shifted, start = [], 0
        for run in map(runs.__getitem__, chosen):
            shifted.append(run | {"rows": torch.where(run["rows"] < 0, -1, run["rows"] + start)})
            start += len(run["vectors"])
        inputs = {name: torch.cat([run[name] for run in shifted]) for name in shifted[0]}
        scores: Tensor = head(words.mention(inputs["vectors"].float()), inputs["rows"], inputs["facts"])
        return (scores.logsumexp(1) - scores.masked_fill(~inputs["right"], IMPOSSIBLE).logsumexp(1)).mean()

    _fit(nn.ModuleList([words.mention, head]), loss, len(runs), RUNS_A_STEP, passes)
    return head


def write_heads(words: WordHead, antecedents: AntecedentHead, width: int, folder: Path) -> None:
    """Export both heads."""
    many, pronouns = torch.export.Dim("many"), torch.export.Dim("pronouns")
    write_graph(words, {"vectors": torch.zeros(5, width)}, [{0: many}], ["kinds", "mentions"], folder / WORDS_FILE)
    inputs = {
        "words": torch.zeros(5, WIDTH),
        "rows": torch.zeros(3, 1 + WINDOW, dtype=torch.int64),
        "facts": torch.zeros(3, WINDOW, FACTS, dtype=torch.int64),
    }
    axes: list[dict[int, object]] = [{0: many}, {0: pronouns}, {0: pronouns}]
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
    words = WordHead(width := len(examples.vectors[0]))
    fit_kinds(words, examples, recipe.passes)
    write_heads(words, fit_antecedents(words, examples, recipe.passes), width, folder)
    return len(examples.kinds), sum(len(run["right"]) for run in examples.runs)
