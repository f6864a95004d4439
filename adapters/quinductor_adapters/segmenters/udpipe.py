"""The `udpipe` segmenter: tokens and multiword tokens from the pack's UDPipe tokenizer."""

from itertools import pairwise

from quinductor_adapters.segmenters.simple import CITATION, SimpleSegmenter
from quinductor_adapters.udpipe_library import load_model, surface_tokens, tokenize
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.interfaces import Token
from quinductor_core.trees.spans import token_spans


class UDPipeSegmenter(SimpleSegmenter):
    """Sentences still end by rule: UDPipe's own splitter learns from headings to cut before any capital."""

    def __init__(self, pack: LanguagePack) -> None:
        super().__init__(pack)
        if pack.manifest.segmenter.model is None:
            raise QuinductorError(f"The '{pack.code}' pack names no tokenizer. Set segmenter.model in its manifest.")
        self._model = load_model(pack.folder / pack.manifest.segmenter.model)

    def tokens(self, sentence: str) -> list[Token]:
        """Tokenize one sentence. Citation marks are cut out first, since the treebanks have too few to learn from."""
        text = CITATION.sub(lambda mark: " " * len(mark[0]), sentence)
        tokenized = surface_tokens(tokenize(self._model, text)) if text.strip() else []
        found = [(form, tuple(word.form for word in words)) for form, words in tokenized]
        spans = token_spans(text, [form for form, _ in found])
        tokens = [Token(start, end, words) for (start, end), (_, words) in zip(spans, found, strict=True)]
        for mark in CITATION.finditer(sentence):
            cuts = (mark.start(), mark.start() + 1, mark.end() - 1, mark.end())
            tokens += [Token(start, end, (sentence[start:end],)) for start, end in pairwise(cuts)]
        return sorted(tokens, key=lambda token: token.start)
