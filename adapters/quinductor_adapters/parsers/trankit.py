"""The `trankit` parser. It relies on Trankit's internals, which is why the extra pins one release."""

import io
import sys
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from quinductor_adapters.normalise import RawToken, RawWord
from quinductor_adapters.parsers import trankit_files
from quinductor_adapters.parsers.extras import cause, check_device, import_extra
from quinductor_adapters.parsers.piecewise import PiecewiseParser
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.installing import install_command
from quinductor_core.parsing.interfaces import ParserSetup

# Past 510 word pieces Trankit fails, or silently miscounts heads. Splitting text into words can add pieces.
MAX_WORD_PIECES = 250
PARAGRAPH_BREAK = "\n\n"

_loading = Lock()


def _import_trankit() -> Any:
    if sys.version_info[:2] > (3, 11) and find_spec("trankit") is None:
        raise QuinductorError(
            f"Trankit cannot be installed on Python {sys.version_info[0]}.{sys.version_info[1]}: it needs torch 2.0.1, "
            "which has no build for 3.12 or later, so the extra is empty here. "
            f"Use --parser stanza, or run this in a Python 3.11 environment: {install_command(extra='trankit')}"
        )
    return import_extra("trankit")


@contextmanager
def _offline(trankit: Any, encoder: Path) -> Iterator[None]:
    """Make Trankit read the encoder from a folder. It has no option for that, and would ask the hub at each start."""

    def local(module: Any, name: str) -> AbstractContextManager[object]:
        load = getattr(module, name).from_pretrained
        return patch.object(module, name, SimpleNamespace(from_pretrained=lambda _, **given: load(encoder, **given)))

    with (
        _loading,
        local(trankit.pipeline, "XLMRobertaTokenizer"),
        local(trankit.models.base_models, "XLMRobertaModel"),
        patch.object(trankit.pipeline, "download", lambda **_: None),
    ):
        yield


def _word(word: dict[str, Any]) -> RawWord:
    return RawWord(word["text"], *map(word.get, ("lemma", "upos", "xpos", "feats", "head", "deprel")))


def _forms(token: dict[str, Any]) -> list[str]:
    return [word["text"] for word in token.get("expanded", ()) if word["text"].strip()] or [token["text"]]


class TrankitParser(PiecewiseParser):
    """Tokenizes a batch as one document, undoes Trankit's sentence splitting, and then parses the words."""

    def __init__(self, setup: ParserSetup) -> None:
        super().__init__()
        trankit = _import_trankit()
        if setup.device == "mps":
            raise UsageError("Trankit cannot run on the device 'mps'. Pass --device cpu or --device cuda.")
        check_device(setup.device)
        self._device = setup.device
        cache = setup.cache_dir / "trankit"
        published = trankit.utils.tbinfo
        language = setup.package or published.code2lang.get(setup.pack.code.partition("-")[0])
        if setup.package and setup.package not in published.lang2treebank:
            remedy = suggest(setup.package, published.lang2treebank)
            raise UsageError(f"Trankit has no pipeline '{setup.package}'. Set parser_package. {remedy}")
        if setup.model:
            folder = trankit_files.chosen_pipeline(setup.model, language)
        elif language:
            folder = trankit_files.cached_pipeline(cache, language)
        else:
            raise QuinductorError(f"Trankit has no pipeline for '{setup.pack.code}'. Choose another --parser.")
        encoder = trankit_files.encoder_for(folder, cache)
        try:
            with (
                _offline(trankit, encoder),
                self._on_device(),
                redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
            ):
                self._pipeline = trankit.Pipeline(
                    folder.name, str(folder.parents[1]), gpu=setup.device != "cpu", embedding=folder.parent.name
                )
        except Exception as error:
            raise QuinductorError(
                f"Trankit cannot load the pipeline {folder} with the encoder {encoder}. {cause(error)}.\n"
                "Restore the damaged files, or delete them from the cache to have them fetched again."
            ) from error
        self._version = f"{trankit.__version__} {folder.name}"

    @property
    def version(self) -> str:
        """The library's version and the pipeline's name."""
        return self._version

    def _on_device(self) -> Any:
        """Trankit uses whichever GPU is torch's current one."""
        import torch

        return torch.cuda.device(self._device) if ":" in self._device else nullcontext()

    def _fits(self, text: str) -> bool:
        return len(self._pipeline._config.wordpiece_splitter.tokenize(text)) <= MAX_WORD_PIECES

    def _tokenize(self, pieces: Sequence[str]) -> list[list[dict[str, Any]]]:
        starts = list(accumulate((len(piece) + len(PARAGRAPH_BREAK) for piece in pieces), initial=0))
        tokens: list[list[dict[str, Any]]] = [[] for _ in pieces]
        for sentence in self._pipeline.tokenize(PARAGRAPH_BREAK.join(pieces))["sentences"]:
            for token in sentence["tokens"]:
                tokens[bisect_right(starts, token["dspan"][1] - 1) - 1].append(token)
        return tokens

    def _annotate(self, pieces: Sequence[str]) -> list[list[RawToken]]:
        with self._on_device():
            tokenized = self._tokenize(pieces)
            forms = [[form for token in tokens for form in _forms(token)] for tokens in tokenized]
            # The public calls would either lemmatise without the tags, or also look for named entities.
            parsed = self._pipeline._lemmatize_doc(self._pipeline.posdep(forms)["sentences"])
        words = (_word(word) for sentence in parsed for word in sentence["tokens"])
        return [[RawToken(t["text"], [next(words) for _ in _forms(t)]) for t in tokens] for tokens in tokenized]
