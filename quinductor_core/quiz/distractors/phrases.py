"""The phrases of a sentence that could be options, and their grammatical form."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from quinductor_core.clauses.checks import CONTENT_TAGS
from quinductor_core.clauses.labels import Label, kind_of
from quinductor_core.clauses.sentence import Sentence, base
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.rendering import answer_span, unwrapped
from quinductor_core.trees.tree import Word, source_text, top_word

NOMINAL_TAGS = ("NOUN", "PROPN", "NUM", "SYM")
CLAUSES = ("advcl", "ccomp", "xcomp", "csubj")
_PARTS_OF_A_WORD = ("flat", "fixed", "compound", "goeswith", "amod", "det", "case", "mark", "clf", "dep")
_NEVER_INSIDE = ("cc", "parataxis", "discourse", "vocative", "dislocated", "list", "orphan")
_AROUND_A_PREDICATE = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl", "advmod")


def folded(text: str) -> str:
    """Give a text in the form in which it is compared."""
    return unicodedata.normalize("NFKC", text).casefold()


def feature(word: Word, name: str) -> str:
    """Give the value of one of a word's features, or ""."""
    return next((part.partition("=")[2] for part in word.feats.split("|") if part.startswith(f"{name}=")), "")


def lemmas(words: Iterable[Word]) -> frozenset[str]:
    """Give the lemmas of the content words among some."""
    return frozenset(folded(word.lemma) for word in words if word.upos in CONTENT_TAGS)


class Phrase:
    """A stretch of a sentence. `place` is the sentence's number in its document.

    Its `core` is what is left without its `marker`: the adpositions or conjunctions at either end.
    """

    def __init__(self, sentence: Sentence, place: int, words: Sequence[Word]) -> None:
        self.sentence, self.place, self.words = sentence, place, words
        tree = sentence.tree
        self.head = head = top_word(tree, words)
        marks = {word.id for one in sentence.dependents(head, "case", "mark") for word in tree.subtree(one)}
        inner = [at for at, word in enumerate(words) if word.id not in marks]
        self.core = words[inner[0] : inner[-1] + 1]
        self.marker = tuple(folded(word.lemma) for word in [*words[: inner[0]], *words[inner[-1] + 1 :]])
        self.kind = kind_of(sentence.labels, head)
        self.lemma = folded(head.lemma)
        self.content = lemmas(self.core)
        self.text = self.between(words[0].start, words[-1].end)

    def between(self, start: int, end: int) -> str:
        """Cut a span out of the sentence."""
        return unwrapped(source_text(self.sentence.tree, start, end))

    def dependents(self, *relations: str) -> list[Word]:
        """Give the head's dependents that are in the phrase, and have one of some relations."""
        first, last = self.words[0].id, self.words[-1].id
        return [word for word in self.sentence.dependents(self.head, *relations) if first <= word.id <= last]

    @cached_property
    def top(self) -> Word:
        """The word that has the phrase's role: its head, or the first of the words that it is coordinated with."""
        above = self.sentence.tree.parent(self.head)
        return above if above and base(self.head) == "conj" and not self.sentence.is_predicate(self.head) else self.head

    @cached_property
    def role(self) -> str:
        """Its relation. What is said to be something else, by a copula or an apposition, is a `predicate`."""
        nominal = self.head.upos != "VERB" and base(self.top) not in CLAUSES
        if nominal and (self.sentence.dependents(self.top, "cop", "nsubj") or self.top.deprel == "appos"):
            return "predicate"
        return {"nsubj:pass": "obj", "obl:agent": "nsubj"}.get(self.top.deprel, base(self.top))

    @cached_property
    def governor(self) -> Word:
        """The head of the statement that it has its role in."""
        copular = self.role == "predicate" and self.top.deprel != "appos"
        return self.top if copular else self.sentence.tree.parent(self.top) or self.top

    @cached_property
    def named(self) -> bool:
        """Whether it is a name."""
        return self.head.upos == "PROPN"

    @cached_property
    def case(self) -> str:
        """Its grammatical case, or ""."""
        return feature(self.head, "Case")

    @cached_property
    def plural(self) -> bool:
        """Whether it speaks of more than one."""
        return feature(self.head, "Number") == "Plur" or bool(self.dependents("conj"))

    @cached_property
    def article(self) -> str:
        """Its definiteness, or else its determiner, or ""."""
        determiners = self.dependents("det")
        marked = [feature(word, "Definite") for word in (*determiners, self.head)]
        definite = next(filter(None, marked), folded(determiners[0].lemma) if determiners else "")
        return "" if definite == "Ind" and not determiners else definite

    @cached_property
    def separable(self) -> bool:
        """Whether its marker is written apart from its core, and not fused with an article or elided."""
        first, last = self.core[0].id, self.core[-1].id
        fused = any(a < first <= b or a <= last < b for a, b in self.sentence.tree.multiword)
        elided = self.between(self.words[0].start, self.core[0].start).endswith(("'", "’"))
        return not (fused or elided)

    @cached_property
    def stands_alone(self) -> bool:
        """Whether it says something without the sentence around it."""
        sentence = self.sentence
        pointing = any(sentence.has(word, Label.ANAPHOR) or sentence.has(word, Label.POSSESSIVE) for word in self.core)
        pronoun = any(word.upos == "PRON" and word.head == self.head.id for word in self.core)
        empty = any(sentence.has(self.head, label) for label in (Label.FIXED, Label.LIGHT, Label.VAGUE))
        hedged = any(
            sentence.has(word, Label.VAGUE) or sentence.has(word, Label.NEGATION) or "PronType=Neg" in word.features
            for word in self.dependents("amod", "det", "advmod")
        )
        nominal = self.head.upos in NOMINAL_TAGS
        return not (pointing or (nominal and (pronoun or empty or hedged)))


def _extent(sentence: Sentence, head: Word, without: Sequence[str]) -> list[Word]:
    """Give a word and what hangs below it, less what is set off or bracketed, and its dependents of some relations."""
    kept = [head]
    for word in kept:
        for child in sentence.tree.children(word):
            relation = base(child)
            outside = word is head and (relation in without or relation in _NEVER_INSIDE)
            clause = relation == "conj" and sentence.is_predicate(child) and not sentence.is_predicate(word)
            aside = relation in ("acl", "appos", "advcl", "nmod", "parataxis") and sentence.is_set_off(child)
            bracketed = child.id in sentence.bracketed and head.id not in sentence.bracketed
            if not (outside or clause or aside or bracketed):
                kept.append(child)
    return sorted(kept, key=lambda word: word.id)


def phrases(sentence: Sentence, place: int) -> Iterator[Phrase]:
    """Give each noun phrase, number and subordinate clause, with and without what is coordinated with it."""
    tree = sentence.tree
    for head in tree.words:
        clause = base(head) in CLAUSES
        if base(head) in _PARTS_OF_A_WORD or not (
            clause or head.upos in NOMINAL_TAGS or kind_of(sentence.labels, head)
        ):
            continue
        around = _AROUND_A_PREDICATE if not clause and sentence.is_predicate(head) else ()
        spans = (
            answer_span(tree, [Piece(word.form, word) for word in _extent(sentence, head, (*around, *without))])
            for without in ((), ("conj",))
        )
        for start, end in dict.fromkeys(filter(None, spans)):
            yield Phrase(sentence, place, [word for word in tree.words if start <= word.start and word.end <= end])
