"""Changes what the parser reads, and puts the source's own text back into the tree afterwards."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from quinductor_core.parsing.expressions import STAND_IN, expression_edits
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, shared

_INVISIBLE = frozenset("\u00ad\u200b\u2060\ufeff")
_SPACING = re.compile(r"[\s\x00-\x1f\x7f-\x9f]")


class Prepared(NamedTuple):
    """A sentence for the parser. `origins` has each character's span in the source, unless nothing moved."""

    text: str
    origins: Sequence[Span] | None


def _clusters(text: str) -> Iterator[Span]:
    """Group each character with the marks and conjoining letters that compose with it."""
    start = 0
    for at, character in enumerate(text[1:], 1):
        if not (unicodedata.combining(character) or "\u1160" <= character <= "\u11ff"):
            yield start, at
            start = at
    yield start, len(text)


@lru_cache(maxsize=4096)
def _change(cluster: str, steps: frozenset[str], letters: str) -> str:
    if not cluster or cluster in _INVISIBLE:
        return ""
    category = unicodedata.category(cluster[0])
    if _SPACING.match(cluster) or ("remove_punctuation" in steps and category[0] == "P"):
        return " "
    if category == "Cs":
        return "\ufffd"
    if "remove_diacritics" in steps:
        first = unicodedata.normalize("NFC", cluster)[0]
        bare = "".join(c for c in unicodedata.normalize("NFD", cluster) if not unicodedata.combining(c))
        cluster = first if first.lower() in letters else bare
    return unicodedata.normalize("NFC", cluster.lower() if "lowercase" in steps else cluster)


def prepare(sentence: str, steps: Collection[str], letters: str = "") -> Prepared:
    """Apply a pack's steps. Accents are always composed, spacing made single and invisible marks dropped.

    `letters` keep their diacritics, being letters of their own in the language. A mathematical expression is shown
    as one plain number.
    """
    edits = {start: (end, new) for start, end, new in expression_edits(sentence)}
    tidy = not edits and sentence.isprintable() and sentence == " ".join(sentence.split())
    if tidy and unicodedata.is_normalized("NFC", sentence) and set(steps) <= {"lowercase"}:
        text = sentence.lower() if steps else sentence
        if len(text) == len(sentence):
            return Prepared(text, None)
    characters: list[str] = []
    origins: list[Span] = []
    done, wanted = 0, frozenset(steps)
    for start, stop in _clusters(sentence):
        if start < done:
            continue
        end, new = edits.get(start) or (stop, _change(sentence[start:stop], wanted, letters))
        done = end
        if start in edits and not new and origins:
            origins[-1] = origins[-1][0], end
        for character in new:
            if character != " " or (characters and characters[-1] != " "):
                characters.append(character)
                origins.append((start, end))
    return Prepared("".join(characters).rstrip(" "), origins)


def restore(tree: Tree, prepared: Prepared, sentence: str, offset: int) -> Tree:
    """Map the tree of a prepared sentence onto the sentence itself, which begins at `offset` in the source."""
    words = []
    for word in tree.words:
        start, end = word.start, word.end
        spelt = prepared.text[start:end] == word.form
        if prepared.origins is not None:
            last = len(prepared.origins) - 1
            start, end = prepared.origins[min(start, last)][0], prepared.origins[min(max(start, end - 1), last)][1]
        form = shared(sentence[start:end] if spelt else word.form)
        annotation = form if word.form == STAND_IN else shared(word.lemma), word.upos, word.head, word.deprel
        words.append(Word(word.id, form, *annotation, offset + start, offset + end, word.feats, word.xpos))
    return Tree(sentence, tuple(words), tree.multiword, offset, tree.vectors)
