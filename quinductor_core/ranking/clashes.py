"""Tells which items cannot share a quiz: those that ask the same, and those that give one another's answer away."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.analysis.terms import terms_of
from quinductor_core.items.draft import Draft, lemmas_of, text_of
from quinductor_core.items.pair import MATCHING, ORDERING, QUESTION, TERM, TRUE_FALSE
from quinductor_core.ranking.wording import Spelt, Worded
from quinductor_core.templates.candidate import Candidate, source_words
from quinductor_core.trees.tree import Tree, Word

ALIKE = 0.6
# An item's spelling and point are compared with those of so many items before it. Further back, only lemmas count.
RECENT = 60
# Two items make one point if they share so many lemmas, and those are this share of the shorter one's.
POINT, POINT_SHARE = 4, 0.75
# An answer that is so many times as long as another says something else, even if it has the other in it.
LONGER = 3

Place = tuple[int, int]


def _places(tree: Tree, words: Iterable[Word]) -> set[Place]:
    return {(id(tree), word.id) for word in words if word.upos in CONTENT_TAGS}


def _candidates_places(candidate: Candidate) -> tuple[set[Place], set[Place]]:
    context, tree = candidate.context, candidate.tree
    question, answer = source_words(candidate.question), source_words(candidate.answer)
    asked, answering = _places(tree, question), _places(tree, answer)
    # A reference stands where it is, whatever it names; but a clause that it brings in is the other sentence's point.
    for one in context.replaced:
        own = {(id(tree), word.id) for word in (*question, *answer) if word.start == one.start}
        if one.referent and one.sort in ("reason", "event"):
            own = _places(*one.referent)
        if one.referent and one.referent is context.answer:
            answering |= own
        else:
            # A name from the same sentence shows that part of it.
            asked |= own | (_places(*one.referent) if one.referent and one.referent.tree is tree else set())
    return asked, answering


def _telling(answer: Stretch, core: Iterable[Word]) -> frozenset[Spelt]:
    sentence = answer.sentence
    rarity = {
        Spelt.of(word): sentence.terms.rarity(sentence, terms_of(sentence, [word])) if sentence.terms else 0
        for word in core
    }
    return frozenset(word for word, own in rarity.items() if own == max(rarity.values()))


def _defined(draft: Draft, answer: Stretch) -> frozenset[str]:
    """Give the term of an item that asks for one side of "X is a Y", or for what a word in quotation marks means."""
    sentence, head, words = answer
    if draft.pair.type == TERM:
        return lemmas_of(words) if draft.judged else frozenset()
    above = sentence.tree.parent(head)
    clause = head if sentence.dependents(head, "nsubj") or above is None else above
    subject = [
        word
        for one in sentence.dependents(clause, "nsubj")
        for word in sentence.tree.subtree(one)
        if word.id not in sentence.bracketed
    ]
    if clause.id not in sentence.quoted and (quoted := [word for word in subject if word.id in sentence.quoted]):
        return lemmas_of(quoted)
    equates = clause.upos == "NOUN" and not sentence.dependents(clause, "case")
    return lemmas_of(subject) if equates and (clause is head or base(head) == "nsubj") else frozenset()


class Footprint:
    """An item's lemmas and the places of its words, for what it prints and for what it asks for.

    `sentences` are those that it is about, and `defined` is the term that it defines.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft, pair, answer = draft, draft.pair, draft.answer
        self._several = several = pair.type in (MATCHING, ORDERING) or (pair.type == TRUE_FALSE and not answer)
        about = [one for one in draft.shown if one.sentence is draft.sentence or (several and len(one.words) > 3)]
        answering = _places(answer.sentence.tree, answer.words) if answer else set()
        # No two answers are the same mention.
        mention = {(-tree, word) for tree, word in answering}
        if draft.candidate:
            asked, answering = _candidates_places(draft.candidate)
        else:
            asked = {place for one in about for place in _places(one.sentence.tree, one.words)}
        hidden = answer.words if answer and pair.type != TRUE_FALSE else ()
        self._core = tuple(word for word in hidden if word.upos in CONTENT_TAGS)
        self._shown = [word for one in draft.shown for word in one.words if word.upos in CONTENT_TAGS]
        self.is_question = pair.type == QUESTION
        self.question, self.answer = lemmas_of(self._shown), lemmas_of(self._core)
        self.question_words, self.answer_words = asked, answering | mention
        self.sentences = frozenset(id(one.sentence) for one in about)
        self.defined = _defined(draft, answer) if answer else frozenset()

    def _worded(self, words: tuple[Word, ...]) -> Worded:
        answer = self._draft.answer
        return Worded.of(text_of(answer._replace(words=words)) if answer and words else "", words)

    @cached_property
    def printed(self) -> Worded:
        """Its text."""
        return Worded.of(self._draft.pair.question, self._shown)

    @cached_property
    def sought(self) -> Worded:
        """What a pupil must come up with."""
        draft, core = self._draft, self._core
        if draft.candidate or draft.judged:
            return self._worded(core)
        return Worded.of(draft.pair.answer if core and not self._several else "", core)

    @cached_property
    def near(self) -> tuple[Worded, ...]:
        """A long answer less its first or its last word."""
        return (self._worded(self._core[1:]), self._worded(self._core[:-1])) if len(self._core) > 2 else ()

    @cached_property
    def telling(self) -> frozenset[Spelt]:
        """The answer's words that are rarest in the document."""
        return _telling(self._draft.answer, self._core) if self._draft.answer else frozenset()


