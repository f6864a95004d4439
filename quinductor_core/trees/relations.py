"""Relation names across releases of Universal Dependencies."""

_RENAMED = {
    "obl:tmod": "obl:unmarked",
    "obl:npmod": "obl:unmarked",
    "nmod:tmod": "nmod:unmarked",
    "nmod:npmod": "nmod:unmarked",
}


def canonical_relation(relation: str) -> str:
    """Give a relation's current name, so that rules written under one parser fire under another."""
    return _RENAMED.get(relation, relation)
