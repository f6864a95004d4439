"""A sentence's words while their tree is being rebuilt, with each name and term as one word."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from quinductor_core import Tree, Word
from quinductor_zh import lexicon
from quinductor_zh.script import simplified

NOUNS = ("NOUN", "PROPN")
LONGEST_QUOTED_TERM, LONGEST_TITLE = 10, 30
_MARKS = {"《": "》", "“": "”", "「": "」", "‘": "’", "『": "』"}
_PLAIN = re.compile(r"\w[\w ·-]*")
_NAME_DOTS = frozenset("·•‧・")
_NOMINAL_RELATIONS = ("nsubj", "obj", "obl", "nmod", "compound")
_NO_SUFFIX = (
    lexicon.LOCALISERS
    | lexicon.TIME_ENDINGS
    | lexicon.DATE_PARTS
    | lexicon.ASPECTS
    | lexicon.ADVERBS
    | set("的地得之所吗呢吧啊")
)


@dataclass(eq=False, slots=True)
class Node:
    """A word. `parsed` and `above` are the parser's relation and head, and `relation` and `head` the new ones."""

    lemma: str
    tag: str
    start: int
    end: int
    parsed: str
    features: dict[str, str]
    above: "Node | None" = field(default=None, repr=False)
    head: "Node | None" = field(default=None, repr=False)
    relation: str = "root"
    preposition: str = ""

    def attach(self, head: "Node", relation: str) -> None:
        """Make it depend on a word."""
        self.head, self.relation = head, "punct" if self.tag == "PUNCT" else relation


def _node(word: Word, lemma: str) -> Node:
    features = dict(one.split("=") for one in word.features if one.startswith(("Guess=", "Sure=")))
    tag = "PUNCT" if not any(map(str.isalnum, lemma)) else "NOUN" if word.upos == "PUNCT" else word.upos
    if tag == "X":
        tag = "PROPN"
    elif tag == "PART" and lemma not in _NO_SUFFIX and word.deprel.startswith((*_NOMINAL_RELATIONS, "conj", "root")):
        tag = "NOUN"
    return Node(lemma, tag, word.start, word.end, word.deprel, features)


def _enclosed(nodes: Sequence[Node], at: int) -> int:
    """Give the length of a title with its marks, or of a term after its opening quotation mark."""
    title = nodes[at].lemma == "《"
    closer = "》" if title else _MARKS.get(nodes[at - 1].lemma) if at else None
    lemmas = [one.lemma for one in nodes[at : at + LONGEST_TITLE]]
    if closer not in lemmas:
        return 0
    length = lemmas.index(str(closer))
    text = "".join(lemmas[:length])
    return length + 1 if title else length * bool(len(text) <= LONGEST_QUOTED_TERM and _PLAIN.fullmatch(text))


def _goes_on(left: Node, right: Node, before: Node | None) -> bool:
    """Tell whether a word is the next part of a name, or the ending of a noun."""
    if left.lemma in _NAME_DOTS or right.lemma in _NAME_DOTS:
        return not (left.tag == right.tag == "PUNCT")
    if not (left.tag in NOUNS and right.tag in NOUNS) or right.lemma in _NO_SUFFIX or left.lemma in _NO_SUFFIX:
        return False
    if left.lemma.isascii() or right.lemma.isascii():
        return left.lemma.isascii() and right.lemma.isascii()
    if before and before.tag in ("NUM", "DET") and len(left.lemma) == 1:
        return False
    if right.tag == "PROPN" and left.tag != "PROPN" and left.lemma[1:]:
        return False
    person = left.tag == right.tag == "PROPN" and left.features.get("Guess") == "Person"
    return person or 1 in (len(left.lemma), len(right.lemma))


def _length(nodes: Sequence[Node], at: int, names: Collection[str]) -> int:
    """Count the tokens that make one word from a place on."""
    if length := _enclosed(nodes, at):
        return length
    end = at + max([1, *(n for n in (2, 3) if "".join(one.lemma for one in nodes[at : at + n]) in names)])
    while end < len(nodes) and _goes_on(nodes[end - 1], nodes[end], nodes[end - 2] if end > 1 else None):
        end += 1
    return min(end, len(nodes)) - at


def _joined(parts: Sequence[Node]) -> Node:
    last = next((one for one in reversed(parts) if one.above not in parts and one.tag != "PUNCT"), parts[-1])
    features = next((one.features for one in reversed(parts) if one.features), {})
    named = parts[0].tag == "PROPN" or any(one.tag == "PUNCT" for one in parts)
    if parts[0].lemma == "《":
        features = {"Guess": "Thing"}
    elif parts[0].features.get("Guess") == "Person" and all(one.tag == "PROPN" for one in parts):
        features = parts[0].features
    elif parts[-1].lemma in lexicon.PERSON_ENDINGS:
        features = {"Guess": "Person", "Sure": "Yes"}
    lemma = "".join(one.lemma for one in parts)
    return Node(lemma, NOUNS[named], parts[0].start, parts[-1].end, last.parsed, features, last.above)


def _parted(token: Node, names: Collection[str]) -> list[Node]:
    """Cut off the verb of one character that the segmenter has left on a name."""
    name, last = token.lemma[:-1], token.lemma[-1:]
    if name not in names or last not in lexicon.SHORT_VERBS or token.lemma in names:
        return [token]
    token.lemma, token.tag, token.end = name, "PROPN", token.end - 1
    return [token, Node(last, "VERB", token.end, token.end + 1, "root", {})]


def nodes_of(tree: Tree, names: Collection[str]) -> list[Node]:
    """Give a tree's words, with simplified lemmas. Tokens that spell one of the text's `names` are joined too."""
    text = simplified(tree.text)
    tokens = [_node(word, text[word.start - tree.start : word.end - tree.start]) for word in tree.words]
    for token, word in zip(tokens, tree.words, strict=True):
        token.above = tokens[word.head - 1] if word.head else None
    tokens = [one for token in tokens for one in _parted(token, names)]
    whole: dict[Node | None, Node] = {}
    at = 0
    while at < len(tokens):
        parts = tokens[at : at + _length(tokens, at, names)]
        whole |= dict.fromkeys(parts, _joined(parts) if parts[1:] else parts[0])
        at += len(parts)
    nodes = list(dict.fromkeys(whole.values()))
    for node in nodes:
        node.above = whole.get(node.above)
        node.tag = "PROPN" if node.lemma in names else node.tag
    return nodes


def tree_of(nodes: Iterable[Node], old: Tree) -> Tree:
    """Write the new tree. A word's `xpos` is the preposition that it follows."""
    ids: dict[Node | None, int] = {node: id_ for id_, node in enumerate(nodes, 1)}
    words = (
        Word(
            id_, old.text[one.start - old.start : one.end - old.start], one.lemma, one.tag, ids.get(one.head, 0),
            one.relation, one.start, one.end, "|".join(map("=".join, sorted(one.features.items()))), one.preposition,
        )
        for one, id_ in ids.items() if one
    )  # fmt: skip
    return Tree(old.text, tuple(words), (), old.start)
