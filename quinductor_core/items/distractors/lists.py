"""A pack's lists of opposites, and of words that make a family, such as the months or the metals."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quinductor_core.items.distractors.phrases import folded
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import ADJECTIVE, NOUN

FAMILY, OPPOSITE = "of the answer's family", "the answer's opposite"
LOOSE = "~"


class Listed(NamedTuple):
    """A word of a list as it is written there and as it is compared, with its gender and tag if the list tells them."""

    text: str
    key: str
    gender: str
    tag: str


@dataclass(eq=False)
class WordGroup:
    """A family or a pair of opposites. Only one that is `basic` may make a false statement."""

    line: str
    how: str
    tag: str
    basic: bool

    @property
    def looseness(self) -> int:
        """How seldom its words fit the same sentence: the number of marks that its line starts with."""
        return len(self.line) - len(self.line.lstrip(LOOSE))

    @cached_property
    def words(self) -> list[Listed]:
        """Its words. One such as `Fem:` only gives the gender of those after it."""
        words, gender = [], ""
        for word in self.line.lstrip(LOOSE).split():
            if word.endswith(":"):
                gender = word[:-1]
            else:
                words.append(Listed(text := word.replace("_", " "), folded(text), gender, self.tag))
        return words

    @cached_property
    def keys(self) -> list[str]:
        """Its words' keys."""
        return [word.key for word in self.words]


def groups_in(rules: OptionRules) -> Iterator[WordGroup]:
    """Give each family and each pair of opposites, the basic ones first."""
    basic = rules.families, rules.qualities, rules.opposites
    more = [text.splitlines() for text in (rules.more_families, rules.more_qualities, rules.more_opposites)]
    for lists in (basic, more):
        for lines, how, tag in zip(lists, (FAMILY, FAMILY, OPPOSITE), (NOUN, ADJECTIVE, ""), strict=True):
            yield from (WordGroup(part, how, tag, lists is basic) for line in lines for part in line.split(","))


def groups_by_word(rules: OptionRules) -> dict[str, list[WordGroup]]:
    """Give the groups that each key is in. Few are ever used, so none is taken apart yet."""
    found: dict[str, list[WordGroup]] = defaultdict(list)
    for group in groups_in(rules):
        for word in unicodedata.normalize("NFKC", group.line).casefold().lstrip(LOOSE).split():
            found[word.replace("_", " ")].append(group)
    return {key: own for key, own in found.items() if not key.endswith(":")}
