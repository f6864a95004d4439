"""Gap-fill: a statement with one key phrase hidden."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.items.draft import Draft, lemmas_of, placed_pair, span_of, text_of
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import BLANK, GAP
from quinductor_core.items.types.key_phrases import noun_phrases, place_in
from quinductor_core.items.types.statement import Statement, dangles
from quinductor_core.items.types.statements import (
    FIRST,
    StatementList,
    content_words,
    is_printable,
    shown_by,
    signs_of,
    statements_of,
    verb_with_tense,
)
from quinductor_core.items.types.wide_phrases import wide_phrases
from quinductor_core.trees.tree import Word, ancestors

# A sentence with more content words is also asked by its first clause.
LONG = 14
# A sentence and the one before it may have so many together.
LONGEST_PAIR = 28
# A statement with so many has better to hide than a noun's lone modifier.
RICH = 9
# A lone word under so many others is a detail.
DEEP = 4


def gap_at(
    statements: StatementList, statement: Statement, phrase: Stretch, signs: Mapping[str, float],
    lead: Statement | None = None,
) -> Draft | None:  # fmt: skip
    """Hide a phrase of a statement, if it can be. `lead` is printed before it."""
    if "__" in statement.text or not (found := place_in(statement, phrase)):
        return None
    tree, (start, end), parts = statement.sentence.tree, found, (statement, lead) if lead else (statement,)
    question = replace(statement, text=statement.text[:start] + BLANK + statement.text[end:]).full(statements.stop)
    if lead:
        if phrase.head.lemma.lower() in lemmas_of(lead.words) or text_of(phrase).lower() in lead.text.lower():
            return None
        space = statements.style.word_separator or " " * (not statements.stop)
        question = f"{lead.full(statements.stop)}{space}{question}"
    pair = placed_pair(
        statements.document, tree, tree, span_of(phrase.words), type=GAP, template=GAP, question=question,
        references=statements.references(*reversed(parts)), answer=text_of(phrase),
    )  # fmt: skip
    place = {"gap opens the statement": not start, "gap's place": end / len(statement.text)}
    return Draft(pair, shown_by(*parts, hidden=phrase.words), phrase, {**signs, **place}, phrase.head.upos)


def _is_a_member(sentence: Sentence, word: Word) -> bool:
    return base(word) == "conj" and not sentence.is_predicate(word)


def _is_a_detail(phrase: Stretch, rich: bool) -> bool:
    """Tell whether a phrase is of a sort that teachers seldom keep: a piece of a list, or a lone or deep word."""
    sentence, head, words = phrase
    above = list(ancestors(sentence.tree, head))
    listed = any(_is_a_member(sentence, one) for one in (head, *above[:1]))
    if listed or (base(head), head.upos) == ("appos", "NOUN"):
        return True
    if rich and len(words) == 1 and base(head) in ("amod", "nmod") and not any(map(str.isdigit, head.form)):
        return True
    if head.upos == "ADJ":
        return base(head) == "amod" and (len(above) >= DEEP or any(base(one) == "nmod" for one in above[:1]))
    if any(_is_a_member(sentence, one) and one not in words for one in sentence.tree.children(head)):
        return True
    if head.upos != "NOUN" or len(lemmas_of(words)) > 1:
        return False
    timed = kind_of(sentence.labels, head) == Kind.TIME and not any(map(str.isdigit, head.form))
    return timed or len(above) > DEEP


def _short_phrases(statement: Statement) -> Iterator[Stretch]:
    """Give the noun phrases that are no details. A noun that can be hidden with its adjective is not hidden without."""
    phrases, rich = list(noun_phrases(statement)), content_words(statement) >= RICH
    described = {one for one in phrases if any(word.head == one.head.id and base(word) == "amod" for word in one.words)}
    heads = {one.head for one in described}
    for phrase in phrases:
        bare = phrase.head in heads and phrase not in described and len(lemmas_of(phrase.words)) == 1
        if not (bare or _is_a_detail(phrase, rich)):
            yield phrase


def _needless_names(statement: Statement) -> list[str]:
    """Give the dropped subjects that a verb's ending stands for. The statement reads better without a guess at them."""
    sentence = statement.sentence
    verbs = (
        (verb_with_tense(sentence, sentence.tree.words[word.head - 1]), one)
        for word, one in statement.named
        if one.sort == "dropped"
    )
    return [one.entity for verb, one in verbs if any(feature.startswith("Person=") for feature in verb.features)]


def _gaps_in(
    statements: StatementList, statement: Statement, signs: Mapping[str, float], lead: Statement | None = None
) -> Iterator[Draft]:
    if dropped := _needless_names(statement):
        statement, signs = (
            statements.again(statement, known=dropped),
            {**signs, "statement keeps a reference: dropped": 1},
        )
    own = signs_of(statement) | dict(signs)
    sorts = dict(wide_phrases(statement)) | dict.fromkeys(_short_phrases(statement), "")
    for phrase, sort in sorts.items():
        if gap := gap_at(statements, statement, phrase, own | {f"gap hides {sort}": 1} if sort else own, lead):
            yield gap


def _of_a_sentence(statements: StatementList, cuts: list[Statement], lead: Statement | None) -> Iterator[Draft]:
    """Ask a sentence whole. One that cannot stand so is asked after the sentence before it, or in parts."""
    whole, *_ = cuts
    if not whole.cut and is_printable(whole):
        long = content_words(whole) > LONG or whole.loose
        for one in (whole, *(one for one in cuts if one.cut == FIRST and long and is_printable(one))):
            yield from _gaps_in(statements, one, {})
        return
    if lead and not whole.cut and dangles(whole) and content_words(lead) + content_words(whole) <= LONGEST_PAIR:
        yield from _gaps_in(statements, whole, {"gap follows the sentence before": 1}, lead)
    for one in filter(is_printable, cuts):
        yield from _gaps_in(statements, one, {})


class Gaps(DraftedType):
    """The kind `gap`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the gaps of every sentence."""
        statements = statements_of(document)
        whole = (one for one in statements.all if not (one.cut or one.loose or one.sentence.quoted))
        leads = {one.sentence: one for one in whole if "__" not in one.text}
        before = {later: earlier for own in document.paragraphs() for earlier, later in pairwise(own)}
        for sentence, cuts in groupby(statements.every, lambda one: one.sentence):
            yield from _of_a_sentence(statements, list(cuts), leads.get(before.get(sentence, sentence)))
