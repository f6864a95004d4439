"""Relation names across releases of Universal Dependencies."""

from functools import lru_cache

RELATIONS = (
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj",
    "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod",
    "nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp",
)  # fmt: skip
_RENAMED = {
    "obl:tmod": "obl:unmarked",
    "obl:npmod": "obl:unmarked",
    "nmod:tmod": "nmod:unmarked",
    "nmod:npmod": "nmod:unmarked",
}


@lru_cache(maxsize=1024)
def canonical_relation(relation: str) -> str:
    """Give a relation's current name, so that rules written under one parser fire under another."""
    return _RENAMED.get(relation, relation)


@lru_cache(maxsize=1024)
def relation_names(relation: str) -> frozenset[str]:
    """Give every name that a relation has had."""
    current = canonical_relation(relation)
    return frozenset([current, *(old for old, new in _RENAMED.items() if new == current)])
