"""The clauses of a guard, called conditions here to keep them apart from a sentence's clauses."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from quinductor_core.templates.scanner import Chain, Step, print_chain, print_word
from quinductor_core.trees.relations import canonical_relation
from quinductor_core.trees.tree import Tree, Word, feature_set

BARE_VALUE = re.compile(r'(?:(?!->)[^\s,|"])+')

NEGATION_OF = {
    "is_not": "is",
    "has_not": "has",
    "not_exists": "exists",
    "not_ends_with": "ends_with",
    "not_matches": "matches",
}
_ON_TEXT = ("is", "is_not", "ends_with", "not_ends_with", "matches", "not_matches")
UP = "head"
OPERATORS = {
    "pos": ("is", "is_not"),
    "rel": ("is", "is_not"),
    "morph": ("has", "has_not"),
    "xpos": _ON_TEXT,
    "lemma": _ON_TEXT,
    "form": _ON_TEXT,
}

READ: dict[str, Callable[[Word], str]] = {
    "pos": attrgetter("upos"),
    "rel": lambda word: canonical_relation(word.deprel),
    "xpos": attrgetter("xpos"),
    "lemma": lambda word: word.lemma.lower(),
    "form": lambda word: unicodedata.normalize("NFC", word.form.lower()),
}
_compiled: Callable[[str], re.Pattern[str]] = lru_cache(maxsize=1024)(re.compile)


def reach(tree: Tree, anchor: Word, chain: Chain, nodes: Mapping[int, Word]) -> Sequence[Word]:
    """Give the words at a chain's end. A step whose number is in `nodes` leads to that word only."""
    words: Sequence[Word] = (anchor,)
    for relation, number in chain:
        if len(words) > 1:
            words = [found for word in words for found in reach(tree, word, (Step(relation),), {})]
        elif relation != UP:
            words = tree.children(words[0], relation)
        else:
            words = tree.words[words[0].head - 1 : words[0].head] if words[0].head else ()
        if number is not None and number in nodes:
            words = [word for word in words if word is nodes[number]]
        if not words:
            break
    return words


@dataclass(frozen=True, slots=True)
class Condition:
    """One test on the words at the end of a chain. It holds if any of them passes; its negation, if none does.

    One that `is_bound` speaks of a template's numbered node, and so can be settled only on a candidate.
    """

    chain: Chain
    operator: str
    attribute: str = ""
    values: tuple[str, ...] = ()
    count: int = 1
    wanted: frozenset[str] = field(init=False, repr=False, compare=False)
    endings: tuple[str, ...] = field(init=False, repr=False, compare=False)
    is_negated: bool = field(init=False, repr=False, compare=False)
    is_bound: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        wanted = frozenset(self.values)
        if self.attribute == "morph":
            wanted = feature_set("|".join(self.values))
        elif self.attribute in ("lemma", "form", "rel"):
            wanted = frozenset(map(canonical_relation if self.attribute == "rel" else str.lower, wanted))
        object.__setattr__(self, "wanted", wanted)
        object.__setattr__(self, "endings", tuple(wanted) if self.operator.endswith("ends_with") else ())
        object.__setattr__(self, "is_negated", self.operator in NEGATION_OF)
        object.__setattr__(self, "is_bound", any(step.number is not None for step in self.chain))

    def __str__(self) -> str:
        subject = print_chain("n", self.chain)
        if not self.attribute:
            return f"{subject}{f'/{self.count}' if self.count > 1 else ''} {self.operator}"
        values = self.values if self.attribute == "morph" else [print_word(value, BARE_VALUE) for value in self.values]
        return f"{subject}.{self.attribute} {self.operator} {'|'.join(values)}"

    def holds(self, tree: Tree, anchor: Word, nodes: Mapping[int, Word]) -> bool:
        """Test it with `n` at `anchor`."""
        words = reach(tree, anchor, self.chain, nodes) if self.chain else (anchor,)
        if not self.attribute:
            return (len(words) >= self.count) != self.is_negated
        read = READ[self.attribute] if self.operator in ("is", "is_not") else None
        for word in words:
            if read(word) in self.wanted if read else self._passes(word):
                return not self.is_negated
        return self.is_negated

    def _passes(self, word: Word) -> bool:
        if self.attribute == "morph":
            return self.wanted <= feature_set(word.feats)
        if self.endings:
            return READ[self.attribute](word).endswith(self.endings)
        text = getattr(word, self.attribute)
        for pattern in self.values:  # noqa: SIM110 - a generator takes longer than the match
            if _compiled(pattern).fullmatch(text):
                return True
        return False
