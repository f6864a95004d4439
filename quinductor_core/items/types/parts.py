"""Writes an item of several parts as readable text: its instruction on the first line, and then a part a line."""

from collections.abc import Mapping, Sequence
from random import Random

from quinductor_core.items.pair import Part


def shuffled(count: int, seed: object) -> list[int]:
    """Give an order of some parts in which at most one keeps its place."""
    chance, order = Random(repr(seed)), list(range(count))
    while count > 1 and sum(place == part for place, part in enumerate(order)) > 1:
        chance.shuffle(order)
    return order


def matching_text(instruction: str, parts: Sequence[Part], words: Mapping[str, str]) -> tuple[str, str]:
    """Give a matching item's question and answer."""
    order = shuffled(len(parts), parts)
    lines = [f"{number}. {part.text}" for number, part in enumerate(parts, 1)]
    lines += [f"{letter}) {parts[place].match}" for letter, place in zip(words["letters"], order, strict=False)]
    return "\n".join([instruction, *lines]), "; ".join(f"{part.text} – {part.match}" for part in parts)


def ordering_text(instruction: str, parts: Sequence[Part], words: Mapping[str, str]) -> tuple[str, str]:
    """Give an ordering item's question and answer."""
    letters = dict(zip(shuffled(len(parts), parts), words["letters"], strict=False))
    lines = [f"{letter}) {parts[place].text}" for place, letter in letters.items()]
    return "\n".join([instruction, *lines]), ", ".join(letters[place] for place in sorted(letters))
