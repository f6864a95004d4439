"""Keeps what the lessons agree on: one frame for each shape of clause, a few askings for each target."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.analysis.links import IMPLIED
from quinductor_core.methods.clause.induction.alignment import HEAD, LEMMA, PHRASE, SUBJECT, Asking, ClauseShape, Lesson
from quinductor_core.methods.clause.induction.targets import Target
from quinductor_core.templates.expressions import ZONES

# A seed is a deliberate example, so it outvotes a few stray ones.
SEED_WEIGHT = 5
MIN_SHARE = 0.25

Key = TypeVar("Key")
Choice = TypeVar("Choice")


class Evidence(NamedTuple):
    """How many public examples and seeds show something."""

    public: int = 0
    seeds: int = 0

    @property
    def weight(self) -> int:
        """Its votes."""
        return self.public + SEED_WEIGHT * self.seeds


def _tally(votes: Iterable[tuple[Key, Choice, bool]]) -> dict[Key, dict[Choice, Evidence]]:
    tally: dict[Key, dict[Choice, Evidence]] = defaultdict(dict)
    for key, choice, seed in votes:
        public, seeds = tally[key].get(choice, Evidence())
        tally[key][choice] = Evidence(public + (not seed), seeds + seed)
    return tally


def without_needless_features(lessons: list[tuple[Lesson, bool]]) -> list[tuple[Lesson, bool]]:
    """Merge the shapes that differ only in their verb's features, unless most of them add an auxiliary."""
    seeded = {lesson.shape[:-1] for lesson, seed in lessons if seed}
    lead: Counter[object] = Counter()
    for lesson, seed in lessons:
        if seed or lesson.shape[:-1] not in seeded:
            lead[lesson.shape[:-1]] += 1 if lesson.adds_auxiliary else -1
    return [
        (lesson if lead[lesson.shape[:-1]] > 0 else lesson._replace(shape=lesson.shape._replace(features=())), seed)
        for lesson, seed in lessons
    ]


def _zone_order(lessons: list[tuple[Lesson, bool]]) -> list[str]:
    """Order the zones for where they meet. `front` goes last, unless most examples put it before another."""
    lead: Counter[str] = Counter()
    for lesson, seed in lessons:
        names = list(lesson.zones)
        for name in names if "front" in names else ():
            if name != "front" and lesson.zones[name] == lesson.zones["front"]:
                lead[name] += (SEED_WEIGHT if seed else 1) * (1 if names.index("front") < names.index(name) else -1)
    order = ["middle", "back"]
    order.insert(0 if lead["middle"] > 0 else 1 if lead["back"] > 0 else 2, "front")
    return order


def _asks_late(lessons: list[tuple[Lesson, bool]]) -> bool:
    """Tell whether the parts that stand before a verb mostly stand before the question phrase too."""
    places = [
        place <= lesson.frame.index(PHRASE)
        for lesson, _ in lessons
        for name, place in lesson.zones.items()
        if name != "back"
    ]
    return 2 * sum(places) > len(places)


def _with_zones(
    frame: tuple[str, ...], shown: dict[str, Counter[int]], order: list[str], late: bool
) -> tuple[str, ...]:
    """Put each zone where most examples do; with no example, beside the head as in a statement."""
    head = next((at for at, slot in enumerate(frame) if slot in (HEAD, LEMMA)), len(frame))
    after_subject = frame.index(SUBJECT) + 1 if SUBJECT in frame else 0
    places = {"middle": max(head, after_subject), "back": len(frame), "front": len(frame)}
    if late:
        places |= {"front": 0, "middle": frame.index(PHRASE)}
    places |= {name: votes.most_common(1)[0][0] for name, votes in shown.items()}
    if frame[0] == PHRASE and not late:
        # What people put before a fronted question phrase needs punctuation of its own; at the end it needs none.
        places = {name: place or len(frame) for name, place in places.items()}
    slots: list[str] = []
    for at in range(len(frame) + 1):
        slots += [f"{{{name}}}" for name in order if places[name] == at]
        slots += frame[at : at + 1]
    return tuple(slots)


def _is_narrower(one: ClauseShape | Target, other: ClauseShape | Target) -> bool:
    return set(one.features) > set(other.features) and one._replace(features=()) == other._replace(features=())


def choose_frames(
    lessons: list[tuple[Lesson, bool]], min_support: int, any_order: bool = False
) -> dict[ClauseShape, tuple[tuple[str, ...], Evidence]]:
    """Give each shape the frame of its seeds, or else of most examples. Each lesson comes with whether it is a seed.

    With `any_order`, the examples may also show that the question phrase stands before the verb, and not first.
    """
    shown: dict[tuple[str, ...], dict[str, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for lesson, seed in lessons:
        for name in ZONES:
            if name in lesson.zones:
                shown[lesson.frame][name][lesson.zones[name]] += SEED_WEIGHT if seed else 1
    late = any_order and _asks_late(lessons)
    order = ["front", "middle", "back"] if late else _zone_order(lessons)
    tally = _tally((lesson.shape, lesson.frame, seed) for lesson, seed in lessons)
    frames = {}
    for shape, options in tally.items():
        frame, evidence = max(options.items(), key=lambda option: (option[1].seeds, option[1].public))
        majority = 2 * evidence.weight > sum(other.weight for other in options.values())
        if evidence.seeds or (majority and evidence.public >= min_support):
            frames[shape] = frame and _with_zones(frame, shown[frame], order, late), evidence
    # A guard cannot demand that a feature is absent, so a shape that lacks some would claim the others' clauses.
    return {
        shape: chosen
        for shape, chosen in frames.items()
        if not any(_is_narrower(other, shape) and frames[other][0] != chosen[0] for other in frames)
    }


def choose_askings(lessons: list[tuple[Lesson, bool]], min_support: int) -> dict[Target, dict[Asking, Evidence]]:
    """Give each target its seeds' askings, and those that a fair share of its public examples use."""
    chosen = {}
    for target, options in _tally((lesson.target, lesson.asking, seed) for lesson, seed in lessons).items():
        least = MIN_SHARE * sum(evidence.weight for evidence in options.values())
        chosen[target] = {
            asking: evidence
            for asking, evidence in options.items()
            if evidence.seeds or evidence.public >= max(min_support, least)
        }
    # A target that lacks a feature, perhaps by the parser's slip, would claim the answers that have it.
    return {
        target: {
            asking: evidence
            for asking, evidence in options.items()
            if all(asking in theirs for other, theirs in chosen.items() if theirs and _is_narrower(other, target))
        }
        for target, options in chosen.items()
    }


def with_implied_reasons(askings: dict[Target, dict[Asking, Evidence]]) -> dict[Target, dict[Asking, Evidence]]:
    """Ask for a reason in another clause as most examples ask for one in the same clause."""
    reason, votes = KIND + Kind.REASON, Counter[Asking]()
    for target, options in askings.items():
        if reason in target.features and target.asked == "other":
            votes.update({asking: one.weight for asking, one in options.items() if not asking.stranded})
    predicates = dict.fromkeys(target.predicate for target in askings if target.predicate != "apposition")
    usual = {asking: Evidence(seeds=1) for asking, _ in votes.most_common(1)}
    return askings | {Target(predicate, ("advcl",), None, (IMPLIED, reason), ""): usual for predicate in predicates}