def _gives_away(one: Footprint, other: Footprint, strict: bool) -> bool:
    """Tell whether `one` shows `other`'s answer: in the same place, about the same matter or, if `strict`, at all."""
    if other.answer_words & one.question_words:
        return True
    if strict:
        spelt = any(own.text and own.text in one.printed.text for own in (other.sought, *other.near))
        return spelt or one.printed.has_all(other.sought.words)
    same_matter = len(other.question & (one.question | one.answer)) >= ALIKE * len(other.question)
    return bool(other.answer) and other.answer <= one.question and same_matter


def _answers_alike(one: Footprint, other: Footprint) -> bool:
    """Tell whether `one`'s answer has what is most telling in `other`'s, or completes it in `one`'s wording."""
    lacking = [word for word in other.sought.words if not one.sought.has(word)]
    if 0 < len(lacking) < len(other.sought.words) and all(map(one.printed.has, lacking)):
        return True
    return len(one.answer) <= LONGER * len(other.answer) and one.sought.has_all(other.telling)


def _same_point(one: Footprint, other: Footprint) -> bool:
    """Tell whether two items define one term, have nearly one answer, or say the same, whichever part they hide."""
    first, second = one.question | one.answer, other.question | other.answer
    if len(first & second) >= max(POINT, POINT_SHARE * min(len(first), len(second))):
        return True
    same_term = bool(one.defined) and one.defined == other.defined
    return same_term or _answers_alike(one, other) or _answers_alike(other, one)


def clash(one: Footprint, other: Footprint, strict: bool = False, distinct: bool = False) -> bool:
    """Tell whether two items repeat or give away one another. Only wh-questions may share a sentence.

    If `strict` or `distinct`, items of two sentences may not make the same point.
    """
    if one.sentences & other.sentences and (strict or not (one.is_question and other.is_question)):
        return True
    overlap = len(one.question & other.question) / max(1, len(one.question | other.question))
    same_answer = bool(one.answer) and one.answer == other.answer and overlap >= 0.3
    if (strict or distinct) and not one.sentences & other.sentences and _same_point(one, other):
        return True
    repeats = overlap >= 0.8 or bool(one.answer_words & other.answer_words) or same_answer
    return repeats or _gives_away(one, other, strict) or _gives_away(other, one, strict)


class Chosen:
    """The items of a quiz. A new one is compared only with those that it could clash with, in linear time.

    A clash needs the same sentence, term or answer, most of one item's question within the other item or, if `strict`,
    an answer within a question. In the last two cases the other item has one of the rarest lemmas of what is within it.
    """

    def __init__(self, drafts: Iterable[Draft], strict: bool, distinct: bool = False) -> None:
        self._counts = Counter(word.lemma.lower() for one in drafts for word in one.shown[0].words)
        self._filed: dict[object, list[Footprint]] = defaultdict(list)
        self._strict, self._distinct = strict, distinct
        self._items: list[Footprint] = []

    def _rarest(self, item: Footprint) -> Collection[str]:
        lemmas = sorted(sorted(item.question), key=self._counts.__getitem__)
        answer = sorted(sorted(item.answer), key=self._counts.__getitem__)[: self._strict]
        return lemmas[: len(lemmas) - int(ALIKE * len(lemmas)) + 1] + answer or item.answer

    def _keys(self, item: Footprint, rare: str, any_: str) -> list[object]:
        keys: list[object] = [*item.sentences, *filter(None, (item.answer, item.defined))]
        keys += [(rare, lemma) for lemma in self._rarest(item)]
        return keys + [(any_, lemma) for lemma in item.question | item.answer]

    def clashing(self, item: Footprint) -> Footprint | None:
        """Find an item of the quiz that a new one clashes with."""
        near = [other for key in self._keys(item, "any", "rare") for other in self._filed.get(key, ())[-RECENT:]]
        near += self._items[-RECENT:] if self._strict or self._distinct else []
        return next((other for other in dict.fromkeys(near) if clash(item, other, self._strict, self._distinct)), None)

    def add(self, item: Footprint) -> None:
        """Put an item into the quiz."""
        self._items.append(item)
        for key in self._keys(item, "rare", "any"):
            self._filed[key].append(item)
