"""Tells a hyphen that only divides a word at a line's end from one that belongs to the word."""

import re
from collections.abc import Iterator

from quinductor_core.documents.document import WRAP
from quinductor_core.documents.rewriting import Edit

_WORD = re.compile(r"\w+(?:-\w+)*")
_DIVIDED = re.compile(rf"(-)?(?<!\w)(\w++)(-{WRAP})(?=(\w++)(-\w)?)")


def hyphen_edits(text: str) -> Iterator[Edit]:
    """Join the words that are divided by a hyphen and a WRAP. The text's other words show how each is spelt."""
    divided = list(_DIVIDED.finditer(text)) if f"-{WRAP}" in text else []
    words = set(_WORD.findall(text.lower())) if divided else set()
    compounds = [word.split("-") for word in words if "-" in word]
    firsts, lasts = {parts[0] for parts in compounds}, {parts[-1] for parts in compounds}
    for found in divided:
        left, right = found[2].lower(), found[4].lower()
        capitals = found[2].isupper() and found[4].isupper()
        belongs = f"{left}-{right}" in words or (
            left + right not in words
            and (
                not (left[-1].isalpha() and right[0].isalpha())
                or (found[4][0].isupper() and not capitals)
                or (found[2].isupper() and not capitals)
                or bool(found[1] or found[5])
                or left == right
                or len(left) == 1
                or (len(left) > 3 and left in firsts)
                or (len(right) > 3 and right in lasts)
            )
        )
        yield found.start(3) + belongs, found.end(3), ""
