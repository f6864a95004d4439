"""The `turkish` segmenter: a noun's copula is a word of its own, as in the treebank BOUN."""

import re

from quinductor_adapters import SimpleSegmenter
from quinductor_core import Token

# An ending's vowel follows the last vowel before it, and its "d" is a "t" after a voiceless consonant.
_HARMONY = {vowel: high for vowels, high in (("aıâ", "ı"), ("eiî", "i"), ("ouû", "u"), ("öü", "ü")) for vowel in vowels}
_VOICELESS = frozenset("çfhkpsşt")
_COPULA = re.compile(
    r"['’](?:[dt][ıiuü]r|y(?:d[ıiuü]|m[ıiuü]ş)|[dt][ıiuü])$"
    r"|(?<=.{3})(?:[dt][ıiuü]r|(?<=[aeıioöuü])y(?:d[ıiuü]|m[ıiuü]ş))$"
)
# The treebank splits only some verbs, and the parser finds the root more often where they are whole.
_VERB = re.compile(r"..(?:m[ıiuü]ş|[ae]c[ae]k|m[ae]kt[ae]|m[ae]l[ıi])(?:l[ae]r)?$")
# Words that only end alike, and "for years".
_WHOLE = re.compile(
    r"bahadır|prosedür|iğdır|eğirdir|muktedir|mağdur|(?:yüz)?yıllardır|(?:ay|hafta|zaman)lardır|(?:gün|saat)lerdir"
)


def _fits(stem: str, ending: str) -> bool:
    """Tell whether an ending sounds as it must after a stem. Loans such as "saat" take a front vowel."""
    vowel = next((_HARMONY[letter] for letter in reversed(stem) if letter in _HARMONY), "")
    own = next(letter for letter in ending if letter in _HARMONY)
    if ending[0] != "y" and (ending[0] == "t") != (stem[-1] in _VOICELESS):
        return False
    return own == vowel or (stem[-1] in "lt" and vowel + own in ("ıi", "uü"))


def _words(form: str) -> tuple[str, ...]:
    found = _COPULA.search(form)
    if found is None or not found.start() or _WHOLE.fullmatch(form.lower()):
        return (form,)
    stem, ending = form[: found.start()], found[0]
    splits = not ending[0].isalpha() or (_fits(stem.lower(), ending) and not _VERB.search(stem))
    return (stem, ending) if splits else (form,)


class TurkishSegmenter(SimpleSegmenter):
    """Splits "-dır", "-ydı" and "-ymış" off by their spelling, and keeps a percent sign with its number."""

    def tokens(self, sentence: str) -> list[Token]:
        """Give the tokens, of which one with a copula has two words."""
        spans: list[tuple[int, int]] = []
        for token in super().tokens(sentence):
            before = sentence[slice(*spans[-1])] if spans and spans[-1][1] == token.start else ""
            joined = before == "%" and sentence[token.start].isdigit()
            spans.append((spans.pop()[0] if joined else token.start, token.end))
        return [Token(start, end, _words(sentence[start:end])) for start, end in spans]
