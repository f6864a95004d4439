"""The immutable tree of one sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter

from quinductor_core.trees.relations import canonical_relation


@lru_cache(maxsize=8192)
def feature_set(feats: str) -> frozenset[str]:
    """Split `Case=Nom|PronType=Int,Rel` into one `Feature=Value` for each value."""
    pairs = (feature.partition("=") for feature in feats.split("|") if feature)
    return frozenset(f"{name}={value}" for name, _, values in pairs for value in values.split(","))


@dataclass(frozen=True, slots=True)
class Word:
    """A syntactic word. Its fields are CoNLL-U's, with "" for an absent `xpos` or `feats`.

    `start` and `end` count code points in the source text. Words that do not spell out their multiword
    token (de + le for "du") all have that token's span.
    """

    id: int
    form: str
    lemma: str
    upos: str
    head: int
    deprel: str
    start: int
    end: int
    feats: str = ""
    xpos: str = ""

    def __eq__(self, other: object) -> bool:
        # `word in words` is common, and the id settles nearly every comparison.
        if not isinstance(other, Word):
            return NotImplemented
        return self.id == other.id and word_fields(self) == word_fields(other)

    @property
    def features(self) -> frozenset[str]:
        """Its features, as `Feature=Value` strings."""
        return feature_set(self.feats)


_ID = attrgetter("id")
word_fields = attrgetter(*(one.name for one in fields(Word)))
"""Gives a word's values, in the order that `Word` takes them."""


@dataclass(frozen=True, slots=True)
class Tree:
    """A sentence with one root and no cycle; anything else raises ValueError.

    `text` is the stretch of the source that begins at `start`. `multiword` holds the first and last word
    id of each multiword token. `vectors` is private to the built-in parser and its annotators.
    """

    text: str
    words: tuple[Word, ...]
    multiword: tuple[tuple[int, int], ...] = ()
    start: int = 0
    vectors: bytes = field(default=b"", repr=False, compare=False)
    _children: tuple[tuple[Word, ...], ...] = field(init=False, repr=False, compare=False)
    _by_relation: dict[tuple[int, str], tuple[Word, ...]] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        children: list[list[Word]] = [[] for _ in range(len(self.words) + 1)]
        by_relation: dict[tuple[int, str], tuple[Word, ...]] = {}
        for place, word in enumerate(self.words, 1):
            if word.id != place:
                raise ValueError(f"word {place} has the id {word.id}")
            if not 0 <= word.head <= len(self.words):
                raise ValueError(f"word {place} has the head {word.head}, which is not in the sentence")
            children[word.head].append(word)
            key = word.head, canonical_relation(word.deprel)
            by_relation[key] = (*by_relation.get(key, ()), word)
        object.__setattr__(self, "_children", tuple(map(tuple, children)))
        object.__setattr__(self, "_by_relation", by_relation)
        if len(children[0]) != 1:
            raise ValueError(f"a tree needs one root, and this has {len(children[0])}")
        if len(self.subtree(self.root)) != len(self.words):
            raise ValueError("the heads form a cycle")

    @property
    def root(self) -> Word:
        """The word that has no head."""
        return self._children[0][0]

    def parent(self, word: Word) -> Word | None:
        """Give a word's head, or None for the root."""
        return self.words[word.head - 1] if word.head else None

    def children(self, word: Word, relation: str | None = None) -> tuple[Word, ...]:
        """Give a word's dependents in sentence order: all, or those with one relation."""
        if relation is None:
            return self._children[word.id]
        return self._by_relation.get((word.id, canonical_relation(relation)), ())

    def subtree(self, word: Word) -> list[Word]:
        """Give a word and everything below it, in sentence order."""
        found = [word]
        for member in found:
            found.extend(self._children[member.id])
        return sorted(found, key=_ID)

    def to_conllu(self) -> str:
        """Print the tree as a CoNLL-U block, with each token's span as `TokenRange`."""
        from quinductor_core.trees.conllu_format import write_tree

        return write_tree(self)

    @staticmethod
    def from_conllu(text: str) -> list["Tree"]:
        """Read every sentence of a CoNLL-U text."""
        from quinductor_core.trees.conllu_format import read_trees

        return read_trees(text)


def source_text(tree: Tree, start: int, end: int) -> str:
    """Cut a span, given in source offsets, out of a tree's text."""
    return tree.text[start - tree.start : end - tree.start]


def ancestors(tree: Tree, word: Word) -> Iterator[Word]:
    """Walk from a word's head up to the root."""
    while word.head:
        word = tree.words[word.head - 1]
        yield word


def top_word(tree: Tree, words: Iterable[Word]) -> Word:
    """Give the first of some words that is nearest the root."""

    def depth(word: Word) -> int:
        steps = 0
        while word.head:
            word, steps = tree.words[word.head - 1], steps + 1
        return steps

    return min(words, key=depth)


def moved(tree: Tree, start: int) -> Tree:
    """Give the same tree as if its text began at another offset."""
    by = start - tree.start
    words = tuple(replace(word, start=word.start + by, end=word.end + by) for word in tree.words)
    return Tree(tree.text, words, tree.multiword, start)
