"""What a word's spelling and tags tell about its place in a clause."""

import re

from quinductor_tr.sketch import Node

NOUNS = ("NOUN", "PROPN")
COMMAS, QUOTES = frozenset(",;"), frozenset('"“”«»')
IN_A_PHRASE = ("nmod:poss", "amod", "det", "acl", "nummod", "flat", "compound")
OPENERS = frozenset({
    "ancak", "ama", "fakat", "ayrıca", "böylece", "üstelik", "yine", "örneğin", "sonra", "ardından", "ve", "oysa",
    "çünkü", "sonuçta",
})  # fmt: skip
TIMES = frozenset({
    "gün", "sabah", "akşam", "gece", "yıl", "yaz", "kış", "hafta", "bugün", "dün", "zaman", "zamanlar", "kez",
    "sonra", "önce", "sonraları", "ara",
})  # fmt: skip
_ACCUSATIVE = re.compile(r".+([ıiuü]n[ıiuü]|y[ıiuü]|['’]n?[ıiuü])")
_WITH_A_CASE = re.compile(r".+(['’].+|[ıiuü]n[dt]?[ae]n?|[dt][ae]ki|yl[ae])")
_SURELY_FINITE = re.compile(
    r"..+(m[ıiuü]ş(l[ae]r[dt][ıi]r?|t[ıiuü]r?)|m[ae]kt[ae](d[ıi]r|yd[ıi])|yor(lar)?(du|dı|muş|mış)?|[ae]c[ae]kt[ıi]r?"
    r"|m[ae]l[ıi]d[ıi]r|[ae]bilir)(l[ae]r)?"
)
_FINITE = re.compile(
    r".+([dt][ıiuü][mk]?|m[ıiuü]ş|(?<!l)[ae]r|[ıiuü]r|m[ae]z|[ae]c[ae]k|m[ae]kt[ae]|l[ae]r|yor[a-zı]*)"
)


def is_bare_noun(node: Node) -> bool:
    """Tell whether a word is a noun with no case ending, and no adverb of time."""
    if node.tag not in NOUNS or node.lower in TIMES or _WITH_A_CASE.fullmatch(node.lower):
        return False
    if node.has("Case", "Acc"):
        return "Person[psor]" in node.features and not _ACCUSATIVE.fullmatch(node.lower)
    return node.has("Case", "Nom") or (node.tag == "PROPN" and not node.has("Case", "Gen"))


def is_capitalised(node: Node) -> bool:
    """Tell whether a word starts with a capital."""
    return node.form[:1].isupper()


def is_finite_verb(node: Node, before: Node | None, last: bool) -> bool:
    """Tell whether a word at the end of a clause is its verb. Participles have the same endings."""
    if _SURELY_FINITE.fullmatch(node.lower):
        return True
    if node.tag != "VERB" or not _FINITE.fullmatch(node.lower):
        return False
    attributive = node.relation in ("acl", "amod") or bool(node.head and node.head.relation == "acl")
    # "gelir gelmez" is "as soon as it came".
    doubled = before is not None and node.lower.endswith(("maz", "mez")) and before.lower[:2] == node.lower[:2]
    return last or not (attributive or doubled or node.has("Case", "Nom", "Acc"))
