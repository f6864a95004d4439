"""Fits the built-in parser to a pack that is being built, and judges how well it reads that language."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np

from quinductor_adapters.builtin import base_model
from quinductor_adapters.builtin.network import PACK_PIECES, WEIGHTS, Tagger, Weights, load_weights
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.atomic_write import atomic_write

# From a page of text, so many pieces cover 99% of what other texts in its language need.
PIECES = 8000
JUDGED_SENTENCES, FEWEST_WORDS = 200, 6
# The mean chance that the parser gives its own heads. docs/new-language.md has what it is in some languages.
NEAR = 0.85


def bring_pieces(pack: LanguagePack, sentences: Sequence[str], say: Callable[[str], None]) -> None:
    """Write a pack's pieces file. It is cut for the shipped weights, which the annotators read with any parser."""
    base_model.require_libraries()
    name, shipped = base_model.BASE_ENCODER, load_weights(WEIGHTS.resolve())
    if not base_model.is_at_hand(name):
        say(f"Downloading {name} from huggingface.co, once: {base_model.BASE_MEGABYTES} MB, for the pack's vocabulary.")
    assert shipped.embeddings is not None
    extra = base_model.cut_pieces(sentences, WEIGHTS, shipped.embeddings, name, PIECES)
    with atomic_write(pack.folder / PACK_PIECES) as partial:
        extra.write(partial)
    say(f"Cut {len(extra.texts)} vocabulary pieces into {pack.folder / PACK_PIECES}.")


def verdict(pack: LanguagePack, weights: Weights, tagger: Tagger, sentences: Iterable[Sequence[str]]) -> str:
    """Say whether a language is one that the weights know, a relative of one, or a distant one."""
    if weights.labels.language_id(pack.code):
        return f"The parser was trained on {pack.name}, or on its relatives."
    long = islice((words for words in sentences if len(words) >= FEWEST_WORDS), JUDGED_SENTENCES)
    if not (chances := [tagger.read(words).sureness for words in long]):
        return f"The text has no sentence of {FEWEST_WORDS} words, so how well the parser reads it is not known."
    sureness = float(np.concatenate(chances).mean())
    if sureness >= NEAR:
        return f"The parser is {sureness:.0%} sure of {pack.name}, as of a relative of its languages. That is enough."
    return (
        f"The parser is only {sureness:.0%} sure of {pack.name}, which is distant from its languages. The pack will "
        f"work, with many faults. To mend that, run: quinductor-train tune {pack.folder.parent} TREEBANK.conllu"
    )
