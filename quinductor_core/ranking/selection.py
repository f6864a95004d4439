"""Chooses a quiz: good pairs that neither repeat nor give away one another, spread over the text and over kinds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from quinductor_core.analysis.sentence import CONTENT_TAGS
from quinductor_core.ranking.ranker import Scored
from quinductor_core.templates.candidate import Candidate, shown_answer, source_words
from quinductor_core.trees.tree import Tree, Word

PARTS = 5
KIND_PENALTY = 0.3
PART_PENALTY = 0.1
ALIKE = 0.6
# Past a quiz's length, no question word may take more than its share.
FREE_PLACES, MAX_SHARE = 10, 0.6


class Variety(NamedTuple):
    """What a quiz should not have too many of."""

    question_word: str
    is_definition: bool


class _Item(NamedTuple):
    scored: Scored
    question: frozenset[str]
    answer: frozenset[str]
    question_words: frozenset[tuple[int, int]]
    answer_words: frozenset[tuple[int, int]]


def _item(scored: Scored) -> _Item:
    candidate = scored[0]
    context = candidate.context

    def lemmas(words: Iterable[Word]) -> frozenset[str]:
        return frozenset(word.lemma.lower() for word in words if word.upos in CONTENT_TAGS)

    def places(words: Iterable[Word], tree: Tree = candidate.tree) -> frozenset[tuple[int, int]]:
        return frozenset((id(tree), word.id) for word in words if word.upos in CONTENT_TAGS)

    question, answer = source_words(candidate.question), source_words(candidate.answer)
    named = [one.referent for one in context.replaced if one.referent and one.referent is not context.answer]
    asked, answering = places(question), places(answer)
    # A reference stands where it is, whatever it names; but a clause that it brings in is the other sentence's point.
    for one in context.replaced:
        own = {(id(candidate.tree), word.id) for word in (*question, *answer) if word.start == one.start}
        clause = one.referent and one.sort in ("reason", "event")
        own = set(places(one.referent.words, one.referent.tree)) if one.referent and clause else own
        if one.referent and one.referent is context.answer:
            answering |= own
        else:
            asked |= own
    # A name from the same sentence shows that part of it, and no two answers are the same mention.
    asked = asked.union(*(places(one.words) for one in named if one.tree is candidate.tree))
    answering |= {(-tree, word) for tree, word in places(shown_answer(candidate).words, shown_answer(candidate).tree)}
    shown = lemmas([*question, *(word for one in named for word in one.words)])
    return _Item(scored, shown, lemmas(shown_answer(candidate).words), asked, answering)


def _gives_away(one: _Item, other: _Item) -> bool:
    """Tell whether `one`'s question shows `other`'s answer, in the same place or about the same matter."""
    if other.answer_words & one.question_words:
        return True
    return other.answer <= one.question and len(other.question & (one.question | one.answer)) >= ALIKE * len(
        other.question
    )


def _clash(one: _Item, other: _Item) -> bool:
    overlap = len(one.question & other.question) / max(1, len(one.question | other.question))
    repeats = (
        overlap >= 0.8 or bool(one.answer_words & other.answer_words) or (one.answer == other.answer and overlap >= 0.3)
    )
    return repeats or _gives_away(one, other) or _gives_away(other, one)


class _Quiz:
    """The chosen pairs. A new one is compared with the few that it could clash with, so that a book takes linear time.

    A clash needs the same sentence, the same answer, or most of one pair's question within the other pair. In the
    last case the other pair has one of that question's rarest lemmas.
    """

    def __init__(self, scored: Sequence[Scored]) -> None:
        self._counts = Counter(word.lemma.lower() for one, _ in scored for word in source_words(one.question))
        self._filed: dict[object, list[_Item]] = defaultdict(list)

    def _rarest(self, item: _Item) -> Collection[str]:
        lemmas = sorted(item.question, key=self._counts.__getitem__)
        return lemmas[: len(lemmas) - int(ALIKE * len(lemmas)) + 1] or item.answer

    def admits(self, item: _Item) -> bool:
        """Add a pair, unless it clashes with one that shares a lemma with it."""
        lemmas, rarest = item.question | item.answer, self._rarest(item)
        same = [("sentence", id(item.scored[0].tree)), ("answer", item.answer)]
        sought = [*same, *(("rare", lemma) for lemma in lemmas), *(("any", lemma) for lemma in rarest)]
        near = (other for key in sought for other in self._filed.get(key, ()))
        if any(_clash(item, other) and lemmas & (other.question | other.answer) for other in near):
            return False
        for key in (*same, *(("rare", lemma) for lemma in rarest), *(("any", lemma) for lemma in lemmas)):
            self._filed[key].append(item)
        return True


def choose(scored: Sequence[Scored], variety_of: Callable[[Candidate], Variety], good: float) -> list[Scored]:
    """Pick greedily by score, less a penalty for the kinds and the parts of the text that are well covered.

    Pairs that score at least `good` are picked before any other, so that variety never costs a sound pair its place.
    """
    length = max((candidate.tree.start + len(candidate.tree.text) for candidate, _ in scored), default=1)
    chosen: list[Scored] = []
    kinds: Counter[Variety] = Counter()
    words: Counter[str] = Counter()
    parts: Counter[int] = Counter()
    quiz = _Quiz(scored)
    for band in ([one for one in scored if one[1] >= good], [one for one in scored if one[1] < good]):
        queues: dict[tuple[Variety, int], list[Scored]] = defaultdict(list)
        for one in reversed(sorted(band, key=lambda one: -one[1])):  # noqa: C413 - of equals, the earliest pops first
            queues[variety_of(one[0]), PARTS * one[0].tree.start // length].append(one)
        while True:
            count = len(chosen) + 1
            worth = {
                (kind, part): queue[-1][1] - (KIND_PENALTY * kinds[kind] + PART_PENALTY * parts[part]) / count
                for (kind, part), queue in queues.items()
                if queue and (count <= FREE_PLACES or words[kind.question_word] + 1 <= MAX_SHARE * count)
            }
            if not worth:
                break
            kind, part = max(worth, key=worth.__getitem__)
            item = _item(queues[kind, part].pop())
            if quiz.admits(item):
                chosen.append(item.scored)
                kinds[kind] += 1
                words[kind.question_word] += 1
                parts[part] += 1
    return chosen
