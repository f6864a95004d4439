"""The `builtin` parser."""

import logging
from collections.abc import Callable, Sequence
from itertools import islice

from quinductor_adapters.builtin.annotators import shipped_heads
from quinductor_adapters.builtin.network import WEIGHTS, Reading, Tagger, load_weights, pack_pieces
from quinductor_adapters.normalise import RawToken, build_tree
from quinductor_core.parsing.interfaces import Parser, ParserSetup, Token
from quinductor_core.trees.tree import Tree

log = logging.getLogger(__name__)

# So many sentences take each step of parsing together. All that the network gives for them is held meanwhile.
AT_ONCE = 16


def _tree(sentence: str, tokens: Sequence[Token], reading: Reading, summary: bytes) -> Tree:
    words = iter(reading.words)
    raw = [RawToken(sentence[t.start : t.end], list(islice(words, len(t.words))), (t.start, t.end)) for t in tokens]
    return build_tree(sentence, raw, summary)


class BuiltinParser(Parser):
    """Parses the pack's tokens, one sentence a call: 8-bit scales depend on the batch, and a tree must not."""

    def __init__(self, setup: ParserSetup) -> None:
        weights = load_weights((setup.model or WEIGHTS).resolve())
        self._name = weights.labels.name
        self._segmenter, self._pack, self._weights = setup.segmenter, setup.pack, weights
        pieces = pack_pieces(setup.pack)
        self._tagger = Tagger(weights, setup.pack.code, pieces)
        # The annotators' heads fit the default weights alone.
        self._heads = shipped_heads() if weights.folder == WEIGHTS.resolve() else None
        if pieces and weights.embeddings is None:
            log.warning("The weights %s are of format 1, so %s is not used.", self._name, pieces)
        self._unprepared = not (pieces or weights.labels.language_id(setup.pack.code))
        if setup.device != "cpu":
            log.warning("The builtin parser runs on the CPU only, so the device '%s' is not used.", setup.device)

    @property
    def version(self) -> str:
        """The name of the weights."""
        return self._name

    def _parse_some(self, sentences: Sequence[str]) -> list[Tree]:
        tokens = list(map(self._segmenter.tokens, sentences))
        readings = self._tagger.read_each([[form for token in own for form in token.words] for own in tokens])
        summaries = [self._heads.summary(one.vectors, one.sureness) if self._heads else b"" for one in readings]
        return list(map(_tree, sentences, tokens, readings, summaries))

    def adapt(self, sentences: Sequence[str], say: Callable[[str], None]) -> None:
        """Give the pack its own pieces unless it has them, and say whether its language needs a tuned parser."""
        from quinductor_adapters.builtin.new_language import bring_pieces, verdict

        if not pack_pieces(self._pack):
            bring_pieces(self._pack, sentences, say)
            self._tagger = Tagger(self._weights, self._pack.code, pack_pieces(self._pack))
        words = ([form for token in self._segmenter.tokens(one) for form in token.words] for one in sentences)
        say(verdict(self._pack, self._weights, self._tagger, words))

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Parse each sentence alone."""
        if self._unprepared:
            self._unprepared = False
            log.warning("The builtin parser was not trained on %s: expect weak trees.", self._pack.name)
        starts = range(0, len(sentences), AT_ONCE)
        return [tree for start in starts for tree in self._parse_some(sentences[start : start + AT_ONCE])]
