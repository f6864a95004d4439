"""True or false. A true statement is never a bare copy, and a false one has a phrase that the text refutes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from math import log1p

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, base, entity_of
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.wording import spelt
from quinductor_core.items.draft import Draft, lemmas_of, placed_pair, span_of
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import TRUE_FALSE
from quinductor_core.items.types.claims import Claim, Claims
from quinductor_core.items.types.falsehoods import falsehoods_of
from quinductor_core.items.types.peers import Peers
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import (
    SHARED,
    StatementList,
    content_words,
    shown_by,
    signs_of,
    statements_of,
    verb_with_tense,
)
from quinductor_core.trees.marks import SEPARATORS

TRUE, FALSE = "true", "false"
# A statement that has lost so many of its sentence's content words is no copy of it.
LEAST_CUT = 2
LONGEST_HALF = 9
# A fact is joined to one of so many that follow it.
REACH = 3

_CLAUSES = ("conj", "parataxis", "ccomp", "advcl", "acl")


def _draft(
    statements: StatementList, truth: str, how: str, text: str, parts: Sequence[Statement],
    signs: Mapping[str, float], phrase: Stretch | None = None,
) -> Draft:  # fmt: skip
    tree = parts[0].sentence.tree
    pair = placed_pair(
        statements.document, tree, tree, span_of(phrase.words) if phrase else (tree.start, tree.start + len(tree.text)),
        type=TRUE_FALSE, template=f"{TRUE_FALSE}: {how}", references=statements.references(*parts),
        question=replace(parts[0], text=text).full(statements.stop), answer=statements.words[truth],
        sentence=statements.style.word_separator.join(dict.fromkeys(one.sentence.tree.text for one in parts)),
    )  # fmt: skip
    shown = shown_by(*parts, hidden=phrase.words if phrase else ())
    return Draft(pair, shown, phrase, {**signs, truth: 1, f"{truth}, {how}": 1}, truth)


def _restatement(claim: Claim) -> str:
    """Say how a claim differs from its sentence, or give "" for a copy."""
    statement = claim.statement
    lost = sum(word.upos in CONTENT_TAGS and word not in statement.words for word in statement.sentence.tree.words)
    if statement.named:
        return "with its references named"
    if statement.cut == SHARED:
        return "with its subject"
    if statement.cut or claim.dropped:
        return "shortened" if lost >= LEAST_CUT - bool(claim.dropped) else ""
    return "without its brackets" if lost >= LEAST_CUT else ""


def _is_fit(claim: Claim) -> bool:
    """Tell whether a claim has a subject, and no word that ties it to another sentence."""
    statement = claim.statement
    ties = any(statement.sentence.has(word, Label.ASIDE) for word in statement.words)
    points = any(word.upos == "DET" and "Poss=Yes" not in word.features for word in statement.loose)
    return statement.subject is not None and not (ties or points)


def _is_plain(statement: Statement) -> bool:
    """Tell whether a statement is one short clause, which another can be joined to."""
    sentence = statement.sentence
    clauses = any(
        word is not statement.head and sentence.is_predicate(word) and base(word) in _CLAUSES
        for word in statement.words
    )
    marks = any(word.form in SEPARATORS for word in statement.words) and not sentence.in_place
    return content_words(statement) <= LONGEST_HALF and not (clauses or marks or statement.loose)


def _build(statement: Statement) -> tuple[object, ...]:
    """Give what two predicates must share to follow one subject: their auxiliaries, tense and voice."""
    sentence, head = statement.sentence, statement.head
    features = {one for one in verb_with_tense(sentence, head).features if one.startswith(("Tense", "Gender", "Voice"))}
    return features, [one.deprel for one in sentence.dependents(head, "aux")]


def _second_half(statements: StatementList, first: Statement, second: Statement) -> Statement | None:
    """Give a fact as it follows another about the same subject, without that subject."""
    if not (first.subject and second.subject):
        return None
    own, others = (one.sentence.tree.subtree(one.subject or one.head) for one in (second, first))
    entity = entity_of(first.sentence, first.subject)
    if not entity or entity != entity_of(second.sentence, second.subject) or first.head.lemma == second.head.lemma:
        return None
    if any(one.sentence.marked(one.head, Label.NEGATION) for one in (first, second)):
        return None
    if any(base(word) == "conj" for word in (*first.words, *second.words, *own, *others)):
        return None
    alike = lemmas_of(own) <= lemmas_of(others) and _build(first) == _build(second)
    if not (alike and first.words[0] in others and second.words[0] in own):
        return None
    return statements.again(second, [word for word in second.words if word not in own], [entity])


def _joined(statements: StatementList, first: Statement, second: Statement) -> Iterator[Draft]:
    if tail := _second_half(statements, first, second):
        before, _, after = statements.words["both_of_one"].partition("{second}")
        rules = rules_of(statements.document.pack)
        text = spelt(before.replace("{first}", first.text), tail.text, after, rules)
        distance = {"distance of the two facts": log1p(second.sentence.tree.start - first.sentence.tree.start)}
        how = "joining two facts about one subject"
        if text:
            yield _draft(statements, TRUE, how, text, (first, tail), signs_of(first, tail) | distance)


class TrueOrFalse(DraftedType):
    """The kind `truefalse`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the true and the false statements. Both are made of the same claims, so their form tells nothing."""
        statements, claims = statements_of(document), list(filter(_is_fit, document.derived(Claims).all))
        for claim in claims:
            own = [claim.statement]
            if how := _restatement(claim):
                yield _draft(statements, TRUE, how, claim.statement.text, own, claim.signs)
            for text, phrase, how, signs in falsehoods_of(statements, claim.statement):
                yield _draft(statements, FALSE, how, text, own, {**claim.signs, **signs}, phrase)
        document.forget(Peers)
        plain = filter(_is_plain, (claim.statement for claim in claims))
        facts = [min(own, key=content_words) for _, own in groupby(plain, lambda one: one.sentence)]
        for place, first in enumerate(facts):
            for second in facts[place + 1 : place + 1 + REACH]:
                yield from _joined(statements, first, second)
