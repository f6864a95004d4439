"""The little of ufal.udpipe that its segmenter and its parser share."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ufal import udpipe

from quinductor_core.errors import QuinductorError


def load_model(path: Path) -> Any:
    """Load a UDPipe 1 model that has a tokenizer."""
    model = udpipe.Model.load(str(path)) if path.is_file() else None
    if model is None or model.newTokenizer(udpipe.Model.DEFAULT) is None:
        raise QuinductorError(f"{path} is not a UDPipe 1 model with a tokenizer. Name a whole .udpipe file.")
    return model


def tokenize(model: Any, text: str) -> Any:
    """Tokenize one line as one UDPipe sentence."""
    tokenizer = model.newTokenizer(udpipe.Model.TOKENIZER_PRESEGMENTED)
    tokenizer.setText(text)
    sentence = udpipe.Sentence()
    tokenizer.nextSentence(sentence)
    return sentence


def surface_tokens(sentence: Any) -> Iterator[tuple[str, list[Any]]]:
    """Pair each token's form with its words."""
    multiword = {token.idFirst: token for token in sentence.multiwordTokens}
    words = list(sentence.words)
    first = 1
    while first < len(words):
        token = multiword.get(first)
        last = token.idLast if token else first
        yield (token or words[first]).form, words[first : last + 1]
        first = last + 1
