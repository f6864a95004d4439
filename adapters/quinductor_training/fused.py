"""Writes the network for one sentence as a short ONNX graph, of 8-bit products and fused operators.

torch's exporter gives three times the nodes, which onnxruntime has to fuse at every start and then runs more slowly.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

from quinductor_adapters.builtin.labels import Labels
from quinductor_training.encoder import NORM_EPSILON, REACH
from quinductor_training.network import HEAD_WIDTH, MAX_DISTANCE

Parameters = Mapping[str, NDArray[Any]]

CODES, SCALES = ".codes", ".scales"
# 7 bits: with 8, processors that lack VNNI overflow their 16-bit sums.
LARGEST_CODE = 64
OPSET, IR_VERSION, CONTRIBUTED = 23, 11, "com.microsoft"
INPUTS = {
    "pieces": (TensorProto.FLOAT, ["pieces", None]),
    "pooling": (TensorProto.FLOAT, ["words", "pieces"]),
    "spelling": (TensorProto.INT64, ["words", None]),
    "language": (TensorProto.INT64, [1]),
}
INNER_AXES = {"contract.weight": 1, "expand.weight": 0, "expand.bias": 0}
"""A layer's parameters that have a place for each feed-forward unit, and on which axis."""
CHOSEN = ("upos", "features", "casing")


