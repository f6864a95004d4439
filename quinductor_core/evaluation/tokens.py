"""The tokens that scores are computed on."""

import unicodedata

from quinductor_core.parsing.interfaces import Segmenter
from quinductor_core.parsing.preprocessing import prepare

STEPS = "lower+nopunct"


def scoring_text(text: str, segmenter: Segmenter) -> str:
    """Lower-case a text, split it into words, and delete all punctuation, so that `'s` becomes `s`."""
    prepared = prepare(text, ("lowercase",)).text
    spaced = " ".join(word for token in segmenter.tokens(prepared) for word in token.words) if prepared else ""
    return " ".join("".join(one for one in spaced if unicodedata.category(one)[0] != "P").split())
