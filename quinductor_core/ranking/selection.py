"""Chooses a quiz: the items of most worth that go together, spread over the text, the kinds and the question words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple
from zlib import crc32

from quinductor_core.analysis.kinds import AMOUNTS, TIMES, kind_of
from quinductor_core.items.draft import Draft
from quinductor_core.items.pair import MATCHING, ORDERING, QUESTION, TRUE_FALSE, WITH_OPTIONS
from quinductor_core.ranking.clashes import Chosen, Footprint

PARTS = 5
USUAL_LENGTH = 10
# What each chosen item takes from the worth of another in its part of the text, of its kind, and of its variety.
SAME_PART, SAME_KIND, SAME_VARIETY, SAME_QUESTION_WORD = 0.025, 0.02, 0.01, 0.04
# What the first item of a kind gains in a mixed quiz.
NEW_KIND = 0.08
# An item gains so much by the chance of good options, in full from `LIKELY` on, and a little by having any.
OPTIONS_BONUS, ANY_OPTIONS, LIKELY = 0.13, 0.02, 0.55
# So many of the items that can have options are sure to be given them.
GIVEN = 0.8
# An item with a fault costs a teacher more than a trivial one does.
FAULT = 0.3
QUESTIONS_SHARE, NUMBERS_SHARE = 0.4, 0.4
# Past a usual quiz's length, no question word may take more than this share.
MAX_SHARE = 0.6


class _Queue(NamedTuple):
    kind: str
    variety: str
    part: int
    has_options: bool
    is_number: bool


def is_number(draft: Draft) -> bool:
    """Tell whether an item's answer is a number or a date."""
    answer = draft.answer
    if answer is None:
        return False
    counted = any(word.upos == "NUM" for word in answer.words) or any(map(str.isdigit, draft.pair.answer))
    return counted or kind_of(answer.sentence.labels, answer.head) in (*TIMES, *AMOUNTS)


def worth_of(draft: Draft) -> float:
    """Give a judged draft's worth."""
    return draft.pair.worth or 0


