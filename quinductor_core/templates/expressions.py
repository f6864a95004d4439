"""The parts of a template."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from quinductor_core.templates.scanner import Chain, print_chain, print_word

BARE_CONSTANT = re.compile(r'(?!=>)[^\s\[\]<>{}"?#(](?:(?!=>)[^\s\[\]<>{}"?])*(?<!:)')


@dataclass(frozen=True, slots=True)
class Constant:
    """A word that the template itself supplies."""

    text: str

    def __str__(self) -> str:
        return print_word(self.text, BARE_CONSTANT)


@dataclass(frozen=True, slots=True)
class Node:
    """`[r.obj#1]` or `[r.obj#1.lemma]`: one word of the tree. `[r~singular]` has it inflected by the grammar."""

    chain: Chain
    lemma: bool = False
    inflection: str = ""

    def __str__(self) -> str:
        changes = ".lemma" * self.lemma + (self.inflection and f"~{self.inflection}")
        return f"[{print_chain('r', self.chain)}{changes}]"


class Negative(NamedTuple):
    """What a subtree loses: the subtree at the end of a chain, or with a star that word alone."""

    chain: Chain
    star: bool = False

    def __str__(self) -> str:
        return ".".join(map(str, self.chain)) + "*" * self.star


@dataclass(frozen=True, slots=True)
class Subtree:
    """`<r.obl#1 - case#2>`: a word and everything below it, less the negatives."""

    chain: Chain
    negatives: tuple[Negative, ...] = ()

    def __str__(self) -> str:
        return f"<{' - '.join([print_chain('r', self.chain), *map(str, self.negatives)])}>"

    def path_of(self, negative: Negative) -> Chain:
        """Give a negative's chain from the root. One that ends on this subtree's own number is its head."""
        last = negative.chain[-1]
        if last.number is not None and self.chain[-1:] == (last,):
            return self.chain
        return self.chain + negative.chain


ZONES = ("front", "middle", "back")
BEFORE, AFTER = "before", "after"


@dataclass(frozen=True, slots=True)
class Zone:
    """`{front}`, `{middle}` or `{back}`: the words in one part of the clause that no other expression takes.

    `{before}` and `{after}` have those on either side of the answer. `{after~question}` has its last word inflected.
    """

    name: str
    inflection: str = ""

    def __str__(self) -> str:
        return f"{{{self.name}{self.inflection and f'~{self.inflection}'}}}"


Expression = Constant | Node | Subtree | Zone
