"""The changes that a grammar makes to a tree before it labels the words."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from quinductor_core.clauses.grammar_file import Rewrite
from quinductor_core.trees.tree import Tree, Word

_OVER = "over its head"


def stem_length(form: str, ending: re.Pattern[str]) -> int:
    """Give where a form's longest ending starts, or 0 if it has none. Its accents may be decomposed."""
    return next((at for at in range(1, len(form)) if ending.fullmatch(unicodedata.normalize("NFC", form[at:]))), 0)


def split(tree: Tree, cuts: Mapping[int, tuple[int, str]]) -> Tree:
    """Cut words in two. `cuts` has, by a word's id, the length of its stem and the relation of its ending."""
    number = [0]
    for word in tree.words:
        number.append(number[-1] + 1 + (word.id - 1 in cuts))
    words = []
    for word in tree.words:
        stem = replace(word, id=number[word.id], head=number[word.head])
        if word.id not in cuts:
            words.append(stem)
            continue
        length, relation = cuts[word.id]
        form, ending, middle = word.form[:length], word.form[length:], word.start + length
        words.append(replace(stem, form=form, lemma=unicodedata.normalize("NFC", form), end=middle))
        lemma = unicodedata.normalize("NFC", ending)
        words.append(Word(stem.id + 1, ending, lemma, "PART", stem.id, relation, middle, word.end))
    multiword = tuple((number[first], number[last] + (last in cuts)) for first, last in tree.multiword)
    return Tree(tree.text, tuple(words), multiword, tree.start)


def _promote(words: list[Word], id_: int, relation: str) -> None:
    """Let a word take its head's place. The head keeps its particle, auxiliaries and, unless a name, left side."""
    word = words[id_ - 1]
    if not 0 < word.head < id_:
        return
    old = words[word.head - 1]
    for place, other in enumerate(words):
        own = (other.id == old.id + 1 and other.upos in ("PART", "PUNCT")) or (other.deprel == "aux" and other.id < id_)
        if other.head == old.id and not own and (other.id > old.id or word.deprel.startswith("flat")):
            words[place] = replace(other, head=id_)
    words[old.id - 1] = replace(old, head=id_, deprel=relation or word.deprel)
    words[id_ - 1] = replace(word, head=old.head, deprel=old.deprel)


def _changed(word: Word, rewrite: Rewrite) -> Word:
    parts = f"{word.feats}|{rewrite.features}".split("|")
    features = {name: value for name, _, value in (part.partition("=") for part in parts)}
    lemma = rewrite.lemma and rewrite.lemma[0].sub(rewrite.lemma[1], unicodedata.normalize("NFC", word.form))
    return replace(
        word,
        lemma=lemma or word.lemma,
        upos=rewrite.tag or word.upos,
        deprel=rewrite.relation if rewrite.relation and word.head and rewrite.move != _OVER else word.deprel,
        feats="|".join(f"{name}={value}" for name, value in sorted(features.items()) if value),
    )


def rewritten(tree: Tree, rewrite: Rewrite, ids: Sequence[int]) -> Tree:
    """Apply a rewrite to some words, given in their order."""
    words = list(tree.words)
    for id_ in ids:
        words[id_ - 1] = _changed(words[id_ - 1], rewrite)
        if rewrite.move == _OVER:
            _promote(words, id_, rewrite.relation)
        elif rewrite.move and words[id_ - 1].head:
            words[id_ - 1] = replace(words[id_ - 1], head=tree.root.id)
    return replace(tree, words=tuple(words))
