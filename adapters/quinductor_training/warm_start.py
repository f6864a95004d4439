"""Starts a network from exported weights, which may have other labels, languages and pieces."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from quinductor_adapters.builtin.labels import ANY_LANGUAGE, Labels
from quinductor_adapters.builtin.network import WEIGHTS, Weights
from quinductor_core.errors import QuinductorError
from quinductor_training.fused import CODES, INNER_AXES, SCALES
from quinductor_training.network import Network
from quinductor_training.recipe import Recipe

# A label that the weights lack starts as unlikely.
NEW_LABEL_BIAS = -4.0


def _parameters(path: Path) -> dict[str, Tensor]:
    """Read a graph's parameters by name. A matrix whose name torch's exporter has lost is found from its bias."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.from_numpy(np.array(numpy_helper.to_array(one))) for one in graph.initializer}
    makers = {output: node for node in graph.node for output in node.output}
    found = {name.removeprefix("network."): tensor for name, tensor in stored.items()}
    for name in (one.removesuffix(CODES) for one in stored if one.endswith(CODES)):
        found[f"{name}.weight"] = (stored[name + CODES] * stored[name + SCALES]).T
    for node in graph.node:
        if node.op_type == "Add" and node.input[1].endswith(".bias"):
            product = makers[node.input[0]]
            while product.op_type not in ("MatMul", "MatMulInteger"):
                product = makers[product.input[0]]
            name = node.input[1].removeprefix("network.").removesuffix("bias") + "weight"
            # A matrix that is turned as it runs has kept its name.
            if product.op_type == "MatMulInteger":
                codes = product.input[1]
                found[name] = (stored[codes] * stored[codes.removesuffix("quantized") + "scale"]).T
            elif name not in found:
                found[name] = stored[product.input[1]].T
    return found


def read_parameters(weights: Weights) -> dict[str, Tensor]:
    """Give a weights folder's parameters, by their names in a `Network`."""
    found = _parameters(weights.folder / "encoder.onnx")
    if (edits := weights.edits) is not None:
        found["edits.weight"] = torch.from_numpy(edits["codes"] * edits["scale"][:, None])
        found["edits.bias"] = torch.from_numpy(np.array(edits["bias"]))
    return found | {f"labeller.{name}": one for name, one in _parameters(weights.folder / "labeller.onnx").items()}


def _filled_up(tensor: Tensor, axis: int, width: int) -> Tensor:
    """Give a pruned layer units of zeros, up to the base model's width."""
    shape = list(tensor.shape)
    shape[axis] = max(0, width - shape[axis])
    return torch.cat([tensor, tensor.new_zeros(shape)], axis)


def _outputs(labels: Labels) -> dict[str, Sequence[object]]:
    features = [(name, value) for name, values in labels.features.items() for value in (None, *values)]
    names = {"upos": labels.upos, "xpos": labels.xpos, "labeller.output": labels.relations}
    return {**names, "edits": labels.edits, "features": features}


def warm_start(network: Network, labels: Labels, recipe: Recipe) -> None:
    """Copy into `network` all that the recipe's `start` has learnt."""
    folder = WEIGHTS if recipe.start in (None, "builtin") else Path(str(recipe.start))
    weights = Weights(folder)
    known, given, state = weights.labels, read_parameters(weights), network.state_dict()
    for name, axis in INNER_AXES.items():
        for own in (one for one in state if one.endswith(name) and one in given):
            given[own] = _filled_up(given[own], axis, state[own].shape[axis])
    given["encoder.languages"] = given["encoder.languages"][
        [ANY_LANGUAGE, *(known.language_id(code) for code, _ in recipe.rows())]
    ]
    for head, wanted in _outputs(labels).items():
        old = {label: row for row, label in enumerate(_outputs(known)[head])}
        rows = [row for row, label in enumerate(wanted) if label in old]
        for name, blank in ((f"{head}.weight", 0.0), (f"{head}.bias", NEW_LABEL_BIAS)):
            merged = torch.full_like(state[name], blank)
            if head == "features" and blank:
                merged[[row for row, label in enumerate(wanted) if label[1] is None]] = 0  # type: ignore[index]
            merged[rows] = given[name][[old[wanted[row]] for row in rows]]
            given[name] = merged
    shared = {name: given[name] for name in state if name in given}
    layers = sum(name.endswith(".mix.bias") for name in given)
    if layers != recipe.layers or any(tensor.shape != state[name].shape for name, tensor in shared.items()):
        raise QuinductorError(f"The weights in {folder} have another shape. Use their `encoder` and `layers`.")
    network.load_state_dict(shared, strict=False)
