"""Sets that vary two parts of an answer at once. They need two good words and not three, and nothing stands out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.trees.spelling import shared_letters

# The chance that two words that are good alone are good together.
TOGETHER = 0.5
# Two doubtful words together make nonsense.
LEAST_CHANCE = 0.4


def _change(answer: str, text: str) -> tuple[int, int]:
    """Give how many characters an option shares with its answer at the start, and then at the end."""
    before = shared_letters(answer, text)
    return before, shared_letters(answer[before:][::-1], text[before:][::-1])


def _both(answer: str, first: Option, second: Option) -> Option | None:
    """Give the answer with both options' changes, if the first ends before the second begins."""
    kept, start = _change(answer, first.text)[1], _change(answer, second.text)[0]
    if (end := len(answer) - kept) > start or first.lemmas & second.lemmas:
        return None
    text = first.text[: len(first.text) - kept] + answer[end:start] + second.text[start:]
    return Option(text, 0, first.lemmas | second.lemmas, {}, chance=TOGETHER)


def crossed(found: Mapping[Slot, Sequence[Option]]) -> Iterator[list[Option]]:
    """Give a set for each two slots that lie apart: the best option of each, and both changes together."""
    found = {slot: [one for one in own if one.chance >= LEAST_CHANCE] for slot, own in found.items()}
    slots = sorted((slot for slot, own in found.items() if own), key=lambda slot: slot.part.body[0].id)
    for one, other in combinations(slots, 2):
        if one.part.body[-1].id < other.part.body[0].id:
            first, answer = found[one][0], one.answer.text
            sets = ([first, second, both] for second in found[other] if (both := _both(answer, first, second)))
            if own := next(sets, None):
                yield own
