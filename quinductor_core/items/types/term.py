"""Terms: what a glossary's word means, and which word or name a definition stands for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import log1p

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.items.draft import Draft, Shown, lemmas_of, placed_pair, span_of, stretch_of, text_of
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import QUESTION, TERM
from quinductor_core.items.types.definitions import Definition, Definitions, GlossaryEntry, called_in
from quinductor_core.items.types.statements import StatementList, shown_by, signs_of, statements_of
from quinductor_core.templates.rendering import capitalised, unwrapped

# The document's author wrote these as items, so no model judges them.
AUTHORS_SCORE, AUTHORS_WORTH = 0.95, 0.8
FEWEST_MENTIONS = 3

_SOMEBODY = (Kind.PERSON, Kind.ROLE, Kind.ANIMAL)


def entry_draft(statements: StatementList, entry: GlossaryEntry) -> Draft:
    """Ask for an entry's meaning, or pass its question through."""
    document, tree = statements.document, entry.sentence.tree
    term, meaning = (unwrapped(document.text[start:end]) for start, end in (entry.term, entry.meaning))
    pair = placed_pair(
        document, tree, tree, entry.meaning, type=QUESTION if entry.is_question else TERM, answer=meaning,
        question=term if entry.is_question else statements.words["meaning"].replace("{term}", term),
        template="the document's own question" if entry.is_question else f"{TERM}: entry",
        sentence=unwrapped(document.text[entry.term[0] : entry.meaning[1]]), score=AUTHORS_SCORE, worth=AUTHORS_WORTH,
    )  # fmt: skip
    words = [word for word in tree.words if entry.meaning[0] <= word.start < entry.meaning[1]]
    answer = stretch_of(entry.sentence, words) if words else None
    return Draft(pair, [Shown(entry.sentence, ())], answer, variety="entry", judged=False)


def own_questions(document: AnalysedDocument) -> Iterator[Draft]:
    """Give the questions that a document lists with their answers."""
    if any(block.terms for block in document.blocks):
        entries = document.derived(Definitions).entries
        yield from (entry_draft(statements_of(document), entry) for entry in entries if entry.is_question)


def _wording(statements: StatementList, definition: Definition) -> str:
    """Choose the question. Where it is not clear whether a person is meant, it asks "who or what"."""
    term, meaning, how = definition
    named = any(word.upos == "PROPN" for word in term.words)
    own, described = (kind_of(term.sentence.labels, one) for one in (term.head, meaning.head))
    if named and described in (Kind.PERSON, Kind.ROLE):
        return "person"
    if "naming" in how and not named:
        return "term"
    unsure = {own, described} & set(_SOMEBODY) if named else described in (Kind.PERSON, Kind.ROLE)
    return "either" if unsure and "either" in statements.own_words else "thing"


def _is_a_figure_of_speech(definition: Definition) -> bool:
    """Tell whether a person is said to be a thing, so that neither "who" nor "what" asks for them."""
    (sentence, head, _), meaning, _ = definition
    own, described = (kind_of(sentence.labels, one) for one in (head, meaning.head))
    return head.upos == "PROPN" and own == Kind.PERSON and described not in _SOMEBODY


def _is_a_bystander(definition: Definition, mentions: Counter[str]) -> bool:
    """Tell whether an apposition only introduces somebody who is quoted, or who is hardly heard of again."""
    (sentence, head, words), meaning, how = definition
    if "apposition" not in how or all(kind_of(sentence.labels, one) not in _SOMEBODY for one in (head, meaning.head)):
        return False
    speaks = any(sentence.has(word, Label.REPORTING) for word in sentence.tree.words)
    return speaks or max(mentions[lemma] for lemma in lemmas_of(words)) < FEWEST_MENTIONS


def _called(statements: StatementList) -> Iterator[Draft]:
    """Ask for the name that a sentence gives to what the one before it tells."""
    document, wording = statements.document, statements.own_words.get("called")
    whole = {one.sentence: one for one in statements.all if not one.cut and not one.loose}
    naming = statements.words["naming"].split()
    for before, sentence in (two for own in document.paragraphs() for two in pairwise(own)) if wording else ():
        if (told := whole.get(before)) and (term := called_in(sentence, naming, before)):
            pair = placed_pair(
                document, before.tree, sentence.tree, span_of(term.words), type=TERM, answer=text_of(term),
                question=statements.words["called"].replace("{statement}", told.full(statements.stop)),
                template=f"{TERM}: naming what was told", references=statements.references(told),
            )  # fmt: skip
            signs = signs_of(told) | {"term by naming": 1, "term by naming what was told": 1}
            yield Draft(pair, shown_by(told), term, signs, "term")


def _asked(statements: StatementList, definition: Definition) -> Draft:
    term, meaning, tree = definition.term, definition.meaning, definition.term.sentence.tree
    key = _wording(statements, definition)
    pair = placed_pair(
        statements.document, tree, tree, span_of(term.words), type=TERM, template=f"{TERM}: {definition.how}",
        question=capitalised(statements.words[key].replace("{definition}", meaning.text), meaning.dotless_i),
        answer=text_of(term),
        references=statements.references(meaning),
    )  # fmt: skip
    sentence, head = term.sentence, meaning.head
    signs = signs_of(replace(meaning, cut="definition")) | {
        f"term by {definition.how}": 1,
        f"term by {definition.how}, asked as a {key}": 1,
        "definition has a copula": bool(sentence.dependents(head, "cop") + sentence.dependents(term.head, "cop")),
        "definition has a clause": bool(sentence.dependents(head, "acl")),
        "definition's modifiers": log1p(len(sentence.dependents(head, "acl", "nmod", "amod", "compound"))),
        "definition's noun has the term's kind": kind_of(sentence.labels, head) == kind_of(sentence.labels, term.head),
        "definition is indefinite": any("Definite=Ind" in one.features for one in sentence.dependents(head, "det")),
        "term is definite": any("Definite=Def" in word.features for word in term.words),
        "term opens its sentence": term.words[0].id == 1,
        "definition is broken": meaning.words[-1].id - meaning.words[0].id >= len(meaning.words),
    }
    return Draft(pair, shown_by(meaning), term, signs, key)


class DefinedTerms(DraftedType):
    """The kind `term`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give an item for each entry and each definition."""
        statements, definitions = statements_of(document), document.derived(Definitions)
        yield from (entry_draft(statements, entry) for entry in definitions.entries)
        mentions = Counter(lemma for one in document.sentences for lemma in lemmas_of(one.tree.words))
        for one in definitions.defined:
            if not (_is_a_bystander(one, mentions) or _is_a_figure_of_speech(one)):
                yield _asked(statements, one)
        yield from _called(statements)
