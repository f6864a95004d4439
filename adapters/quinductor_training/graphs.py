"""Writes torch modules as ONNX graphs."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def write_graph(
    module: nn.Module, inputs: dict[str, Tensor], axes: list[dict[int, object]], outputs: list[str], path: Path
) -> None:
    """Export a module from example inputs. `axes` marks the dimensions of each that may vary."""
    program = torch.onnx.export(
        module.eval(), tuple(inputs.values()), input_names=list(inputs), output_names=outputs,
        dynamic_shapes=axes, opset_version=20, verbose=False,
    )  # fmt: skip
    assert program is not None
    model = program.model_proto
    # The exporter's notes hold stack traces, and with them the paths of the machine that ran it.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]
    del graph.value_info[:]
    onnx.save(model, path)
