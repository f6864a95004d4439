"""Turns a run's checkpoint into the weights folder that the `builtin` parser loads."""

import gzip
import json
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from quinductor_adapters.builtin.inputs import MAX_PIECES, InputEncoder
from quinductor_core.errors import QuinductorError
from quinductor_training.corpus import GoldSentence, read_corpora
from quinductor_training.network import HEAD_WIDTH, Network, Scores
from quinductor_training.run import Run


class _OneSentence(nn.Module):
    """The network without a batch dimension, with the choices that need no mask already made."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, pooling: Tensor, spelling: Tensor, language: Tensor) -> tuple[Tensor, ...]:
        scores = Scores(*(part[0] for part in self.network(pieces[None], pooling[None], spelling[None], language)))
        chosen = {name: getattr(scores, name).argmax(-1) for name in ("upos", "features", "casing")}
        return tuple(scores._replace(**chosen))


def _write_graph(
    module: nn.Module, inputs: dict[str, Tensor], axes: list[dict[int, object]], outputs: list[str], path: Path
) -> None:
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


def lexicon(sentences: list[GoldSentence]) -> dict[str, dict[str, list[str]]]:
    """Map each tag and lower-cased form to the lower-cased lemmas that it has in earnest, commonest first."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in sentences for word in sentence):
        if word.lemma and ("Typo", "Yes") not in word.features:
            seen[word.upos, word.form.lower()][word.lemma.lower()] += 1
    table: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (upos, form), counts in sorted(seen.items()):
        table[upos][form] = [lemma for lemma, count in counts.most_common() if count * 10 >= counts.total()] or [form]
    return table


def export(folder: Path, data: Path, output: Path) -> None:
    """Write the 8-bit network, the vocabulary, the labels and each language's lexicon."""
    run = Run(folder)
    if not run.checkpoint.exists():
        raise QuinductorError(f"{folder} has no checkpoint. Name the --run folder of `quinductor-train train`.")
    network = run.new_network()
    network.load_state_dict(run.load()["network"])
    (output / "lemmas").mkdir(parents=True, exist_ok=True)
    example = InputEncoder(run.pieces).encode(["An", "example", "sentence", "."])
    inputs = {name: torch.from_numpy(array) for name, array in example._asdict().items()}
    pieces, words = torch.export.Dim("pieces", max=MAX_PIECES), torch.export.Dim("words", max=MAX_PIECES)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "full.onnx"
        axes: list[dict[int, object]] = [{0: pieces}, {0: words, 1: pieces}, {0: words}, {}]
        _write_graph(_OneSentence(network), inputs | {"language": torch.tensor([0])}, axes, list(Scores._fields), full)
        # 7-bit weights: with 8, processors that lack VNNI overflow their 16-bit sums.
        quantize_dynamic(
            full, output / "encoder.onnx", op_types_to_quantize=["MatMul"], per_channel=True,
            reduce_range=True, weight_type=QuantType.QInt8,
        )  # fmt: skip
    vectors = {"dependent": torch.zeros(3, HEAD_WIDTH), "head": torch.ones(3, HEAD_WIDTH)}
    _write_graph(network.labeller, vectors, [{0: words}, {0: words}], ["relations"], output / "labeller.onnx")
    shutil.copyfile(run.pieces, output / "pieces.model")
    (output / "labels.json").write_text(run.labels().model_dump_json(), encoding="utf-8")
    for code, corpus in read_corpora(run.recipe(), data).items():
        text = json.dumps(lexicon(corpus.training), ensure_ascii=False, separators=(",", ":"))
        (output / "lemmas" / f"{code}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
