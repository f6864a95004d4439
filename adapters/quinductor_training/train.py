"""The training loop. It runs for a time budget, not for a number of passes."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic

import torch
from torch import Tensor
from torch.nn import functional

from quinductor_adapters.builtin.inputs import InputEncoder
from quinductor_training.batches import IGNORED, Batch, Batcher, with_words_hidden
from quinductor_training.corpus import Corpus, Item, read_corpora
from quinductor_training.network import Network, Scores
from quinductor_training.recipe import Recipe, find_files
from quinductor_training.run import Run
from quinductor_training.warm_start import warm_start

log = logging.getLogger(__name__)

WARM_UP = 0.04
# An attention bias has to grow to the size of a logit, far beyond any weight.
NEARNESS_HASTE = 8
CHECKPOINT_SECONDS = 600
SCORE_SECONDS = 1500
REPORT_SECONDS = 60


@dataclass
class Position:
    """How far a run has come."""

    seconds: float = 0
    passes: int = 0
    batches: int = 0
    words: int = 0


def _score(network: Network, batch: Batch) -> tuple[Scores, Tensor]:
    """Give the scores, and the relation scores under the gold heads."""
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        pieces = network.encoder.embed(batch.pieces)
        scores: Scores = network(pieces, batch.pooling, batch.spelling, batch.language, batch.padding)
        heads = batch.heads.clamp(min=0)[..., None].expand_as(scores.as_head)
        relations = network.labeller(scores.as_dependent, scores.as_head.gather(1, heads))
    return scores, relations


def _loss(network: Network, batch: Batch) -> Tensor:
    scores, relations = _score(network, batch)
    real = batch.heads != IGNORED
    parts = [
        (1.0, scores.arcs, batch.heads),
        (0.3, scores.draft, batch.heads),
        (1.0, relations, batch.relations),
        (0.7, scores.upos, batch.upos),
        (0.5, scores.xpos, batch.xpos),
        (0.4, scores.features, batch.features),
        (0.6, scores.edits, batch.edits),
        (0.3, scores.casing, batch.casing),
    ]
    losses = [
        weight * functional.cross_entropy(given[real].flatten(0, -2).float(), gold[real].flatten(), reduction="sum")
        for weight, given, gold in parts
    ]
    return torch.stack(losses).sum() / real.sum()


@torch.no_grad()
def _development_las(network: Network, batcher: Batcher, items: list[Item]) -> float:
    """Score greedy heads and full relations: a quick sign of progress, not the official measure."""
    right = total = 0
    for group in batcher.group(items):
        batch = batcher.tensors(group)
        scores, relations = _score(network, batch)
        right += int(((scores.arcs.argmax(-1) == batch.heads) & (relations.argmax(-1) == batch.relations)).sum())
        total += int((batch.heads != IGNORED).sum())
    return 100 * right / max(total, 1)


class Trainer:
    """Trains a run's network, from its checkpoint if it has one."""

    def __init__(self, run: Run, corpora: dict[str, Corpus]) -> None:
        self._run, self._corpora, self._labels = run, corpora, run.labels()
        recipe = run.recipe()
        torch.manual_seed(recipe.seed)
        self._network = run.new_network()
        self._batcher = Batcher(recipe, self._labels, InputEncoder(run.pieces.read_bytes()))
        self._word_dropout, self._lower_every = recipe.word_dropout, recipe.lower_every
        self._rates = (recipe.encoder_rate, recipe.head_rate, NEARNESS_HASTE * recipe.head_rate)
        groups: list[dict[str, list[Tensor]]] = [{"params": []} for _ in self._rates]
        for name, weight in self._network.named_parameters():
            groups[2 if name.endswith("nearness") else 0 if name.startswith("encoder.") else 1]["params"].append(weight)
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        self.position = Position()
        if run.checkpoint.exists():
            state = run.load()
            # A checkpoint of 0.2.0 lacks the parts that start silent, so its optimiser starts afresh.
            if not self._network.load_state_dict(state["network"], strict=False).missing_keys:
                self._optimiser.load_state_dict(state["optimiser"])
            self.position = Position(**state["position"])
            log.info("Resuming after %.1f minutes", self.position.seconds / 60)
        elif recipe.start:
            warm_start(self._network, self._labels, recipe)

    def _step(self, group: list[Item], progress: float) -> float:
        scale = min((progress + 1e-4) / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for parameters, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            parameters["lr"] = rate * scale
        encoder = self._network.encoder
        encoder.resting = len(encoder.layers) // 2 if self.position.batches % self._lower_every else 0
        loss = _loss(self._network, with_words_hidden(self._batcher.tensors(group), self._word_dropout))
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return float(loss.item())

    def _checkpoint(self) -> None:
        state = {"network": self._network.state_dict(), "optimiser": self._optimiser.state_dict()}
        self._run.save({**state, "position": asdict(self.position)})

    def _development(self) -> str:
        self._network.eval()
        figures = {
            code: _development_las(self._network, self._batcher, corpus.development)
            for code, corpus in self._corpora.items()
        }
        self._network.train()
        return ", ".join(f"{code} {figure:.1f}" for code, figure in figures.items())

    def train(self, budget: float) -> None:
        """Train until `budget` seconds are spent in all, those before a resume included."""
        at = self.position
        started = monotonic() - at.seconds
        saved = scored = reported = at.seconds
        while at.seconds < budget:
            for group in self._batcher.plan_pass(self._corpora, at.passes)[at.batches :]:
                loss = self._step(group, at.seconds / budget)
                at.batches += 1
                at.words += sum(len(item.words) for item in group)
                at.seconds = monotonic() - started
                if at.seconds >= budget:
                    break
                if at.seconds - reported >= REPORT_SECONDS:
                    reported = at.seconds
                    log.info("%.0f min, pass %d, %d words, loss %.2f", at.seconds / 60, at.passes + 1, at.words, loss)
                if at.seconds - saved >= CHECKPOINT_SECONDS:
                    saved = at.seconds
                    self._checkpoint()
                if at.seconds - scored >= SCORE_SECONDS:
                    scored = at.seconds
                    log.info("Development LAS: %s", self._development())
            else:
                at.passes, at.batches = at.passes + 1, 0
        self._checkpoint()
        log.info("Done. Development LAS: %s", self._development())


def train(recipe: Recipe, data: Path, folder: Path, minutes: float, threads: int) -> Position:
    """Start or resume the run in `folder`."""
    torch.set_num_threads(threads)
    corpora = read_corpora(recipe, data)
    # Export reads the passages, and a wrong name should not wait until then.
    find_files(data, [pattern for language in recipe.languages.values() for pattern in language.passages])
    run = Run(folder)
    run.prepare(recipe, corpora)
    trainer = Trainer(run, corpora)
    trainer.train(minutes * 60)
    return trainer.position
