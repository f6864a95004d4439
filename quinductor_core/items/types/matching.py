"""Matching: terms with their definitions, dates with their events, and subjects with what is said of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from math import ceil, log1p
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base, entity_of
from quinductor_core.items.draft import Draft, Shown, lemmas_of, placed_pair
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import MATCHING, Part
from quinductor_core.items.types.claims import Claims
from quinductor_core.items.types.dates import dated_events, spread
from quinductor_core.items.types.definitions import Definitions, is_inflected
from quinductor_core.items.types.parts import matching_text
from quinductor_core.items.types.statement import Statement, is_speaker, spelt_out
from quinductor_core.items.types.statements import StatementList, content_words, signs_of, statements_of
from quinductor_core.items.types.term import AUTHORS_SCORE, AUTHORS_WORTH
from quinductor_core.templates.rendering import unwrapped
from quinductor_core.trees.marks import COMMAS, SEPARATORS, STOPS

FEWEST, MOST = 3, 5
SHORTEST_DEED, LONGEST_DEED, LONGEST_NAME = 2, 10, 4
ALIKE = 0.25
# The parts of one item lie within so many characters, so that a pupil finds them on a page or two.
REACH = 5000

_UNFIT = frozenset({Label.VAGUE, Label.LIGHT, Label.ASIDE})


class _Couple(NamedTuple):
    """A part, with the lemmas of its sides. Only those of one `sort` go together, or the sort would match them."""

    part: Part
    sentence: Sentence
    left: frozenset[str]
    right: frozenset[str]
    sort: str
    said: Statement | None = None


def _tokens(text: str) -> frozenset[str]:
    return frozenset(text.casefold().split())


def _defined(statements: StatementList) -> Iterator[_Couple]:
    for term, meaning, _ in statements.document.derived(Definitions).defined:
        name = spelt_out(Statement(term.sentence, term.head, term.words), statements.style).text
        sort = "names" if any(word.upos == "PROPN" for word in term.words) else "terms"
        plain = not (meaning.loose or is_inflected(term.head))
        if content_words(meaning) <= LONGEST_DEED + 2 and plain:
            part = Part(name, meaning.text)
            yield _Couple(part, term.sentence, lemmas_of(term.words), lemmas_of(meaning.words), sort, meaning)


def _deeds(statements: StatementList, mentions: Counter[str]) -> Iterator[_Couple]:
    """Part each statement into its subject and the rest, where the rest reads well by itself."""
    for statement, _, _ in statements.document.derived(Claims).all:
        sentence, subject, head = statement.sentence, statement.subject, statement.head
        if subject is None or statement.loose or sentence.quoted or is_speaker(sentence, subject):
            continue
        own = [word for word in sentence.tree.subtree(subject) if word in statement.words]
        rest = [word for word in statement.words if word not in own]
        real = [word for word in statement.words if word in own or not is_implied(word)]
        at_an_edge = real[0] in own or (real[0] is head and real[1] in own and not is_implied(subject))
        unreal = sentence.marked(head, Label.SUPPOSITION) or sentence.marked(head, Label.CONDITION)
        if not at_an_edge or unreal or any(word.upos == "PUNCT" or word.upos == "VERB" for word in own):
            continue
        name = statements.again(
            statement, [word for word in own if (word.deprel, word.head) != ("case", subject.id)] or own
        )
        deed = statements.again(statement, rest, [entity_of(sentence, subject)])
        referent = sentence.referents.get(subject.id)
        words = referent.mention.words if referent and referent.mention and name.named else own
        fits = 0 < len(lemmas_of(words)) <= LONGEST_NAME and SHORTEST_DEED <= content_words(deed) <= LONGEST_DEED
        vague = any(sentence.labels[word.id] & _UNFIT or word.upos in ("NUM", "PART", "CCONJ") for word in own)
        runs_on = any(base(word) == "nsubj" for word in rest if sentence.tree.words[word.head - 1].deprel == "conj")
        runs_on = runs_on or any(word.form in SEPARATORS and word.form not in COMMAS for word in deed.words)
        if fits and name.text and not (vague or runs_on or name.loose or deed.loose or own[0].upos == "ADV"):
            kind = kind_of(sentence.labels, subject)
            named = any(word.upos == "PROPN" for word in words)
            # "The woman" may be one of the named, and a thing that is mentioned once is no subject of the text.
            sort = "named " * named + ("people" if kind in (Kind.PERSON, Kind.ANIMAL) else kind)
            unknown = sort == "people" and any("Definite=Ind" in word.features for word in words)
            if unknown or (not named and mentions[subject.lemma.lower()] < 2):
                continue
            yield _Couple(Part(name.text, deed.text), sentence, lemmas_of(words), lemmas_of(rest), sort, deed)


def _years(statements: StatementList) -> Iterator[list[_Couple]]:
    """Give sets of dates, each with what happened then."""
    claims = (claim.statement for claim in statements.document.derived(Claims).all)
    for _, own in groupby(claims, lambda one: one.sentence.tree.start // REACH):
        events = dated_events(statements, own)
        for count in sorted({FEWEST, min(MOST - 1, len(events))}, reverse=True) if len(events) >= FEWEST else ():
            yield [
                _Couple(
                    Part(date, event.text), event.sentence, _tokens(str(year)), lemmas_of(event.words), "years", event
                )
                for year, date, event in spread(events, count)
            ]


def _go_together(one: _Couple, other: _Couple) -> bool:
    """Tell whether two couples can be told apart, and neither names the other."""
    alike = len(one.right & other.right) > ALIKE * min(len(one.right), len(other.right))
    texts = sorted((one.part.text.casefold(), other.part.text.casefold()), key=len)
    same = one.left <= other.left or other.left <= one.left or one.sentence is other.sentence or texts[0] in texts[1]
    # "Bees" may be all that "the honeybee" is.
    same = same or any(
        len(first) == 1 and word.endswith(min(first))
        for first, second in ((one.left, other.left), (other.left, one.left))
        for word in second
    )
    return not (alike or same or one.left <= other.right or other.left <= one.right)


def _sets(couples: Iterable[_Couple], mentions: Counter[str]) -> Iterator[list[_Couple]]:
    """Fill sets from each stretch of the text, with those that it mentions most and the fullest statements first."""
    groups: dict[tuple[str, int], list[_Couple]] = defaultdict(list)
    for couple in couples:
        if not couple.left <= couple.right:
            groups[couple.sort, couple.sentence.tree.start // REACH].append(couple)
    for group in groups.values():
        waiting = sorted(
            group, key=lambda one: (-min(3, max(mentions[own] for own in one.left)), abs(len(one.right) - 5))
        )
        while len(waiting) >= FEWEST:
            chosen: list[_Couple] = []
            for couple in waiting:
                if len(chosen) < MOST - 1 and all(_go_together(couple, other) for other in chosen):
                    chosen.append(couple)
            if len(chosen) < FEWEST:
                break
            yield sorted(chosen, key=lambda one: one.sentence.tree.start)
            if len(chosen) > FEWEST:
                yield sorted(chosen[:FEWEST], key=lambda one: one.sentence.tree.start)
            waiting = [one for one in waiting if one not in chosen]


def _draft(statements: StatementList, key: str, couples: Sequence[_Couple]) -> Draft:
    tree, parts = couples[0].sentence.tree, tuple(one.part for one in couples)
    question, answer = matching_text(statements.words[key], parts, statements.words)
    said = [one.said for one in couples if one.said]
    pair = placed_pair(
        statements.document, tree, tree, (tree.start, tree.start + len(tree.text)), type=MATCHING, parts=parts,
        template=f"{MATCHING}: {couples[0].sort}", question=question, answer=answer,
        references=statements.references(*said),
    )  # fmt: skip
    shown = [Shown(one.sentence, one.sentence.tree.words) for one in couples]
    if not said:
        draft = Draft(pair, shown, variety=key, judged=False)
        draft.change(score=AUTHORS_SCORE, worth=AUTHORS_WORTH)
        return draft
    signs: dict[str, float] = {f"{key}: {couples[0].sort}": 1, key: 1, "parts": len(parts)}
    signs["a name shares a word with its match"] = sum(bool(one.left & one.right) for one in couples)
    names = [one.subject or one.head for one in said]
    signs["matched names"] = sum(word.upos == "PROPN" for word in names) / len(names)
    signs["matched phrases differ in number"] = len({"Number=Plur" in word.features for word in names}) > 1
    signs["shortest match"] = log1p(min(len(one.right) for one in couples))
    signs["matched phrases' words"] = log1p(sum(len(one.left) for one in couples) / len(couples))
    signs["matched phrases share a word"] = any(a.left & b.left for a, b in combinations(couples, 2))
    signs["matches share a word"] = any(a.right & b.right for a, b in combinations(couples, 2))
    return Draft(pair, shown, None, signs_of(*said) | signs, key)


def _glossaries(statements: StatementList) -> Iterator[list[_Couple]]:
    """Share a glossary's entries out evenly. Two that have the same term or meaning allow two solutions."""
    text, entries = statements.document.text, statements.document.derived(Definitions).entries
    parts = [
        (Part(*(unwrapped(text[start:end]).rstrip("".join(STOPS)) for start, end in (one.term, one.meaning))), one)
        for one in entries
        if not one.is_question
    ]
    counts = Counter(side.casefold() for part, _ in parts for side in (part.text, part.match))
    couples = [
        _Couple(part, entry.sentence, _tokens(part.text), _tokens(part.match), "entries")
        for part, entry in parts
        if counts[part.text.casefold()] == counts[part.match.casefold()] == 1
    ]
    sets = ceil(len(couples) / MOST) if len(couples) >= FEWEST else 0
    for number in range(sets):
        yield couples[number * len(couples) // sets : (number + 1) * len(couples) // sets]


class Matching(DraftedType):
    """The kind `matching`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the sets of entries, of definitions, of dates and of deeds."""
        statements = statements_of(document)
        mentions = Counter(lemma for one in document.sentences for lemma in lemmas_of(one.tree.words))
        yield from (_draft(statements, "match_terms", couples) for couples in _glossaries(statements))
        for couples in _sets(_defined(statements), mentions):
            yield _draft(statements, "match_terms" if couples[0].sort == "terms" else "match_names", couples)
        for couples in _years(statements) if "match_years" in statements.own_words else ():
            yield _draft(statements, "match_years", couples)
        deeds = list(_deeds(statements, mentions))
        # Things of several kinds are easier to match, so they serve only where there are too few of one.
        things = (one._replace(sort="things") for one in deeds if not one.sort.endswith("people"))
        for couples in list(_sets(deeds, mentions)) or _sets(things, mentions):
            yield _draft(statements, "match_deeds", couples)
