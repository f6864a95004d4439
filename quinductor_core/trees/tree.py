"""The immutable tree of one sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter

from quinductor_core.trees.relations import relation_names


@lru_cache(maxsize=8192)
def feature_set(feats: str) -> frozenset[str]:
    """Split `Case=Nom|PronType=Int,Rel` into one `Feature=Value` for each value."""
    pairs = (feature.partition("=") for feature in feats.split("|") if feature)
    return frozenset(f"{name}={value}" for name, _, values in pairs for value in values.split(","))


@lru_cache(maxsize=16384)
def shared(text: str) -> str:
    """Give one copy of a common word, so that a book does not hold thousands. `sys.intern` may never free one."""
    return text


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", words := tuple(self.words))
        count = len(words)
        children: list[tuple[Word, ...]] = [()] * (count + 1)
        for place, word in enumerate(words, 1):
            if word.id != place:
                raise ValueError(f"word {place} has the id {word.id}")
            if not 0 <= word.head <= count:
                raise ValueError(f"word {place} has the head {word.head}, which is not in the sentence")
            children[word.head] += (word,)
        object.__setattr__(self, "_children", tuple(children))
        if len(children[0]) != 1:
            raise ValueError(f"a tree needs one root, and this has {len(children[0])}")
        if len(self._below(children[0][0])) != count:
            raise ValueError("the heads form a cycle")

    def _below(self, word: Word) -> list[Word]:
        found, children = [word], self._children
        for member in found:
            found += children[member.id]
        return found

    @property
    def root(self) -> Word:
        """The word that has no head."""
        return self._children[0][0]

    def parent(self, word: Word) -> Word | None:
        """Give a word's head, or None for the root."""
        return self.words[word.head - 1] if word.head else None

    def children(self, word: Word, relation: str | None = None) -> tuple[Word, ...]:
        """Give a word's dependents in sentence order: all, or those with one relation."""
        children = self._children[word.id]
        if relation is None or not children:
            return children
        names = relation_names(relation)
        found: tuple[Word, ...] = ()
        for child in children:
            if child.deprel in names:
                found += (child,)
        return found

    def subtree(self, word: Word) -> list[Word]:
        """Give a word and everything below it, in sentence order."""
        return sorted(self._below(word), key=_ID) if self._children[word.id] else [word]

    def to_conllu(self) -> str:
        """Print the tree as a CoNLL-U block, with each token's span as `TokenRange`."""
        from quinductor_core.trees.conllu_format import write_tree

        return write_tree(self)

    @staticmethod
    def from_conllu(text: str) -> list["Tree"]:
        """Read every sentence of a CoNLL-U text."""
        from quinductor_core.trees.conllu_format import read_trees

        return read_trees(text)


def altered(
    word: Word, *, id_: int | None = None, form: str | None = None, lemma: str | None = None, upos: str | None = None,
    head: int | None = None, deprel: str | None = None, start: int | None = None, end: int | None = None,
    feats: str | None = None,
) -> Word:  # fmt: skip
    """Give a word with some other fields. It is quicker than `dataclasses.replace`, for steps that touch every word."""
    return Word(
        word.id if id_ is None else id_,
        word.form if form is None else form,
        word.lemma if lemma is None else lemma,
        word.upos if upos is None else upos,
        word.head if head is None else head,
        word.deprel if deprel is None else deprel,
        word.start if start is None else start,
        word.end if end is None else end,
        word.feats if feats is None else feats,
        word.xpos,
    )


def with_numbers(word: Word, id_: int, head: int) -> Word:
    """Give a word with another id and head."""
    return word if id_ == word.id and head == word.head else altered(word, id_=id_, head=head)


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
