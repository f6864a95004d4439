"""Narrows the encoder's feed-forward layers, by dropping the units that the others can best stand in for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor

from quinductor_adapters.builtin.network import Tagger, Weights, pack_pieces
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry
from quinductor_core.storage.atomic_write import atomic_write
from quinductor_training.fused import CODES, write_encoder
from quinductor_training.texts import genres_in_turn
from quinductor_training.warm_start import read_parameters

WORDS_A_LANGUAGE, WORDS_A_TEXT, LONGEST = 3000, 200, 80
# This share of the units' mean square is added to each one's, so that a rare unit is not relied on.
DAMPING = 1e-3


def _sentences(texts: Path, pack: LanguagePack) -> Iterator[list[str]]:
    segmenter, left = make_segmenter(pack), WORDS_A_LANGUAGE
    for path in genres_in_turn(texts.glob(f"{pack.code}/tune/*.txt")):
        enough = max(0, left - WORDS_A_TEXT)
        for line in read_text(path).splitlines():
            for start, end in segmenter.sentences(line):
                forms = [form for token in segmenter.tokens(line[start:end]) for form in token.words]
                if left > enough and 0 < len(forms) <= LONGEST:
                    left -= len(forms)
                    yield forms


def _products(weights: Weights, texts: Path) -> Tensor:
    """Sum the products of each two units' activity, for every layer. The last unit is a constant."""
    model = onnx.load(weights.folder / "encoder.onnx")
    active = [node.input[0] for node in model.graph.node if any(one.endswith(f"contract{CODES}") for one in node.input)]
    del model.graph.output[:]
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, active))
    session = onnxruntime.InferenceSession(model.SerializeToString(), weights.encoder.get_session_options())
    total: Tensor | None = None
    for pack in registry().languages():
        if sentences := list(_sentences(texts, pack)):
            tagger = Tagger(weights, pack.code, pack_pieces(pack))
            rows = [np.concatenate(session.run(None, tagger.inputs(forms))) for forms in sentences]
            units = torch.nn.functional.pad(torch.from_numpy(np.concatenate(rows, 1)), (0, 1), value=1)
            products = units.mT @ units
            total = products if total is None else total + products
    if total is None:
        raise QuinductorError(f"{texts} has no CODE/tune/*.txt for an installed pack. Name a folder that has.")
    return total.double()


def _kept(outputs: Tensor, products: Tensor, width: int) -> Tensor:
    """Drop a unit at a time, the one whose loss adds least to the squared error once the others make up for it."""
    inverse, kept = products.inverse()[:-1, :-1].contiguous(), torch.ones(len(products), dtype=torch.bool)
    for _ in range(len(inverse) - width):
        unit = torch.where(kept[:-1], outputs.square().sum(0) / inverse.diagonal(), torch.inf).argmin()
        row, kept[unit] = inverse[unit].clone(), False
        outputs.addr_(outputs[:, unit] / -row[unit], row)
        inverse.addr_(row / -row[unit], row)
    return kept


def prune(folder: Path, texts: Path, widths: Sequence[int]) -> None:
    """Rewrite a folder's encoder with so many units in each layer. The vectors stay near, so the heads hold."""
    weights = Weights(folder)
    parameters = read_parameters(weights)
    whole = [len(one) for name, one in parameters.items() if name.endswith(".expand.bias")]
    if weights.edits is None or len(set(whole)) > 1:
        raise QuinductorError(f"The weights in {folder} are of format 1, or pruned already. Export them afresh.")
    if len(widths) != len(whole) or not all(0 < width <= whole[0] for width in widths):
        raise QuinductorError(f"Give {len(whole)} widths, one for each layer, from 1 to {whole[0]}.")
    for number, (products, width) in enumerate(zip(_products(weights, texts), widths, strict=True)):
        layer = f"encoder.layers.{number}"
        products.diagonal()[:-1] += DAMPING * products.diagonal()[:-1].mean()
        matrix, bias = (parameters[f"{layer}.contract.{part}"].double() for part in ("weight", "bias"))
        kept = _kept(matrix * parameters[f"{layer}.contract_norm.weight"][:, None], products, width)
        fitted = torch.linalg.solve(products[kept][:, kept], products[kept] @ torch.vstack([matrix.T, bias])).float()
        parameters[f"{layer}.contract.weight"], parameters[f"{layer}.contract.bias"] = fitted[:-1].T, fitted[-1]
        for name in (f"{layer}.expand.weight", f"{layer}.expand.bias"):
            parameters[name] = parameters[name][kept[:-1]]
    with atomic_write(folder / "encoder.onnx") as partial:
        write_encoder({name: one.numpy() for name, one in parameters.items()}, weights.labels, partial)
