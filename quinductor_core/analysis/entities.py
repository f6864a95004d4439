"""Groups the noun phrases that mean the same thing: the forms of a name, and what the text calls its bearer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from quinductor_core.analysis.kinds import kind_of
from quinductor_core.analysis.mentions import Mention
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.trees.tree import Word, feature_set

MAX_NAMESAKES = 9
_NAME_PARTS = ("flat", "compound")


@lru_cache(maxsize=8192)
def _values(feats: str, name: str) -> frozenset[str]:
    return frozenset(one for one in feature_set(feats) if one.startswith(f"{name}="))


def values_of(word: Word, name: str) -> frozenset[str]:
    """Give a word's values of a feature."""
    return _values(word.feats, name)


def _name_words(mention: Mention) -> list[Word]:
    sentence, tops = mention.sentence, [mention.head, *mention.sentence.tree.children(mention.head, "appos:name")]
    parts = [one for top in tops for one in sentence.dependents(top, *_NAME_PARTS, "nummod")]
    named = (word for word in (*tops, *parts) if word.upos in ("PROPN", "NUM") or word.form.isupper())
    return sorted(named, key=lambda word: word.id)


def content(mention: Mention) -> frozenset[str]:
    """Give the lemmas that tell a common noun's phrase from another with the same noun."""
    phrase = mention.phrase()
    words = phrase.words if phrase else (mention.head,)
    return frozenset(word.lemma.lower() for word in words if word.upos in CONTENT_TAGS)


class Entities:
    """Gives each noun phrase a key. A short name has that of the only full name that it is a part of."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.key: dict[Mention, str] = {}
        self.mentions: dict[str, list[Mention]] = defaultdict(list)
        self.named: set[str] = set()
        self.described: dict[str, dict[str, Mention]] = defaultdict(dict)
        """By a common noun's lemma, the names that the text describes with it, each with the mention where it does."""
        nouns = [one for one in mentions if one.is_noun]
        names = {one: tuple(word.lemma.lower() for word in _name_words(one)) for one in nouns if one.is_name}
        self._fuller: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for mention, name in names.items():
            if len(name) > 1 and kind_of(mention.sentence.labels, mention.head) in ("Person", "Name", ""):
                self._fuller[name[0]].add(name)
                self._fuller[name[-1]].add(name)
        for mention in nouns:
            plural = "Number=Plur" in mention.head.features
            key = " ".join(self._fullest(names[mention])) if mention in names else ""
            self.named.add(key)
            self.key[mention] = key = key or f"{mention.head.lemma.lower()}/{1 + plural}"
            self.mentions[key].append(mention)
        at = {(one.place, one.head.id): one for one in nouns}
        self.same: dict[Mention, Mention] = {}
        """The phrase that an apposition or a predicate is about. A name goes before a description."""
        for mention in nouns:
            self._relate(mention, at, names)

    def _fullest(self, name: tuple[str, ...]) -> tuple[str, ...]:
        fuller = self._fuller.get(name[0], ()) if name else ()
        # A name of several words must start as the full one does, or a father could pass for his son.
        fitting = (one for one in fuller if set(name) <= set(one) and (len(name) == 1 or name[0] == one[0]))
        holding = sorted(fitting, key=len) if len(fuller) < MAX_NAMESAKES else []
        return holding[-1] if holding and all(set(one) <= set(holding[-1]) for one in holding) else name

    def _relate(self, mention: Mention, at: dict[tuple[int, int], Mention], names: Iterable[Mention]) -> None:
        sentence, head = mention.sentence, mention.head
        if mention in names:
            for word in (head, *sentence.dependents(head, *_NAME_PARTS)):
                if word.upos == "NOUN" or (word is head and sentence.dependents(head, "det", "compound")):
                    self.described[word.lemma.lower()].setdefault(self.key[mention], mention)
        other = head.head if base(head) == "appos" else 0
        if sentence.dependents(head, "cop") and not sentence.dependents(head, "case"):
            other = next((one.id for one in sentence.dependents(head, "nsubj")), other)
        about = at.get((mention.place, other))
        if about is None or (about in names and mention in names) or about.listed or mention.listed:
            return
        if mention in names:
            mention, about = about, mention
        self.same[mention] = about
        if about in names:
            self.described[mention.head.lemma.lower()].setdefault(self.key[about], about)