class Selection:
    """A quiz in the making, which has the items `beside` from the start. `lost` says why each draft is not in it.

    A wh-question that scores under `sound` is picked only after every other.
    """

    def __init__(self, drafts: Sequence[Draft], limit: int | None, beside: Iterable[Draft], sound: float) -> None:
        self._sound = sound
        self.chosen: list[Draft] = []
        self.lost: dict[Draft, str] = {}
        self._limit, beside = limit, list(beside)
        kinds = {draft.pair.type for draft in (*drafts, *beside)}
        self._length_in_view = USUAL_LENGTH if limit is None else min(USUAL_LENGTH, limit + len(beside))
        self._mixed = len(kinds) > 1
        self._length = max((one.sentence.tree.start for one in (*drafts, *beside)), default=0) + 1
        strict = self._mixed or (limit is not None and kinds != {QUESTION})
        self._quiz = Chosen(drafts, strict, distinct=limit is not None)
        self._counts: Counter[object] = Counter()
        self._questions: dict[int, str] = {}
        self._chances: Mapping[Draft, float] = {}
        self._planned = 0
        statements = sorted((one for one in drafts if one.pair.type == TRUE_FALSE), key=self._merit)
        self._best_statement = {one.variety: self._merit(one) for one in statements}
        # The text tosses a coin for which comes first.
        answers, coin = sorted(self._best_statement) or [""], statements and statements[-1].pair.question
        self._first_answer = answers[crc32(repr(coin).encode()) % len(answers)]
        for draft in beside:
            self._count(draft, Footprint(draft), self._queue(draft, bool(draft.pair.distractors)))

    def _merit(self, draft: Draft) -> float:
        doubtful = bool(draft.candidate) and draft.pair.score < self._sound
        return worth_of(draft) - FAULT * (1 - draft.faultless) - 2 * doubtful

    def _queue(self, draft: Draft, has_options: bool) -> _Queue:
        part = PARTS * draft.sentence.tree.start // self._length
        return _Queue(draft.pair.type, draft.variety, part, has_options, has_options and is_number(draft))

    def _count(self, draft: Draft, item: Footprint, queue: _Queue) -> None:
        self._quiz.add(item)
        self._questions[id(item)] = draft.pair.question.partition("\n")[0]
        self._counts.update(["all", queue.kind, queue[:2], queue.part])
        self._counts.update(["options"] * queue.has_options + ["numbers"] * queue.is_number)

    def _take(self, draft: Draft, queue: _Queue) -> None:
        if other := self._quiz.clashing(item := Footprint(draft)):
            self.lost[draft] = f"it repeats, gives away or is given away by: {self._questions[id(other)]}"
        else:
            self._count(draft, item, queue)
            self.chosen.append(draft)

    def _is_full(self, limit: int | None = None) -> bool:
        return self._limit is not None and len(self.chosen) >= (self._limit if limit is None else limit)

    def _has_room(self, queue: _Queue) -> bool:
        counts, count = self._counts, self._counts["all"] + 1
        if queue.kind == TRUE_FALSE:
            return 2 * counts[queue[:2]] <= counts[TRUE_FALSE]
        if queue.kind in (MATCHING, ORDERING) and self._mixed:
            return counts[queue.kind] < ceil(count / USUAL_LENGTH)
        if queue.kind == QUESTION and queue.variety and count > USUAL_LENGTH:
            return counts[queue[:2]] + 1 <= MAX_SHARE * count or self._mixed
        return True

    def _with_options(self, draft: Draft) -> float:
        chance = self._chances.get(draft, 0)
        return self._merit(draft) + OPTIONS_BONUS * min(1, chance / LIKELY) + ANY_OPTIONS * (chance > 0)

    def _value(self, queue: _Queue, draft: Draft) -> tuple[bool, float]:
        counts = self._counts
        variety = SAME_QUESTION_WORD if queue.kind == QUESTION else SAME_VARIETY
        crowd = SAME_PART * counts[queue.part] + variety * counts[queue[:2]]
        crowd += (SAME_KIND * counts[queue.kind] or -NEW_KIND) * self._mixed
        with_options = GIVEN * max(counts["options"] + 1, self._planned)
        too_many = queue.is_number and counts["numbers"] + 1 > NUMBERS_SHARE * max(with_options, 3)
        # Each item is a greater share of a short quiz, and a lesser one of a long quiz.
        crowd *= USUAL_LENGTH / max(counts["all"] + 1, self._length_in_view)
        return not too_many, self._with_options(draft) - crowd + self._turn(queue)

    def _turn(self, queue: _Queue) -> float:
        """Let a false statement be no likelier than a true one, though it is worth more, or pupils would guess."""
        if queue.kind != TRUE_FALSE:
            return 0
        out_of_turn = self._counts[TRUE_FALSE] % 2 == 0 and queue.variety != self._first_answer
        return max(self._best_statement.values()) - self._best_statement[queue.variety] - out_of_turn

    def _fill(self, queues: dict[_Queue, list[Draft]], limit: int | None = None, kind: str | None = None) -> None:
        while not self._is_full(limit):
            open_ = [key for key, own in queues.items() if own and kind in (None, key.kind) and self._has_room(key)]
            if not open_:
                return
            best = max(open_, key=lambda key: self._value(key, queues[key][-1]))
            self._take(queues[best].pop(), best)

    def keep(self, drafts: Iterable[Draft]) -> None:
        """Take a ranker's own choice of wh-questions, in its order, until they have their share of the quiz."""
        for draft in drafts:
            if self._is_full(self._questions_wanted()):
                return
            self._take(draft, self._queue(draft, False))

    def _questions_wanted(self) -> int:
        beside = self._counts["all"] - len(self.chosen)
        own = sum(draft.pair.type == QUESTION for draft in self.chosen)
        wanted = ceil(QUESTIONS_SHARE * ((self._limit or 0) + beside)) - (self._counts[QUESTION] - own)
        return min(wanted, self._limit or 0)

    def choose(self, drafts: Sequence[Draft], chances: Mapping[Draft, float] | None = None) -> list[Draft]:
        """Pick greedily by worth, less what the quiz has already of the same. Wh-questions get their share first.

        `chances` has a draft's chance of getting good options.
        """
        self._chances = chances or {}
        if all(draft.pair.type in WITH_OPTIONS for draft in drafts):
            # A sentence seldom gives two items, so this many can be counted on from the start.
            self._planned = min(self._limit or 0, len({one.sentence for one in drafts if self._chances.get(one)}))
        queues: dict[_Queue, list[Draft]] = defaultdict(list)
        # Of equals, the earliest is popped first.
        for draft in sorted(drafts, key=self._with_options, reverse=True)[::-1]:
            queues[self._queue(draft, self._chances.get(draft, 0) > 0)].append(draft)
        if self._mixed and self._limit is not None:
            self._fill(queues, self._questions_wanted(), QUESTION)
        self._fill(queues)
        for key, own in queues.items():
            why = "the quiz is full" if self._is_full() else f"the quiz has enough of its sort, {key.variety}"
            self.lost |= dict.fromkeys(own, why)
        return self.chosen
