"""True or false. A true statement is never a bare copy, and a false one has a phrase that the text refutes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from math import log1p

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import base
from quinductor_core.items.choices import swaps_for
from quinductor_core.items.draft import Draft, lemmas_of, placed_pair
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import BLANK, TRUE_FALSE
from quinductor_core.items.types.gap import gaps_in
from quinductor_core.items.types.statement import Statement, entity_of
from quinductor_core.items.types.statements import (
    SHARED,
    StatementList,
    content_words,
    shown_by,
    signs_of,
    statements_of,
)
from quinductor_core.templates.rendering import capitalised
from quinductor_core.trees.marks import SEPARATORS

TRUE, FALSE = "true", "false"
LONGEST, LONGEST_HALF = 18, 11
SWAPS_A_SENTENCE = 3
# A fact is joined to one of so many that follow it.
REACH = 3

_UNREAL_MOODS = frozenset({"Mood=Imp", "Mood=Cnd", "Mood=Sub", "Mood=Pot", "Mood=Jus", "Mood=Opt"})


def _is_settled(statement: Statement) -> bool:
    """Tell whether a statement is short, and claims something: it is no command, wish or supposition."""
    sentence, head = statement.sentence, statement.head
    verbs = (head, *sentence.dependents(head, "aux", "cop"))
    unreal = any(verb.features & _UNREAL_MOODS for verb in verbs) or sentence.marked(head, Label.SUPPOSITION)
    commands = any(is_implied(word) and word.form for word in statement.words)
    return not (unreal or commands) and content_words(statement) <= LONGEST


def _true(statements: StatementList, how: str, text: str, *parts: Statement) -> Draft:
    tree = parts[0].sentence.tree
    pair = placed_pair(
        statements.document, tree, tree, (tree.start, tree.start + len(tree.text)), type=TRUE_FALSE,
        template=f"{TRUE_FALSE}: {how}", references=statements.references(*parts), answer=statements.words[TRUE],
        question=replace(parts[0], text=text).full(statements.stop),
        sentence=statements.style.word_separator.join(dict.fromkeys(one.sentence.tree.text for one in parts)),
    )  # fmt: skip
    signs = signs_of(*parts) | {
        f"true, {how}": 1,
        "distance of the two facts": log1p(parts[-1].sentence.tree.start - tree.start),
    }
    return Draft(pair, shown_by(*parts), None, signs, TRUE)


def _restated(statements: StatementList, statement: Statement) -> Iterator[Draft]:
    named = statements.again(statement, descriptions=True)
    for one in {one.text: one for one in (statement, named)}.values():
        if (one.named or one.cut == SHARED) and one.text.casefold() not in one.sentence.tree.text.casefold():
            yield _true(statements, "with its references named" if one.named else "with its subject", one.text, one)


def _is_plain(statement: Statement) -> bool:
    """Tell whether a statement is one short clause, which another can be joined to."""
    sentence = statement.sentence
    joined = any(base(word) in ("conj", "parataxis") and sentence.is_predicate(word) for word in statement.words[1:])
    marks = sum(word.form in SEPARATORS for word in statement.words)
    reports = sentence.quoted or sentence.dependents(statement.head, "ccomp")
    return content_words(statement) <= LONGEST_HALF and marks < 2 and not (reports or (joined and not statement.cut))


def _joined(statements: StatementList, first: Statement, second: Statement) -> Iterator[Draft]:
    """Join two facts about one thing. The second one's subject goes, where it only repeats the first one's."""
    subjects = [(one.subject and entity_of(one.sentence, one.subject)) or "" for one in (first, second)]
    same, known = subjects[0] == subjects[1] != "", [subjects[0]]
    shared = lemmas_of(first.words) & lemmas_of(second.words)
    opener = next(word for word in second.words if not is_implied(word))
    if not (same or shared) or opener.upos in ("ADV", "CCONJ", "SCONJ", "PUNCT") or (second.loose and not same):
        return
    tail, key = statements.again(second, known=known), "both"
    if same and second.subject:
        own = second.sentence.tree.subtree(second.subject)
        rest = [word for word in second.words if word not in own]
        opens = second.words[0] in own and first.words[0] in first.sentence.tree.subtree(first.subject or first.head)
        ends = not any(word.form in SEPARATORS or base(word) == "acl" for word in first.words)
        if opens and ends and lemmas_of(own) <= lemmas_of(first.words):
            tail, key = statements.again(second, rest, known), "both_of_one"
    text = statements.words[key].replace("{first}", "\0").replace("{second}", tail.text).replace("\0", first.text)
    yield _true(statements, "joining two facts about one subject" if same else "joining two facts", text, first, tail)


def _promise(phrase: Stretch) -> tuple[bool, bool, int]:
    """Order the phrases by how surely a swap of one is false."""
    head = phrase.head
    listed = base(head) == "conj" or bool(phrase.sentence.dependents(head, "conj"))
    return listed, head.upos not in ("PROPN", "NUM"), -len(phrase.words)


def _false(statements: StatementList, own: list[Statement]) -> Iterator[Draft]:
    """Swap some phrases of one sentence's statements."""
    gaps = [(gap, gap.answer) for one in own for gap in gaps_in(statements, one) if gap.answer]
    done: set[int] = set()
    for gap, phrase in sorted(gaps, key=lambda one: (_promise(one[1]), len(one[0].pair.question))):
        if len(done) == SWAPS_A_SENTENCE:
            return
        for swap in swaps_for(statements.document, gap)[:1] if phrase.head.id not in done else ():
            done.add(phrase.head.id)
            question = capitalised(gap.pair.question.replace(BLANK, swap.text))
            pair = replace(gap.pair, type=TRUE_FALSE, question=question, answer=statements.words[FALSE])
            signs = {**gap.signs, "false": 1, **swap.signs}
            yield Draft(replace(pair, template=f"{TRUE_FALSE}: swapped"), gap.shown, phrase, signs, FALSE)


class TrueOrFalse(DraftedType):
    """The kind `truefalse`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the true and the false statements."""
        statements = statements_of(document)
        settled = filter(_is_settled, statements.all)
        groups = [list(own) for _, own in groupby(settled, lambda one: one.sentence)]
        for own in groups:
            for statement in own:
                yield from _restated(statements, statement)
            yield from _false(statements, own)
        facts = [min(plain, key=content_words) for own in groups if (plain := list(filter(_is_plain, own)))]
        for place, first in enumerate(facts):
            joined = (
                one for second in facts[place + 1 : place + 1 + REACH] for one in _joined(statements, first, second)
            )
            yield from islice(joined, 2)
