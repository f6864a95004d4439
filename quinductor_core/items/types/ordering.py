"""Ordering: dated events, a story's events, and the steps of a numbered list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import log1p

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, entity_of
from quinductor_core.items.draft import Draft, Shown, lemmas_of, placed_pair
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import ORDERING, Part
from quinductor_core.items.types.claims import Claims, may_run_together
from quinductor_core.items.types.dates import dated_events, spread
from quinductor_core.items.types.definitions import is_listed
from quinductor_core.items.types.parts import ordering_text
from quinductor_core.items.types.statement import Statement, is_speaker
from quinductor_core.items.types.statements import (
    FEWEST_CONTENT_WORDS,
    SHARED,
    StatementList,
    content_words,
    shown_by,
    signs_of,
    statements_of,
    without_phrases,
)
from quinductor_core.items.types.term import AUTHORS_SCORE, AUTHORS_WORTH

FEWEST, EVENTS, MOST_STEPS = 3, 4, 7
LONGEST_EVENT, USUAL_EVENT = 11, 5
# A story is told in order, and news is not. A story has people for subjects, a hero among them, and few figures.
PEOPLE, HERO, FIGURES = 0.5, 0.15, 0.008
SENTENCES_OF_A_STORY = 120
VERSIONS = 3
# Events that are told within so many characters may well happen at once, unless the story is very short.
APART = 200
# The first of so many parts of a story is its opening.
OPENING = 10

_TIMED = (Kind.TIME, Kind.OCCASION)
_STEP = re.compile(r"(?:^|\n)[ \t]*(?:[^\W\d]+ )?(\d{1,2})[.):]?[ \t]*$")
_OWN_NUMBER = re.compile(r"\s*(?:[^\W\d]+ )?(\d{1,2})[.):]\s+")


def _happens(statement: Statement) -> bool:
    """Tell whether a statement tells of one deed that was done, at the time which the text has reached."""
    sentence, head = statement.sentence, statement.head
    verbs = (head, *sentence.dependents(head, "aux", "cop"))
    unsure = (Label.NEGATION, Label.SUPPOSITION, Label.CONDITION)
    if head.upos != "VERB" or sentence.quoted or any(sentence.marked(head, label) for label in unsure):
        return False
    helped = [one for one in verbs[1:] if one.id < head.id and one.deprel == "aux" and "Tense=Pres" not in one.features]
    lasts = any(verb.features & {"Tense=Imp", "Tense=Pqp", "Tense=Fut", "Aspect=Imp", "Mood=Imp"} for verb in verbs)
    tenses = {one for verb in verbs for one in verb.features if one.startswith("Tense=")}
    present = (tenses and "Tense=Past" not in tenses) or sentence.dependents(head, "ccomp", "xcomp")
    return not (helped or lasts or present or statement.loose)


def _is_somebody(statement: Statement) -> bool:
    sentence, subject = statement.sentence, statement.subject
    if subject is None:
        return False
    return is_speaker(sentence, subject) or kind_of(sentence.labels, subject) in (Kind.PERSON, Kind.ANIMAL)


def _draft(statements: StatementList, how: str, events: Sequence[Statement], **signs: float) -> Draft:
    tree = min((one.sentence.tree for one in events), key=lambda own: own.start)
    parts = tuple(Part(one.full(statements.stop)) for one in events)
    question, answer = ordering_text(statements.words["order_events"], parts, statements.words)
    pair = placed_pair(
        statements.document, tree, tree, (tree.start, tree.start + len(tree.text)), type=ORDERING, parts=parts,
        template=f"{ORDERING}: {how}", question=question, answer=answer, references=statements.references(*events),
    )  # fmt: skip
    own = signs_of(*events) | {f"order of {how}": 1, "parts": len(parts)} | signs
    return Draft(pair, shown_by(*events), None, own, how)


def _bare(statements: StatementList, event: Statement) -> Statement | None:
    """Take away what opens an event before its subject or verb, since "the next day" or "then" would tell its place."""
    sentence, head, tree = event.sentence, event.head, event.sentence.tree
    core = min(one.id for one in (head, *sentence.dependents(head, "nsubj", "aux", "cop")))
    adverbials = sentence.dependents(head, "advmod", "obl", "advcl", "mark", "discourse")
    if any(kind_of(sentence.labels, one) in (Kind.FREQUENCY, Kind.DURATION) for one in adverbials):
        return None
    gone = {word.id for one in adverbials if one.id < core for word in tree.subtree(one)}
    bare = statements.again(event, without_phrases(sentence, head, event.words, gone)) if gone else event
    lost_its_order = (
        gone
        and bare.words[0].id == max(gone) + 1
        and any(one.id > head.id for one in sentence.dependents(head, "nsubj"))
    )
    joins_on = any(sentence.has(word, Label.ASIDE) or sentence.has(word, Label.VAGUE) for word in bare.words)
    fits = FEWEST_CONTENT_WORDS <= content_words(bare) <= LONGEST_EVENT
    unsure = lost_its_order or joins_on or bare.loose or may_run_together(statements.document, bare)
    return bare if fits and not unsure else None


def _is_a_story(own: Sequence[Statement]) -> bool:
    words = [word for sentence in {one.sentence for one in own} for word in sentence.tree.words]
    people = [one for one in own if _is_somebody(one)]
    cast = Counter(entity_of(one.sentence, one.subject) for one in people if one.subject)
    figures = sum(word.form[:1].isdigit() for word in words) / len(words)
    return len(people) >= PEOPLE * len(own) and max(cast.values()) >= HERO * len(own) and figures <= FIGURES


def _names_a_doer(statement: Statement, cast: Counter[str]) -> bool:
    """Tell whether a statement's subject is one of the story's own people, and it has no other that is only "him"."""
    sentence, subject = statement.sentence, statement.subject
    if (
        subject is None
        or not _is_somebody(statement)
        or any(one.sort != "pronoun" and word is not subject for word, one in statement.named)
    ):
        return False
    return is_speaker(sentence, subject) or (
        cast[entity_of(sentence, subject)] > 1 and bool(entity_of(sentence, subject))
    )


def _is_a_landmark(event: Statement, verbs: Counter[str]) -> bool:
    """Tell whether a deed is done to something, and its verb is not so common in the story that it may recur."""
    sentence, head = event.sentence, event.head
    told = any(one.upos in ("NOUN", "PROPN") and one in event.words for one in sentence.dependents(head, "obj", "obl"))
    past = any("Tense=Past" in word.features for word in (head, *sentence.dependents(head, "aux")))
    untensed = not any(one.startswith("Tense=") for word in sentence.tree.words for one in word.features)
    blurred = any(one in event.words for one in sentence.dependents(head, "advmod"))
    rare = verbs[head.lemma.lower()] <= 1 + bool(sentence.dependents(head, "obj"))
    return told and rare and not blurred and (past or untensed)


def _story(statements: StatementList, own: Sequence[Statement], claims: Sequence[Statement]) -> Iterator[Draft]:
    """Take one event from each part of a story. An event that is told twice has no one place."""
    told = {one.sentence: lemmas_of(one.sentence.tree.words) for one in own}
    verbs = Counter(lemma for lemmas in told.values() for lemma in lemmas)
    cast = Counter(entity_of(one.sentence, one.subject) for one in own if one.subject)
    states = statements.own_words.get("states", "").split()
    # A story opens with how things were.
    begins = own[len(own) // OPENING].sentence.tree.start
    sure = (one for one in claims if one.sentence.tree.start >= begins and _names_a_doer(one, cast))
    deeds = (_bare(statements, one) for one in sure if _happens(one) and not is_listed(one.head, states))
    events = [one for one in deeds if one and sum(lemmas_of(one.words) <= other for other in told.values()) == 1]
    events = [one for one in events if _is_a_landmark(one, verbs)]
    sentences = list(dict.fromkeys(one.sentence for one in events))

    def flaws(event: Statement) -> float:
        sentence, head = event.sentence, event.head
        weak = sentence.has(head, Label.LIGHT) + sentence.has(head, Label.REPORTING) + (verbs[head.lemma.lower()] > 1)
        acts = bool(sentence.dependents(head, "obj", "obl"))
        # A second clause or a loose adverb blurs when a thing happened, and a word such as "then" fixes it.
        timed = any(kind_of(sentence.labels, one) in _TIMED for one in sentence.tree.children(head))
        blurs = len(sentence.dependents(head, "advmod", "advcl")) + sum(word.upos == "PRON" for word in event.words) / 2
        return weak + blurs - timed - acts + abs(content_words(event) - USUAL_EVENT) / 3

    apart = min(APART, (own[-1].sentence.tree.start - own[0].sentence.tree.start) / OPENING)
    for count in (count for count in (EVENTS, FEWEST) if len(sentences) >= count):
        part = {sentence: count * place // len(sentences) for place, sentence in enumerate(sentences)}
        ranked = [sorted(group, key=flaws) for _, group in groupby(events, lambda one: part[one.sentence])]  # noqa: B023
        for version in range(min(VERSIONS, max(map(len, ranked)))):
            chosen = [group[version % len(group)] for group in ranked]
            gaps = [later.sentence.tree.start - earlier.sentence.tree.start for earlier, later in pairwise(chosen)]
            if min(gaps) < apart or len({one.head.lemma for one in chosen}) < count:
                continue
            signs = {"events' flaws": sum(map(flaws, chosen)) / count}
            signs |= {
                "worst event's flaws": max(map(flaws, chosen)),
                "distance of the nearest events": log1p(min(gaps)),
            }
            yield _draft(statements, "a story's events", chosen, **signs)


def _dated(statements: StatementList, claims: Sequence[Statement]) -> Iterator[Draft]:
    states = statements.own_words.get("states", "").split()
    events = dated_events(
        statements, (one for one in claims if one.head.upos == "VERB" and not is_listed(one.head, states))
    )
    if len(events) >= FEWEST:
        # Years that count down through the text may be before the common era, where the order is the reverse.
        places = [one.event.sentence.tree.start for one in events]
        forward = sum(a < b for a, b in pairwise(places)) / (len(places) - 1)
        for count in sorted({FEWEST, min(EVENTS, len(events))}, reverse=True) if forward >= 0.5 else ():
            chosen = [one.event for one in spread(events, count)]
            yield _draft(statements, "dated events", chosen, **{"events are told in order": forward})


def _numbered(document: AnalysedDocument) -> Iterator[tuple[int, str, Sentence]]:
    """Give each numbered list item's number, its text and its first sentence."""
    source, last, number, done = document.document.text, None, 0, 0
    for sentence in document.sentences:
        block = document.block_at(document.offset_of(sentence))
        if block is None or block is last or (block.kind == "list_item" and block.level > 1 and number):
            continue
        last, (start, end) = block, document.own_span(block.start, block.end)
        text = " ".join(document.text[start:end].split())
        inside = _OWN_NUMBER.match(source, block.start, block.end)
        found = inside or _STEP.search(source[max(0, block.start - 20) : block.start])
        # HTML writes no numbers, but only opens the list.
        between = source[done : block.start].lower() if block.kind == "list_item" else ""
        goes_on = number and "<li" in between and not re.search("</?[ou]l", between)
        number, done = int(found[1]) if found else number + 1 if goes_on else int("<ol" in between), block.end
        yield number, _OWN_NUMBER.sub("", text, count=1) if inside else text, sentence


