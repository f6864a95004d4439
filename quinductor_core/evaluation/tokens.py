"""The tokens that scores are computed on."""

import unicodedata

from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.preprocessing import prepare
from quinductor_core.parsing.text_parser import TextParser

_MARKS = "remove_diacritics"


def tokenisation(pack: LanguagePack) -> str:
    """Name the steps of `scoring_text`, for a score's signature."""
    return f"{pack.manifest.segmenter.name}+lower+nopunct" + "+nomarks" * (_MARKS in pack.manifest.preprocessing)


def scoring_text(text: str, text_parser: TextParser) -> str:
    """Lower-case a text, split it into words, and delete all punctuation, so that `'s` becomes `s`.

    Marks that the pack hides from the parser go too: a word is the same with and without its stress mark.
    """
    manifest = text_parser.pack.manifest
    prepared = prepare(text, {"lowercase"} | {_MARKS}.intersection(manifest.preprocessing), manifest.letters).text
    tokens = text_parser.segmenter.tokens(prepared) if prepared else []
    spaced = " ".join(word for token in tokens for word in token.words)
    return " ".join("".join(one for one in spaced if unicodedata.category(one)[0] != "P").split())
