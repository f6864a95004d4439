"""Compares words by their letters."""


def shared_letters(one: str, other: str) -> int:
    """Count the letters that two words begin with alike."""
    for at, (first, second) in enumerate(zip(one, other, strict=False)):
        if first != second:
            return at
    return min(len(one), len(other))
