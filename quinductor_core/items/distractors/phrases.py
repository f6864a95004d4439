"""A phrase of a document, with its kind and grammatical form."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from quinductor_core.analysis.kinds import SAME_KIND, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.packs.manifest import Endings
from quinductor_core.templates.rendering import unwrapped
from quinductor_core.trees.tree import Word, source_text, top_word

_LEADING = ("DET", "PRON", "NUM", "ADV", "PUNCT", "CCONJ", "ADP", "PART")
CLAUSES = ("advcl", "ccomp", "xcomp", "csubj")


@lru_cache(maxsize=16384)
def folded(text: str) -> str:
    """Give a text in the form in which it is compared."""
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=8192)
def _features(feats: str) -> dict[str, str]:
    return {name: value for name, _, value in (part.partition("=") for part in feats.split("|"))}


def feature(word: Word, name: str) -> str:
    """Give the value of one of a word's features, or ""."""
    return _features(word.feats).get(name, "")


def lemmas(words: Iterable[Word]) -> frozenset[str]:
    """Give the lemmas of the content words among some."""
    return frozenset(folded(word.lemma) for word in words if word.upos in CONTENT_TAGS)


def tensed_verb(sentence: Sentence, head: Word) -> Word | None:
    """Give the verb that has a clause's tense, if one has."""
    verbs = (*sentence.dependents(head, "aux", "cop"), head)
    return next((word for word in verbs if feature(word, "VerbForm") == "Fin"), None)


