"""Puts words that a text only implies into a tree. Such a word has an empty span."""

from collections.abc import Sequence
from dataclasses import replace

from quinductor_core.trees.tree import Tree, Word, with_numbers

_BESIDE_THE_VERB = ("aux", "cop", "expl", "compound", "obj", "iobj", "obl", "advmod")


def is_implied(word: Word) -> bool:
    """Tell whether a word was inserted."""
    return word.start == word.end


def before_the_verb(tree: Tree, head: Word) -> int:
    """Give the id of the first of a clause's verbs, or of the clitics and particles before that."""
    helpers = (one for one in tree.children(head) if one.deprel.startswith(("aux", "cop")))
    first = min(one.id for one in (head, *helpers))
    while first > 1:
        word = tree.words[first - 2]
        small = word.upos in ("PRON", "PART") or "Polarity=Neg" in word.features
        if not (small and word.head == head.id and word.deprel.startswith(_BESIDE_THE_VERB)):
            break
        first -= 1
    return first


def at_the_start(tree: Tree, head: Word) -> int:
    """Give the id of a clause's first word, not counting the conjunctions, marks and clauses that open it."""
    opening = ("cc", "punct", "mark", "advcl", "conj", "parataxis", "discourse")
    parts = (one for one in tree.children(head) if one.id < head.id and not one.deprel.startswith(opening))
    return min((tree.subtree(one)[0].id for one in parts), default=head.id)


def inserted(tree: Tree, additions: Sequence[tuple[int, Word]]) -> tuple[Tree, list[int]]:
    """Put each new word before the word with an id. Also give the old words' new ids, by their old ones."""
    before: dict[int, list[Word]] = {}
    for id_, word in additions:
        whole = next((first for first, last in tree.multiword if first <= id_ <= last), id_)
        before.setdefault(whole, []).append(word)
    number = [0]
    for word in tree.words:
        number.append(number[-1] + 1 + len(before.get(word.id, ())))
    words: list[Word] = []
    for word in tree.words:
        for new in before.get(word.id, ()):
            words.append(replace(new, id=len(words) + 1, head=number[new.head], start=word.start, end=word.start))
        words.append(with_numbers(word, number[word.id], number[word.head]))
    multiword = tuple((number[first], number[last]) for first, last in tree.multiword)
    return Tree(tree.text, tuple(words), multiword, tree.start), number
