"""The `bengali` segmenter: sentences end at a danda, and an ending belongs to its word even after a space."""

import re
from itertools import pairwise

from quinductor_adapters import SimpleSegmenter
from quinductor_core import Token

_DANDA = "।"
# Typists put a currency numerator, or a bar after a Bengali letter, for the danda.
_FOR_A_DANDA = re.compile(r"৷|(?<=[\u0980-\u09e3])\|")
_LONE_STOP = re.compile(r"(?<!\.)\.(?!\.)")
_UNSPACED = re.compile(r"।(?=[\u0980-\u09ef])")
_LETTER = r"[\w\u0980-\u09ff]"
_ENDING = r"রা|দের|গু(?:লি|লো)(?:র|কে|তে)?|টি(?:র|কে|তে)?|টা(?:র|কে)?|ই"
# These are words of their own, unless a hyphen or an apostrophe comes first.
_MARKED_ENDING = r"এর|কে|তে|এ|র"
_LOOSE_ENDING = re.compile(rf"(?<={_LETTER})(?: (?:{_ENDING})| ?[-’'](?:{_ENDING}|{_MARKED_ENDING}))(?!{_LETTER}|[-.])")


class BengaliSegmenter(SimpleSegmenter):
    """In a paragraph that has a danda, a full stop only marks an abbreviation."""

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Split at each danda, also where the space after it is missing."""
        plain = _FOR_A_DANDA.sub(_DANDA, paragraph)
        if _DANDA in plain:
            plain = _LONE_STOP.sub("_", plain)
        spans: list[tuple[int, int]] = []
        for start, end in super().sentences(plain):
            spans += pairwise([start, *(found.end() for found in _UNSPACED.finditer(plain, start, end)), end])
        return spans

    def tokens(self, sentence: str) -> list[Token]:
        """Give the words, each with its endings."""
        inside = {at for found in _LOOSE_ENDING.finditer(sentence) for at in range(*found.span())}
        spans: list[tuple[int, int]] = []
        for token in super().tokens(sentence):
            spans.append((spans.pop()[0] if spans and token.start in inside else token.start, token.end))
        return [Token(start, end, (sentence[start:end],)) for start, end in spans]
