"""The changes that a grammar makes to a tree before it labels the words."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_

from quinductor_core.analysis.grammar_file import Insertion, Rewrite, Split
from quinductor_core.analysis.insertion import at_the_start, before_the_verb, inserted
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.index import GuardIndex
from quinductor_core.trees.tree import Tree, Word, altered, with_numbers

_OVER = "over its head"
_AGREEMENT = ("Gender=", "Number=", "Person=")

Inflect = Callable[[Tree, Word, str], str]


@lru_cache(maxsize=20_000)
def _stem_length(form: str, ending: re.Pattern[str]) -> int:
    """Give where a form's longest ending starts, or 0 if it has none. Its accents may be decomposed."""
    return next((at for at in range(1, len(form)) if ending.fullmatch(unicodedata.normalize("NFC", form[at:]))), 0)


def _split(tree: Tree, cuts: Mapping[int, tuple[int, str]]) -> Tree:
    """Cut words in two. `cuts` has, by a word's id, the length of its stem and the relation of its ending."""
    number = [0]
    for word in tree.words:
        number.append(number[-1] + 1 + (word.id - 1 in cuts))
    words = []
    for word in tree.words:
        stem = with_numbers(word, number[word.id], number[word.head])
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


@lru_cache(maxsize=4096)
def _merged(feats: str, added: str) -> str:
    features = {name: value for name, _, value in (part.partition("=") for part in f"{feats}|{added}".split("|"))}
    return "|".join(f"{name}={value}" for name, value in sorted(features.items()) if value)


def _changed(word: Word, rewrite: Rewrite) -> Word:
    lemma = rewrite.lemma and rewrite.lemma[0].sub(rewrite.lemma[1], unicodedata.normalize("NFC", word.form))
    relation = rewrite.relation if rewrite.relation and word.head and rewrite.move != _OVER else word.deprel
    feats = _merged(word.feats, rewrite.features)
    return altered(word, lemma=lemma or word.lemma, upos=rewrite.tag or word.upos, deprel=relation, feats=feats)


def _addition(tree: Tree, head: Word, insertion: Insertion) -> tuple[int, Word]:
    verbs = [one for one in (*tree.children(head), head) if one is head or one.deprel.startswith(("aux", "cop"))]
    shown = [one for verb in reversed(verbs) for one in verb.feats.split("|") if one.startswith(_AGREEMENT)]
    feats = _merged("" if insertion.form else "|".join(shown), insertion.features)
    place = (before_the_verb if insertion.at == "verb" else at_the_start)(tree, head)
    return place, Word(0, insertion.form, insertion.form, insertion.tag, head.id, insertion.relation, 0, 0, feats)


def _rewritten(tree: Tree, rewrite: Rewrite, ids: Sequence[int], inflect: Inflect) -> Tree:
    words = list(tree.words)
    for id_ in ids:
        words[id_ - 1] = _changed(words[id_ - 1], rewrite)
        if rewrite.inflection:
            words[id_ - 1] = replace(words[id_ - 1], form=inflect(tree, tree.words[id_ - 1], rewrite.inflection))
        if rewrite.move == _OVER:
            _promote(words, id_, rewrite.relation)
        elif rewrite.move and words[id_ - 1].head:
            words[id_ - 1] = replace(words[id_ - 1], head=tree.root.id)
    tree = Tree(tree.text, tuple(words), tree.multiword, tree.start)
    additions = [_addition(tree, words[id_ - 1], one) for id_ in ids for one in rewrite.insert]
    return inserted(tree, additions)[0] if additions else tree


class Reshaper:
    """A grammar's splits and rewrites. `guard` reads one of their rules."""

    def __init__(
        self, splits: Sequence[Split], rewrites: Sequence[Rewrite], guard: Callable[[str], Guard], inflect: Inflect
    ) -> None:
        self._inflect = inflect
        self._splits = [(one, [guard(rule) for rule in one.when]) for one in splits]
        self._index = GuardIndex(guard(rule) for one in rewrites for rule in one.when)
        firsts = accumulate((len(one.when) for one in rewrites), initial=0)
        # Each rewrite, with its guards as a set of the index's.
        self._rewrites = [(one, (1 << len(one.when)) - 1 << at) for one, at in zip(rewrites, firsts, strict=False)]

    def _cuts(self, tree: Tree) -> dict[int, tuple[int, str]]:
        cuts: dict[int, tuple[int, str]] = {}
        for rule, guards in self._splits:
            for word in tree.words:
                whole = word.id not in cuts and word.end - word.start == len(word.form)
                if (
                    whole
                    and (stem := _stem_length(word.form, rule.ending))
                    and any(g.holds(tree, word) for g in guards)
                ):
                    cuts[word.id] = stem, rule.relation
        return cuts

    def reshaped(self, tree: Tree) -> Tree:
        """Split a tree's words, and then apply one rewrite after another."""
        if cuts := self._cuts(tree):
            tree = _split(tree, cuts)
        index = self._index
        possible = [index.possible(tree, word) for word in tree.words]
        hopeful, anywhere = index.hopeful(tree), reduce(or_, possible)
        for rewrite, own in self._rewrites:
            if not (guards := own & hopeful & anywhere):
                continue
            words = zip(tree.words, possible, strict=True)
            ids = [word.id for word, left in words if left & guards and index.passing(tree, word, left & guards)]
            if not ids:
                continue
            tree = _rewritten(tree, rewrite, ids, self._inflect)
            if rewrite.move or rewrite.insert:
                possible = [index.possible(tree, word) for word in tree.words]
            else:
                heads = {tree.words[id_ - 1].head for id_ in ids if rewrite.relation} - {0}
                for id_ in heads.union(ids):
                    possible[id_ - 1] = index.possible(tree, tree.words[id_ - 1])
            if rewrite.lemma or rewrite.inflection or rewrite.insert:
                hopeful = index.hopeful(tree)
            anywhere = reduce(or_, possible)
        return tree
