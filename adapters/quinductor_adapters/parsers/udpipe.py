"""The `udpipe` parser, for UDPipe 1 models."""

import logging
from collections.abc import Sequence

from ufal import udpipe

from quinductor_adapters.normalise import RawToken, RawWord, build_tree
from quinductor_adapters.udpipe_library import load_model, surface_tokens, tokenize
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.parsing.interfaces import Parser, ParserSetup
from quinductor_core.trees.tree import Tree

log = logging.getLogger(__name__)


class UDPipeParser(Parser):
    """Parses one sentence at a time, as the library does."""

    def __init__(self, setup: ParserSetup) -> None:
        if setup.model is None:
            raise UsageError(
                "The udpipe parser needs a model, and UDPipe downloads none. Name a .udpipe file with --parser-model."
            )
        self._path = setup.model
        self._model = load_model(setup.model)
        # The library reveals a missing tagger or parser only on use.
        self._parse_one("a")
        if setup.device != "cpu":
            log.warning("The udpipe parser runs on the CPU only, so the device '%s' is not used.", setup.device)

    @property
    def version(self) -> str:
        """The library's version and the model's file name."""
        return f"{udpipe.__version__} {self._path.name}"

    def _parse_one(self, text: str) -> Tree:
        sentence, error = tokenize(self._model, text), udpipe.ProcessingError()
        for stage in (self._model.tag, self._model.parse):
            if not stage(sentence, udpipe.Model.DEFAULT, error):
                raise QuinductorError(
                    f"The UDPipe model {self._path} cannot parse: {error.message} "
                    "Name one that has a tokenizer, a tagger and a parser."
                )
        tokens = [
            RawToken(form, [RawWord(w.form, w.lemma, w.upostag, w.xpostag, w.feats, w.head, w.deprel) for w in words])
            for form, words in surface_tokens(sentence)
        ]
        return build_tree(text, tokens)

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Parse each sentence alone."""
        return [self._parse_one(sentence) for sentence in sentences]
