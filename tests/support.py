"""Helpers that several test files share."""

from pathlib import Path
from typing import NamedTuple

from quinductor_core import Tree

ROOT = Path(__file__).parent.parent
# These languages have no training questions, and so neither a paper model nor a stock of options.
WITHOUT_DATA = {"bn"}
# Wrong years depend on the present one.
DAY_OF_2026 = "1790000000"


class Result(NamedTuple):
    status: int
    out: str
    err: str


def conllu(compact):
    """Expand words written `form/UPOS/head/relation[/lemma[/features]]`. A leading + means no space before."""
    words = [word.split("/") for word in compact.split()]
    lines = []
    for number, (form, upos, head, relation, *rest) in enumerate(words, 1):
        form = form.removeprefix("+")
        lemma, feats = [*rest, "", ""][:2]
        lemma = lemma or (form if upos == "PROPN" else form.lower())
        misc = "SpaceAfter=No" if number < len(words) and words[number][0].startswith("+") else "_"
        lines.append("\t".join([str(number), form, lemma, upos, "_", feats or "_", head, relation, "_", misc]))
    return "\n".join(lines) + "\n\n"


def tree(compact):
    return Tree.from_conllu(conllu(compact))[0]


def text_of(pieces):
    return " ".join(piece.text for piece in pieces)