def rounded(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Give a matrix's codes, and the scale of each of its rows."""
    scales = (np.abs(matrix).max(1) / LARGEST_CODE).clip(min=1e-12)
    return (matrix / scales[:, None]).round().astype(np.int8), scales


class _Graph:
    """A graph in the making. Values go by their names, and parameters keep theirs, for a warm start."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.nodes: list[onnx.NodeProto] = []
        self.stored: dict[str, onnx.TensorProto] = {}

    def constant(self, value: ArrayLike, name: str = "") -> str:
        name = name or f"c{len(self.stored)}"
        self.stored.setdefault(
            name, numpy_helper.from_array(np.ascontiguousarray(value).reshape(np.shape(value)), name)
        )
        return name

    def parameter(self, name: str) -> str:
        return self.constant(self.parameters[name], name)

    def several(self, operator: str, count: int, *inputs: object, **attributes: Any) -> list[str]:
        """Add a node. An input that is not a name is a constant."""
        names = [one if isinstance(one, str) else self.constant(np.array(one)) for one in inputs]
        outputs = [f"v{len(self.nodes)}.{number}" for number in range(count)]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: object, **attributes: Any) -> str:
        return self.several(operator, 1, *inputs, **attributes)[0]

    def split(self, value: str, parts: int) -> list[str]:
        return self.several("Split", parts, value, axis=-1, num_outputs=parts)

    def linear(self, value: str, name: str, width: int | None = None) -> str:
        """Apply a layer, or only its first `width` outputs."""
        codes, scales = rounded(self.parameters[f"{name}.weight"][:width])
        own, bias = f"{name}:{width}" if width else name, self.parameters[f"{name}.bias"][:width]
        stored = self.constant(codes.T, own + CODES), self.constant(scales, own + SCALES)
        return self("DynamicQuantizeMatMul", value, *stored, "", self.constant(bias, f"{own}.bias"), domain=CONTRIBUTED)

    def norm(self, value: str, name: str, **attributes: float) -> str:
        return self(
            "LayerNormalization", value, *(self.parameter(f"{name}.{one}") for one in ("weight", "bias")), **attributes
        )

    def gelu(self, value: str) -> str:
        """Apply GELU, by a formula that is twice as quick and whose error is far below that of 8 bits."""
        return self("Gelu", value, approximate="tanh")

    def places(self, matrix: str, axis: int) -> str:
        return self("Range", 0, self("Gather", self("Shape", matrix), axis), 1)

    def apart(self, places: str, most: int) -> str:
        """Give how far each column's place is after each row's, within `most`."""
        return self("Clip", self("Sub", places, self("Unsqueeze", places, [1])), -most, most)


def _layers(graph: _Graph) -> list[str]:
    """Follow `Encoder.forward`."""
    places = graph("Gather", graph.parameter("encoder.positions"), graph.places("pooling", 1))
    language = graph("Gather", graph.parameter("encoder.languages"), "language")
    states = graph("Unsqueeze", graph("Add", graph("Add", "pieces", places), language), [0])
    states = graph.norm(states, "encoder.norm", epsilon=NORM_EPSILON)
    apart = graph.apart(graph("ArgMax", "pooling", axis=0, keepdims=0), REACH)
    steps = np.arange(-REACH, REACH + 1)[:, None]
    offsets = graph("Cast", graph("Equal", steps, graph("Reshape", apart, [-1])), to=TensorProto.FLOAT)
    shape = graph("Concat", [1, -1], graph("Shape", apart), axis=0)
    outputs: list[str] = []
    while f"{(layer := f'encoder.layers.{len(outputs)}')}.nearness" in graph.parameters:
        heads = len(graph.parameters[f"{layer}.nearness"])
        nearness = graph("Reshape", graph("MatMul", graph.parameter(f"{layer}.nearness"), offsets), shape)
        parts = graph.split(graph.linear(states, f"{layer}.query_key_value"), 3)
        attended = graph("Attention", *parts, nearness, q_num_heads=heads, kv_num_heads=heads)
        # This sum and norm take a fifth of the time of onnxruntime's own fusion of the two.
        states = graph("Add", graph.linear(attended, f"{layer}.mix"), states)
        states = graph.norm(states, f"{layer}.mix_norm", epsilon=NORM_EPSILON)
        changed = graph.linear(graph.gelu(graph.linear(states, f"{layer}.expand")), f"{layer}.contract")
        outputs.append(
            states := graph.norm(graph("Add", changed, states), f"{layer}.contract_norm", epsilon=NORM_EPSILON)
        )
    return outputs


def _arcs(graph: _Graph, roles: str, prior: str) -> str:
    child, parent = graph.split(graph.gelu(roles), 2)
    sought = graph("Gemm", child, graph.parameter("biaffine.weight"), graph.parameter("biaffine.bias"), transB=1)
    return graph("Gemm", sought, parent, prior, transB=1)


def _revised(graph: _Graph, words: str, draft: str, places: str) -> str:
    dependents = graph("Cast", graph("Unsqueeze", graph("Greater", places, 0), [1]), to=TensorProto.FLOAT)
    chances = graph("Mul", graph("Softmax", draft), dependents)
    own, as_head, as_child, as_sibling = graph.split(graph.linear(words, "messages"), 4)
    children, siblings = (graph("Gemm", chances, graph.gelu(one), transA=1) for one in (as_child, as_sibling))
    heard = graph("Gemm", chances, as_head, own), children, graph("Gemm", chances, siblings, alpha=0.25)
    revision = graph.linear(graph.gelu(graph.linear(graph("Concat", *heard, axis=1), "gather")), "revision")
    return graph("Add", words, revision)


def _features(graph: _Graph, tag: str, labels: Labels) -> str:
    """Choose each feature's value. Words are the last axis here, since rows are far quicker to gather than cells."""
    sizes = np.array([len(values) + 1 for values in labels.features.values()] or [1])[:, None]
    steps = np.arange(sizes.max())
    # A padded place repeats the feature's first value, and of equals the first is chosen.
    columns = sizes.cumsum(0) - sizes + steps * (steps < sizes)
    scores = graph("Gather", graph("Transpose", graph.linear(tag, "features")), columns)
    return graph("Transpose", graph("ArgMax", scores, axis=1, keepdims=0))


def _outputs(graph: _Graph, labels: Labels) -> dict[str, str]:
    """Follow `Network.forward`, but give the lemmas' hidden layer in place of the edits' scores."""
    layers = _layers(graph)
    middle, top = (graph("MatMul", "pooling", graph("Squeeze", layers[at], [0])) for at in ((len(layers) - 1) // 2, -1))
    middle = graph("LayerNormalization", middle, np.ones_like(graph.parameters["norm.weight"]))
    words, places = graph.norm(top, "norm"), graph.places("pooling", 0)
    spelling = graph("Flatten", graph("Gather", graph.parameter("spelling.weight"), "spelling"))
    spelt = graph("Concat", words, spelling, axis=1)
    tag, lemma = (graph.gelu(graph.linear(spelt, name)) for name in ("tag_hidden", "lemma_hidden"))
    distances = graph("Add", graph.apart(places, MAX_DISTANCE), MAX_DISTANCE)
    prior = graph("Squeeze", graph("Gather", graph.parameter("distance"), distances), [2])
    draft = _arcs(graph, graph.linear(words, "roles", 2 * HEAD_WIDTH), prior)
    for_arcs, for_relations = graph.split(graph.linear(_revised(graph, words, draft, places), "roles"), 2)
    as_dependent, as_head = graph.split(for_relations, 2)
    return {
        "upos": graph("ArgMax", graph.linear(tag, "upos"), axis=1, keepdims=0),
        "xpos": graph.linear(lemma, "xpos"),
        "features": _features(graph, tag, labels),
        "edits": lemma,
        "casing": graph("ArgMax", graph.linear(lemma, "casing"), axis=1, keepdims=0),
        "arcs": _arcs(graph, for_arcs, prior),
        "as_dependent": as_dependent,
        "as_head": as_head,
        "vectors": graph("Concat", middle, words, axis=1),
    }


def _without_idle_units(parameters: Parameters) -> Parameters:
    """Leave out the units of zeros with which a warm start fills up a pruned layer. They cannot learn."""
    found = dict(parameters)
    for layer in (name.removesuffix("contract.weight") for name in parameters if name.endswith("contract.weight")):
        used = parameters[f"{layer}contract.weight"].any(0)
        for name, axis in INNER_AXES.items():
            found[layer + name] = parameters[layer + name].compress(used, axis)
    return found


def write_encoder(parameters: Parameters, labels: Labels, path: Path) -> None:
    """Write `encoder.onnx`, from a `Network`'s parameters by name."""
    graph = _Graph(_without_idle_units(parameters))
    outputs = _outputs(graph, labels)
    names = {value: name for name, value in outputs.items()}
    for values in (own for node in graph.nodes for own in (node.input, node.output)):
        values[:] = [names.get(value, value) for value in values]
    given = [helper.make_tensor_value_info(name, *shape) for name, shape in INPUTS.items()]
    made = [
        helper.make_tensor_value_info(name, TensorProto.INT64 if name in CHOSEN else TensorProto.FLOAT, None)
        for name in outputs
    ]
    sets = [helper.make_opsetid("", OPSET), helper.make_opsetid(CONTRIBUTED, 1)]
    whole = helper.make_graph(graph.nodes, "encoder", given, made, list(graph.stored.values()))
    path.write_bytes(helper.make_model(whole, opset_imports=sets, ir_version=IR_VERSION).SerializeToString())


def write_edits(parameters: Parameters, path: Path) -> None:
    """Write the layer that scores edits. Few words need it, and a language only a few of its rows."""
    codes, scales = rounded(parameters["edits.weight"])
    rows = np.empty(len(codes), dtype=[("codes", "i1", codes.shape[1]), ("scale", "<f4"), ("bias", "<f4")])
    rows["codes"], rows["scale"], rows["bias"] = codes, scales, parameters["edits.bias"]
    np.save(path, rows)
