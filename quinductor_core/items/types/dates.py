"""A text's dated events: claims with one year, which is taken out of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.items.draft import lemmas_of
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import StatementList, content_words, without_phrases
from quinductor_core.trees.tree import Word

SHORTEST_EVENT, USUAL_EVENT, LONGEST_EVENT, LONGEST_DATE = 2, 6, 13, 4

_YEAR = re.compile(r"(?:1\d|20)\d\d(?!\d)")


class Dated(NamedTuple):
    """An `event` without the phrase that has its `year`, and that phrase as the text has it."""

    year: int
    date: str
    event: Statement


def _date(statement: Statement) -> tuple[int, list[Word]] | None:
    """Give the one year that a statement has, and the phrase that dates its clause by it."""
    sentence = statement.sentence
    years = [word for word in statement.words if _YEAR.match(word.form)]
    for one in sentence.dependents(statement.head, "obl", "nmod", "advmod", "nummod") if len(years) == 1 else ():
        own, kind = sentence.tree.subtree(one), kind_of(sentence.labels, one)
        dates = kind in (Kind.TIME, Kind.YEAR) or (one is years[0] and kind != Kind.DURATION)
        if dates and years[0] in own and len(lemmas_of(own)) <= LONGEST_DATE:
            return int(years[0].form[:4]), own
    return None


def dated_events(statements: StatementList, claims: Iterable[Statement]) -> list[Dated]:
    """Give an event for each year, the earliest first. No two are of one sentence, or say much the same."""
    by_year: dict[int, Dated] = {}
    for claim in sorted(claims, key=lambda one: abs(content_words(one) - USUAL_EVENT - 1)):
        sentence, date = claim.sentence, _date(claim)
        if not date or date[0] in by_year or claim.loose or sentence.marked(claim.head, Label.NEGATION):
            continue
        event = statements.again(claim, without_phrases(sentence, claim.head, claim.words, {one.id for one in date[1]}))
        said = lemmas_of(event.words)
        others = [(one.event.sentence, lemmas_of(one.event.words)) for one in by_year.values()]
        fresh = all(other is not sentence and 2 * len(said & own) <= len(said | own) for other, own in others)
        # A verb that now comes first has lost what held its place.
        opener, finite = event.words[:1], (claim.head, *sentence.dependents(claim.head, "aux", "cop"))
        headless = opener != claim.words[:1] and any(word in finite for word in opener)
        if fresh and not headless and SHORTEST_EVENT <= content_words(event) <= LONGEST_EVENT:
            by_year[date[0]] = Dated(date[0], statements.again(claim, date[1]).text, event)
    return [by_year[year] for year in sorted(by_year)]


def spread(events: list[Dated], count: int) -> list[Dated]:
    """Take some events, as far apart as they can be."""
    count = min(count, len(events))
    return [events[place * (len(events) - 1) // max(1, count - 1)] for place in range(count)]