class Phrase:
    """A stretch of a sentence. `place` is the sentence's number in its document.

    Its `core` is what is left without its `marker`: the adpositions or conjunctions at either end. `signs` are
    its head's, even those that the question keeps or that an answer leaves out.
    """

    # A book has tens of thousands, so each keeps only what is slow to work out again.
    __slots__ = (
        "_body", "_content", "core", "endings", "head", "is_clause", "kind", "lemma", "marker", "place", "sentence",
        "signs", "words",
    )  # fmt: skip

    def __init__(
        self, sentence: Sentence, place: int, words: Sequence[Word], endings: Endings, head: Word | None = None
    ) -> None:
        self.sentence, self.place, self.words, self.endings = sentence, place, words, endings
        tree = sentence.tree
        self.head = head = head or top_word(tree, words)
        inside = [base(one) for one in tree.children(head) if words[0].id <= one.id <= words[-1].id]
        self.is_clause = (
            head.upos == "VERB" or "cop" in inside or (head.upos != "PROPN" and not {"nsubj", "obj"}.isdisjoint(inside))
        )
        markers = sentence.dependents(head, "case", "mark")
        if self.is_clause and base(words[0]) == "advmod" and sentence.has(words[0], Label.INTERROGATIVE):
            markers += [] if words[0] is head else [words[0]]
        marks = {word.id for one in markers for word in tree.subtree(one)}
        inner = [at for at, word in enumerate(words) if word.id not in marks]
        self.core = words[inner[0] : inner[-1] + 1]
        self.marker = tuple(folded(word.lemma) for word in [*words[: inner[0]], *words[inner[-1] + 1 :]])
        self.signs = tuple(folded(tree.words[id_ - 1].lemma) for id_ in sorted(marks))
        kind = kind_of(sentence.labels, head)
        self.kind = SAME_KIND.get(kind, kind)
        self.lemma = folded(head.lemma)
        self._body: Sequence[Word] | None = None
        self._content: frozenset[str] | None = None

    @property
    def content(self) -> frozenset[str]:
        """The lemmas of its core's content words."""
        if self._content is None:
            self._content = lemmas(self.core)
        return self._content

    @property
    def text(self) -> str:
        """Its words, as the sentence has them."""
        return self.between(self.words[0].start, self.words[-1].end)

    @property
    def body(self) -> Sequence[Word]:
        """What an option replaces: its core, without the marks at its ends, and a noun's determiners and count."""
        if self._body is None:
            self._body = self._trimmed_core()
        return self._body

    def _trimmed_core(self) -> Sequence[Word]:
        first, last, core = 0, len(self.core), self.core

        def leads(word: Word) -> bool:
            own = word.head == self.head.id or word.head in (
                one.id for one in core[first + 1 : first + 3] if one.upos == "NUM"
            )
            bound = word.upos != "PUNCT" and word.upos not in ("DET", "ADP") and core[first + 1].start == word.end
            bound = bound or (word.upos == "ADV" and core[first + 1].upos == "ADJ" and self.head.upos != "ADJ")
            return word.upos == "PUNCT" or (not self.is_clause and word.upos in _LEADING and own and not bound)

        while core[first] is not self.head and (leads(core[first]) or core[first].start == core[first].end):
            first += 1
        while core[last - 1] is not self.head and (
            core[last - 1].upos == "PUNCT" or core[last - 1].start == core[last - 1].end
        ):
            last -= 1
        return core[first:last]

    @property
    def key(self) -> str:
        """The lemmas of its body's content words, which its other forms share."""
        return " ".join(folded(word.lemma) for word in self.body if word.upos in CONTENT_TAGS or word is self.head)

    @property
    def tag(self) -> str:
        """Its head's tag. A treebank may call a noun with an adverbial ending an adverb."""
        return "NOUN" if self.head.upos == "ADV" and self.head.xpos.startswith("NN") else self.head.upos

    @property
    def counts(self) -> bool:
        """Whether it is the count of something that is outside it."""
        return self.head.upos == "NUM" and base(self.head) == "nummod"

    @property
    def digits(self) -> bool:
        """Whether its head, or the head's count, has digits."""
        return any(any(map(str.isdecimal, word.form)) for word in (self.head, *self.dependents("nummod", "compound")))

    def between(self, start: int, end: int) -> str:
        """Cut a span out of the sentence."""
        return unwrapped(source_text(self.sentence.tree, start, end))

    def dependents(self, *relations: str) -> list[Word]:
        """Give the head's dependents that are in the phrase, and have one of some relations."""
        first, last = self.words[0].id, self.words[-1].id
        return [word for word in self.sentence.dependents(self.head, *relations) if first <= word.id <= last]

    @property
    def top(self) -> Word:
        """The word that has the phrase's role: its head, or the first of the words that it is coordinated with."""
        above = self.sentence.tree.parent(self.head)
        return above if above and base(self.head) == "conj" and not self.sentence.is_predicate(self.head) else self.head

    @property
    def role(self) -> str:
        """Its relation. What is said to be something else, by a copula or an apposition, is a `predicate`."""
        nominal = self.head.upos != "VERB" and base(self.top) not in CLAUSES
        if nominal and (self.sentence.dependents(self.top, "cop", "nsubj") or self.top.deprel == "appos"):
            return "predicate"
        return {"nsubj:pass": "obj", "obl:agent": "nsubj"}.get(self.top.deprel, base(self.top))

    @property
    def governor(self) -> Word:
        """The head of the statement that it has its role in."""
        copular = self.role == "predicate" and self.top.deprel != "appos"
        return self.top if copular else self.sentence.tree.parent(self.top) or self.top

    @property
    def finite(self) -> Word | None:
        """The verb in it that has its tense, if it is such a clause."""
        verb = tensed_verb(self.sentence, self.head)
        return verb if verb in self.words and not self.uninflected else None

    @property
    def uninflected(self) -> bool:
        """Whether it is a predicate without its subject, whose verb is to be written as its lemma."""
        opens = self.words[0] is self.head and not self.dependents("nsubj")
        return opens and self.head.upos == "VERB" and feature(self.head, "VerbForm") == "Fin"

    @property
    def general(self) -> bool:
        """Whether its statement tells how things are, and not what once happened."""
        verb = tensed_verb(self.sentence, self.governor)
        perfect = not self.governor.features.isdisjoint(self.endings.perfect)
        return verb is not None and feature(verb, "Tense") == "Pres" and not perfect

    @property
    def named(self) -> bool:
        """Whether it is a name."""
        return self.head.upos == "PROPN"

    @property
    def plural(self) -> bool:
        """Whether it speaks of more than one."""
        return feature(self.head, "Number") == "Plur" or bool(self.dependents("conj"))

    @property
    def article(self) -> str:
        """Its definiteness, or else its determiner, or ""."""
        determiners = self.dependents("det")
        marked = [feature(word, "Definite") for word in (*determiners, self.head)]
        definite = next(filter(None, marked), folded(determiners[0].lemma) if determiners else "")
        return "" if definite == "Ind" and not determiners else definite