def _steps(statements: StatementList) -> Iterator[Draft]:
    """Take numbered lists of things to do. A list of facts or reasons is numbered too, but has no order."""
    runs: list[list[tuple[int, str, Sentence]]] = [[]]
    for item in _numbered(statements.document):
        if item[0] != len(runs[-1]) + 1:
            runs.append([])
        runs[-1] += [item] if item[0] == len(runs[-1]) + 1 else []
    for run in (one[:MOST_STEPS] for one in runs if len(one) >= FEWEST):
        parts = tuple(Part(text) for _, text, _ in run)
        if 2 * sum(_is_a_step(sentence) for *_, sentence in run) > len(run) and len(set(parts)) == len(parts):
            tree = run[0][2].tree
            question, answer = ordering_text(statements.words["order_steps"], parts, statements.words)
            pair = placed_pair(
                statements.document, tree, tree, (tree.start, tree.start + len(tree.text)), type=ORDERING, parts=parts,
                template=f"{ORDERING}: steps", question=question, answer=answer, score=AUTHORS_SCORE,
                worth=AUTHORS_WORTH,
            )  # fmt: skip
            yield Draft(pair, [Shown(one, one.tree.words) for *_, one in run], variety="steps", judged=False)


def _is_a_step(sentence: Sentence) -> bool:
    root = sentence.tree.root
    subjects = [one for one in sentence.dependents(root, "nsubj") if not (is_implied(one) or is_speaker(sentence, one))]
    return root.upos == "VERB" and (not subjects or "Mood=Imp" in root.features or sentence.has(root, Label.SEQUEL))


class Ordering(DraftedType):
    """The kind `ordering`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the orders that the text settles. A long text is taken a stretch at a time."""
        statements = statements_of(document)
        yield from _steps(statements)
        places = {sentence: place // SENTENCES_OF_A_STORY for place, sentence in enumerate(document.sentences)}
        claimed: dict[Sentence, list[Statement]] = defaultdict(list)
        for statement, _, _ in document.derived(Claims).all:
            claimed[statement.sentence] += [statement] * (statement.cut != SHARED)
        for _, group in groupby(statements.all, lambda one: places[one.sentence]):
            own = list(group)
            claims = [one for sentence in dict.fromkeys(one.sentence for one in own) for one in claimed[sentence]]
            yield from _dated(statements, claims)
            if _is_a_story(own):
                yield from _story(statements, own, claims)
