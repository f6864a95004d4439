"""Fits the head for roles to what the packs' grammars call the words of some texts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from quinductor_adapters.builtin.heads import STEP, SURENESS
from quinductor_adapters.builtin.roles import Matrix, Roles, inputs
from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.documents.decoding import read_text
from quinductor_core.documents.document import Document
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.pipeline import Pipeline
from quinductor_training.recipe import find_files
from quinductor_training.texts import genres_in_turn

LABELS = (
    Label.ALTERNATIVE, Label.ANAPHOR, Label.ASIDE, Label.CONDITION, Label.FIXED, Label.LIGHT, Label.NEGATION,
    Label.POSSESSIVE, Label.REPORTING, Label.SUPPOSITION, Label.VAGUE,
)  # fmt: skip
KINDS = (Kind.MEASURE, Kind.OCCASION, Kind.PURPOSE, Kind.REASON)
WANTED = sorted([*LABELS, *(KIND + kind for kind in KINDS)], key=lambda name: name.removeprefix(KIND))
WORDS_A_LANGUAGE = 12_000
WIDTH, PASSES, BATCH = 128, 8, 256
# A role that is missed costs more than one too many, which only loses a question.
ROLE_WEIGHT = 2.0

Examples = tuple[Matrix, NDArray[np.bool_]]


def _sentences(texts: Path, code: str) -> Iterator[Examples]:
    pipeline, left = Pipeline(*pack_and_settings(code)), WORDS_A_LANGUAGE
    for path in genres_in_turn(find_files(texts, [f"{code}/tune/*.txt"])):
        document = Document(read_text(path))
        cleaned, parsed = pipeline.text_parser.read(document)
        trees = list(parsed)
        for tree, sentence in zip(trees, pipeline.analyser.analyse(document, cleaned, trees).sentences, strict=True):
            called = {one.start: sentence.labels[one.id] for one in sentence.tree.words if one.start < one.end}
            rows = np.frombuffer(tree.vectors, np.int8).reshape(len(tree.words), -1)[:, SURENESS + 1 :]
            truth = [[name in called.get(word.start, ()) for name in WANTED] for word in tree.words]
            real = [word.upos != "PUNCT" for word in tree.words]
            yield inputs(tree, rows * np.float32(STEP))[real], np.array(truth)[real]
            left -= len(tree.words)
        if left <= 0:
            return


def _examples(texts: Path, codes: Sequence[str]) -> Examples:
    rows, truth = zip(*(one for code in codes for one in _sentences(texts, code)), strict=True)
    return np.concatenate(rows), np.concatenate(truth)


def _fitted(examples: Examples) -> dict[str, NDArray[np.generic]]:
    torch.manual_seed(1)
    rows, truth = torch.from_numpy(examples[0]), torch.from_numpy(examples[1]).float()
    hidden, output = nn.Linear(rows.shape[1], WIDTH), nn.Linear(WIDTH, len(WANTED))
    network = nn.Sequential(nn.Dropout(0.2), hidden, nn.ReLU(), nn.Dropout(0.2), output)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    batches = [batch for _ in range(PASSES) for batch in torch.randperm(len(rows)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=len(batches))
    for batch in batches:
        odds, weight = network(rows[batch]), torch.tensor(ROLE_WEIGHT)
        functional.binary_cross_entropy_with_logits(odds, truth[batch], pos_weight=weight).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    layers = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
    }
    names = np.array([name.removeprefix(KIND) for name in WANTED])
    return {"names": names, **{name: one.detach().half().numpy() for name, one in layers.items()}}


def fit_roles(texts: Path, languages: Sequence[str], left_out: Sequence[str], output: Path) -> str:
    """Write the head. It is first measured on the languages that are `left_out`, and then learns from those too."""
    torch.set_num_threads(1)
    examples, lines = _examples(texts, languages), []
    if left_out:
        roles, (rows, truth) = Roles(_fitted(examples)), _examples(texts, left_out)
        for name, found, right in zip(roles.names, roles.found(rows).T, truth.T, strict=True):
            both = (found & right).sum()
            lines.append(f"{name}: precision {both / max(1, found.sum()):.0%}, recall {both / max(1, right.sum()):.0%}")
        examples = np.concatenate([examples[0], rows]), np.concatenate([examples[1], truth])
    with output.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **_fitted(examples))
    return "\n".join([*lines, f"Fitted the roles to {len(examples[0])} words."])
