"""The `udpipe` segmenter: tokens and multiword tokens from the pack's UDPipe tokenizer."""

from quinductor_adapters.segmenters.simple import SimpleSegmenter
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
        """Tokenize one sentence."""
        tokenized = tokenize(self._model, sentence)
        found = [(form, tuple(word.form for word in words)) for form, words in surface_tokens(tokenized)]
        spans = token_spans(sentence, [form for form, _ in found])
        return [Token(start, end, words) for (start, end), (_, words) in zip(spans, found, strict=True)]
