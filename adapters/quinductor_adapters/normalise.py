"""Makes every parser's output the same Universal Dependencies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.spans import Span, token_spans, word_spans
from quinductor_core.trees.tree import Tree, Word


class RawWord(NamedTuple):
    """A word as a library gives it. None and "_" both mean absent."""

    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int | None
    deprel: str | None


class RawToken(NamedTuple):
    """A surface token. Without a span, it is looked for in the sentence."""

    form: str
    words: Sequence[RawWord]
    span: Span | None = None


def _present(value: str | None) -> str:
    return "" if value in (None, "_") else str(value)


@lru_cache(maxsize=8192)
def _sorted_features(feats: str) -> str:
    return "|".join(sorted(_present(feats).split("|"), key=str.lower))


def _single_rooted(heads: list[int], relations: list[str]) -> list[int]:
    """Choose one root, and hang other roots, stray heads and one word of each cycle under it."""
    count = len(heads)
    heads = [head if 0 <= head <= count and head != word else 0 for word, head in enumerate(heads, 1)]
    root = min(range(1, count + 1), key=lambda word: (heads[word - 1] != 0, relations[word - 1] != "root"))
    heads = [head or root for head in heads]
    heads[root - 1] = 0
    reached = {0}
    for word in range(1, count + 1):
        path = set()
        while word not in reached:
            if word in path:
                heads[word - 1] = root
                break
            path.add(word)
            word = heads[word - 1]
        reached |= path
    return heads


def repaired_tree(
    text: str, words: Sequence[Word], multiword: tuple[tuple[int, int], ...], start: int = 0, vectors: bytes = b""
) -> Tree:
    """Build a tree with one root, no cycle, sorted features and current relation names."""
    relations = [canonical_relation(word.deprel.lower()) for word in words]
    heads = _single_rooted([word.head for word in words], relations)
    repaired = []
    for word, head, relation in zip(words, heads, relations, strict=True):
        if head == 0:
            relation = "root"
        elif relation == "root":
            relation = "parataxis"
        relation, feats, upos = _present(relation) or "dep", _sorted_features(word.feats), _present(word.upos) or "X"
        sound = (head, relation, feats, upos) == (word.head, word.deprel, word.feats, word.upos)
        repaired.append(word if sound else replace(word, head=head, deprel=relation, feats=feats, upos=upos))
    return Tree(text, tuple(repaired), multiword, start, vectors)


def build_tree(sentence: str, tokens: Sequence[RawToken], vectors: bytes = b"") -> Tree:
    """Turn a library's tokens for one sentence into a tree. With no tokens, the sentence is one unknown word."""
    tokens = tokens or [RawToken(sentence, [RawWord(sentence, None, None, None, None, 0, None)])]
    spans = [token.span for token in tokens if token.span]
    if len(spans) < len(tokens):
        spans = token_spans(sentence, [token.form for token in tokens])
    words: list[Word] = []
    multiword = []
    for token, span in zip(tokens, spans, strict=True):
        several = len(token.words) > 1
        if several:
            multiword.append((len(words) + 1, len(words) + len(token.words)))
        inner = word_spans(sentence, span, [word.form for word in token.words])
        for raw, (start, end) in zip(token.words, inner, strict=True):
            # Libraries rewrite some tokens (<UNK>, spacing), so the sentence has the last word on spelling.
            form = raw.form if several and (start, end) == span else sentence[start:end] or raw.form
            lemma = _present(raw.lemma) if several or raw.lemma != raw.form else form
            annotation = _present(raw.upos), raw.head or 0, _present(raw.deprel), start, end
            words.append(
                Word(len(words) + 1, form, lemma or form, *annotation, _present(raw.feats), _present(raw.xpos))
            )
    return repaired_tree(sentence, words, tuple(multiword), vectors=vectors)
