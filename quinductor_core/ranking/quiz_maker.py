"""From drafts of every kind to the finished items of a quiz."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.draft import Draft, located
from quinductor_core.items.item_type import ItemType, drafts_of
from quinductor_core.items.pair import MATCHING, ORDERING, QUESTION, TERM, TRUE_FALSE, WITH_OPTIONS, Pair
from quinductor_core.items.wordings import accepted_wordings
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.ranking.request import MIXED, Request, check_types
from quinductor_core.ranking.selection import Selection, worth_of
from quinductor_core.ranking.worth import Judge

DEFAULT_MIN_WORTH = 0.1
"""A quiz of a given length leaves out what is worth less."""
# For each place in a quiz, so many drafts of each kind are asked whether they can have options.
SHORTLIST = 4


def default_min_score(kind: str) -> float:
    """Give the least score of a kind beside wh-questions. An item of several parts is seldom sure to have no fault."""
    return 0.5 if kind in (MATCHING, ORDERING) else 0.65


def default_min_worth(kind: str) -> float:
    """Give the least worth in a quiz of a given length. True statements are worth little, but false ones need them."""
    return 0 if kind == TRUE_FALSE else DEFAULT_MIN_WORTH


class Choice(NamedTuple):
    """The drafts of a quiz, and why each of the others is not in it."""

    chosen: list[Draft]
    lost: dict[Draft, str]


def _shortlist(document: AnalysedDocument, drafts: Sequence[Draft], request: Request) -> dict[Draft, float]:
    """Give the drafts' chances of good options. That is costly, so only the best of each kind get one."""
    if not request.choices:
        return {}
    from quinductor_core.items.choices import chance_of_options

    by_kind: dict[str, list[Draft]] = defaultdict(list)
    for draft in sorted(drafts, key=lambda one: -worth_of(one)):
        by_kind[draft.pair.type].append(draft)
    best = [draft for kind in WITH_OPTIONS for draft in by_kind[kind][: request.limit and SHORTLIST * request.limit]]
    return {draft: chance_of_options(document, draft, request.choices) for draft in best}


class QuizMaker:
    """One language's kinds of item, and its judge of their worth. `usual_floor` is the model's least score."""

    def __init__(self, pack: LanguagePack, usual_floor: float) -> None:
        self._pack, self._usual_floor, self.judge = pack, usual_floor, Judge(pack)

    @cached_property
    def _kinds(self) -> dict[str, ItemType]:
        return {name: registry().make("item type", name, ItemType, self._pack) for name in registry().item_type_names()}

    def types(self, request: Request) -> list[str]:
        """List the kinds that a request asks for. `mixed` has those that are good enough in this language."""
        check_types(asked := request.types or [QUESTION])
        mixed = [QUESTION, *(name for name, kind in self._kinds.items() if kind.in_mixed)] if MIXED in asked else []
        mixed = [name for name in mixed if name not in self.judge.not_mixed]
        return list(dict.fromkeys([*mixed, *(name for name in asked if name != MIXED)]))

    def drafts(self, document: AnalysedDocument, types: Sequence[str]) -> list[Draft]:
        """Give the drafts of the kinds beside wh-questions, and the questions that the document has itself."""
        if QUESTION in types and TERM not in types and any(block.terms for block in document.blocks):
            from quinductor_core.items.types.term import own_questions

            own = list(own_questions(document))
        else:
            own = []
        others = [one for name in types if name != QUESTION for one in drafts_of(name, self._kinds[name], document)]
        if others:
            from quinductor_core.items.types.claims import Claims
            from quinductor_core.items.types.statements import StatementList

            document.forget(Claims, StatementList)
        return own + others

    def _shortfall(self, draft: Draft, request: Request, standalone: dict[Draft, bool], in_order: bool) -> str | None:
        """Say why a draft is not good enough, whatever else the quiz has."""
        pair, min_score, min_worth = draft.pair, request.min_score, request.min_worth
        if min_worth is None:
            exempt = in_order and draft.candidate
            min_worth = default_min_worth(pair.type) if request.limit and min_score is None and not exempt else 0
        if min_score is None:
            min_score = 0 if draft.candidate else default_min_score(pair.type)
        if pair.score < min_score:
            return f"its score is under {min_score:g}"
        if worth_of(draft) < min_worth:
            return f"its worth is under {min_worth:g}"
        if request.standalone and not standalone[draft]:
            return "it cannot be looked up without the passage"
        return None

    def choose(self, document: AnalysedDocument, drafts: list[Draft], request: Request, in_order: bool) -> Choice:
        """Judge drafts, and choose a quiz. With `in_order`, the wh-questions are a ranker's own choice."""
        floor = request.min_score
        if floor is not None and floor > self._usual_floor and not (request.limit or request.types):
            # Without a limit, a higher floor only takes questions away, and brings in none that had lost to them.
            chosen, lost = self.choose(document, drafts, replace(request, min_score=None), in_order)
            lost |= {draft: f"its score is under {floor:g}" for draft in chosen if draft.pair.score < floor}
            return Choice([draft for draft in chosen if draft not in lost], lost)
        standalone, lost = self.judge.judge(document, drafts), {}
        for draft in drafts:
            pair = draft.pair
            if request.refuses(pair):
                lost[draft] = "it was removed"
            elif why := self._shortfall(draft, request, standalone, in_order):
                lost[draft] = why
        good = [draft for draft in drafts if draft not in lost]
        ranked = [draft for draft in good if in_order and draft.candidate]
        if len(ranked) == len(good) and not request.beside:
            return Choice(
                good[: request.limit], lost | dict.fromkeys(good[request.limit or len(good) :], "the quiz is full")
            )
        beside = [one for pair in request.beside if (one := located(document, pair))]
        selection = Selection(good, request.limit, beside, self._usual_floor)
        selection.keep(ranked)
        taken = {*selection.lost, *selection.chosen}
        rest = [draft for draft in good if draft not in taken]
        return Choice(selection.choose(rest, _shortlist(document, rest, request)), lost | selection.lost)

    def finish(self, document: AnalysedDocument, drafts: list[Draft], request: Request) -> list[Pair]:
        """Put a quiz's items in order, with their options and their accepted wordings."""
        # A document's own entries are all worth the same, and stay in its order.
        drafts = sorted(drafts, key=lambda one: 0 if one.judged else one.pair.answer_start)
        if request.order == "text":
            drafts = sorted(drafts, key=lambda one: (one.sentence.tree.start, one.pair.answer_start))
        elif request.order or request.types:
            drafts = sorted(drafts, key=lambda one: -worth_of(one))
        else:
            drafts = sorted(drafts, key=lambda one: -one.pair.score)
        if request.choices:
            from quinductor_core.items.choices import give_options

            give_options(document, drafts, request.choices, request.seed)
        for draft in drafts:
            draft.change(accepted=draft.pair.accepted or accepted_wordings(document, draft))
        return [draft.pair for draft in drafts]
