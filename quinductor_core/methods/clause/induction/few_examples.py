"""For a grammar that rests on few examples: finds the seeds that would mislead, and makes the others go further."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.candidates.restating import restate
from quinductor_core.methods.clause.induction.alignment import Asking, Lesson
from quinductor_core.methods.clause.induction.generalising import Evidence, choose_askings, choose_frames
from quinductor_core.methods.clause.induction.rules import write_rules
from quinductor_core.methods.clause.induction.targets import Target
from quinductor_core.methods.examples import Lost
from quinductor_core.templates.candidate import source_words
from quinductor_core.trees.tree import Word

_SMALL_TAGS = ("ADP", "DET", "PART", "PUNCT", "SCONJ")
# What a question phrase asks for, as far as that is the same in every language.
_SORTS: dict[str, str] = {
    **dict.fromkeys((Kind.PERSON, Kind.GROUP), "a person"),
    **dict.fromkeys((Kind.THING, Kind.ANIMAL), "a thing"),
    **dict.fromkeys((Kind.TIME, Kind.YEAR, Kind.OCCASION), "a time"),
    **dict.fromkeys((Kind.REASON, Kind.PURPOSE), "a reason"),
    Kind.PLACE: "a place",
}
_ARGUMENTS = (("nsubj",), ("obj",), ())
_COUNTABLE = (Kind.THING, Kind.ANIMAL, Kind.PERSON, Kind.PLACE, Kind.GROUP)


def _letters(texts: Iterable[str]) -> list[str]:
    return [re.sub(r"[\s'’-]", "", text.lower()) for text in texts]


def check_round_trip(
    lesson: Lesson, clause: Clause, question: Sequence[Word], answer: Sequence[Word], grammar: Grammar
) -> None:
    """Raise Lost unless a seed's lesson gives its own question and answer back. The question may leave words out."""
    alone, wanted = [(lesson, True)], "".join(_letters(word.form for word in question))
    rules = write_rules(choose_frames(alone, 1, any_order=True), choose_askings(alone, 1), grammar)
    given = {clause.source(word) for word in answer if word.upos not in _SMALL_TAGS}
    reason = "the parser misreads its sentence"
    for candidate in (restate(one, clause, grammar) for one in rules.candidates(clause.tree)):
        found = source_words(candidate.answer)
        own = {word for word in found if word.upos not in _SMALL_TAGS}
        if not (own == given or (lesson.target.part and own <= given)):
            reason = f"the parser takes the answer to be '{' '.join(word.form for word in found)}'"
            continue
        texts = [piece.text for piece in candidate.question if not piece.word or piece.word.upos != "PUNCT"]
        ends = {0}
        for text in _letters(texts):
            ends |= {end + len(text) for end in ends if wanted.startswith(text, end)}
        if len(wanted) in ends:
            return
        reason = f"by its own lesson the question would be '{' '.join(texts)}'"
    raise Lost(reason)


def _kind(target: Target) -> str:
    return next(one.removeprefix(KIND) for one in target.features if one.startswith(KIND))


def _sort(target: Target) -> str:
    sort = "" if target.part else _SORTS.get(_kind(target), "")
    return "a thing" if sort == "a place" and target.relations in _ARGUMENTS else sort


def outvoted(lessons: Mapping[int, Lesson]) -> dict[int, str]:
    """Find the seeds that the others speak against, with the reason. Each sort of answer keeps one question phrase."""
    sorts: dict[Asking, Counter[str]] = defaultdict(Counter)
    for lesson in lessons.values():
        # "What is a teacher?" does not make "what" ask for people.
        if lesson.target.relations and (sort := _sort(lesson.target)):
            sorts[lesson.asking][sort] += 1
    lost, votes = {}, defaultdict[Target, Counter[Asking]](Counter)
    for at, lesson in lessons.items():
        own, (usual, count) = _sort(lesson.target), [*sorts[lesson.asking].most_common(1), ("", 0)][0]
        if own and lesson.target.relations and count >= 3 * sorts[lesson.asking][own]:
            lost[at] = f"the parser takes the answer for {own}, and '{_said(lesson.asking)}' mostly asks for {usual}"
        else:
            votes[lesson.target][lesson.asking] += 1
    for at, lesson in lessons.items():
        if at not in lost:
            own_votes, sort = votes[lesson.target], _sort(lesson.target)
            best = max(own_votes, key=lambda one: (own_votes[one] + sorts[one][sort] / 2, -len(one.phrase)))
            if best != lesson.asking:
                lost[at] = f"other examples ask for such an answer with '{_said(best)}'"
    return lost


def _said(asking: Asking) -> str:
    return " ".join(asking.phrase).replace("<counted>", "…")


def _like(target: Target, askings: Iterable[Asking]) -> Sequence[str]:
    """Give the other kinds that are asked for as a target's is."""
    kind, argument = _kind(target), target.relations in _ARGUMENTS
    if target.part:
        return _COUNTABLE if kind in _COUNTABLE else ()
    if kind == Kind.TIME or (kind == Kind.YEAR and all(len(one.phrase) == 1 for one in askings)):
        return Kind.TIME, Kind.YEAR
    if kind in (Kind.THING, Kind.ANIMAL) and argument:
        return Kind.THING, Kind.ANIMAL, Kind.PLACE
    return (Kind.GROUP,) if kind == Kind.PERSON and target.relations in (("nsubj",), ("obl:agent",)) else ()


def with_like_kinds(askings: dict[Target, dict[Asking, Evidence]]) -> dict[Target, dict[Asking, Evidence]]:
    """Lend each asking to the kinds that no example covers and that take the same word, as animals do beside things."""
    lent: dict[Target, dict[Asking, Evidence]] = {}
    for target, options in askings.items():
        for kind in _like(target, options) if options else ():
            features = sorted(KIND + kind if one.startswith(KIND) else one for one in target.features)
            lent.setdefault(target._replace(features=tuple(features)), dict.fromkeys(options, Evidence(seeds=1)))
    return lent | {target: options for target, options in askings.items() if options or target not in lent}
