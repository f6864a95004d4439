"""Item names that carry their kind unseen, so that neither a questionnaire nor its ratings need to state it."""

import hashlib
import re
from itertools import count

KINDS = ("gen", "gold")
# The prefix names this scheme. Saved ratings depend on it, so another scheme needs another prefix.
_NAME = re.compile(r"q1-[0-9a-f]{12}")


def hidden_kind(name: str) -> str | None:
    """Give the kind of an item that `item_name` named, or None for any other name."""
    return KINDS[hashlib.sha256(name.encode()).digest()[0] % 2] if _NAME.fullmatch(name) else None


def item_name(kind: str, *content: str) -> str:
    """Name an item after its content, so that ratings from different questionnaires never collide."""
    names = (f"q1-{hashlib.sha256(ascii((attempt, content)).encode()).hexdigest()[:12]}" for attempt in count())
    return next(name for name in names if hidden_kind(name) == kind)
