"""The `thai` segmenter."""

from quinductor_core import Segmenter, Token
from quinductor_th.lexicon import lexicon
from quinductor_th.sentence_ends import sentence_spans
from quinductor_th.word_ends import term_spans


class ThaiSegmenter(Segmenter):
    """Finds words with a dictionary, and sentences by what stands on either side of each space."""

    def __init__(self) -> None:
        self._lexicon = lexicon()

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Split at the spaces between two statements."""
        return sentence_spans(paragraph, self._lexicon)

    def tokens(self, sentence: str) -> list[Token]:
        """Give the dictionary's words. A compound is one, so that a gap never hides half of it."""
        return [Token(start, end, (sentence[start:end],)) for start, end in term_spans(sentence, self._lexicon)]
