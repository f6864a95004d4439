"""Finds a sentence among parsed ones, whatever spacing and a model's preprocessing did to it."""

from collections.abc import Iterator, Sequence

from quinductor_adapters.normalise import RawToken, RawWord, build_tree
from quinductor_core.parsing.preprocessing import prepare
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, ancestors, source_text

Steps = tuple[str, ...]

# What may have been done to a stored sentence, mildest first, so that the closest match wins.
_CHANGES: tuple[Steps, ...] = (
    (),
    ("lowercase",),
    ("lowercase", "remove_diacritics"),
    ("lowercase", "remove_punctuation"),
    ("lowercase", "remove_diacritics", "remove_punctuation"),
)


def _key(text: str, steps: Steps) -> str:
    # How a capital sigma is lowered depends on what follows it.
    return prepare(text, steps).text.replace(" ", "").replace("ς", "σ")


def _key_spans(text: str, steps: Steps) -> list[Span]:
    """Give where each character of the key stands in the text."""
    prepared, origins = prepare(text, steps)
    return [origins[at] if origins else (at, at + 1) for at, character in enumerate(prepared) if character != " "]


def _tokens(tree: Tree) -> Iterator[Sequence[Word]]:
    lasts = dict(tree.multiword)
    first = 1
    while first <= len(tree.words):
        last = lasts.get(first, first)
        yield tree.words[first - 1 : last]
        first = last + 1


def _fitted(tree: Tree, steps: Steps, sentence: str, places: Sequence[Span]) -> Tree:
    """Lay a stored tree over the sentence, without the tokens that the steps removed."""
    kept: list[tuple[Sequence[Word], Span]] = []
    for words in _tokens(tree):
        length = len(_key(source_text(tree, words[0].start, words[-1].end), steps))
        own, places = places[:length], places[length:]
        if own:
            kept.append((words, (own[0][0], own[-1][1])))
    ids = {word.id: new for new, word in enumerate((word for words, _ in kept for word in words), 1)}

    def raw(word: Word) -> RawWord:
        head = next((ids[above.id] for above in ancestors(tree, word) if above.id in ids), 0)
        return RawWord(word.form, word.lemma, word.upos, word.xpos, word.feats, head, word.deprel)

    return build_tree(sentence, [RawToken(sentence[slice(*span)], [*map(raw, words)], span) for words, span in kept])


class Lookup:
    """Parsed sentences by their text. Of two with the same text, the first counts."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._trees = trees
        self._tables: dict[Steps, dict[str, Tree]] = {}

    def find(self, sentence: str) -> Tree | None:
        """Give the sentence's tree, with spans in the sentence as it is spelt here."""
        for steps in _CHANGES:
            if steps not in self._tables:
                self._tables[steps] = {_key(tree.text, steps): tree for tree in reversed(self._trees)}
            case = steps[:1]
            if tree := self._tables[steps].get(_key(sentence, case)):
                return _fitted(tree, steps, sentence, _key_spans(sentence, case))
        return None
