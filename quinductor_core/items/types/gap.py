"""Gap-fill: a statement with one key phrase hidden."""

from collections.abc import Iterator
from dataclasses import replace

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.draft import Draft, placed_pair, span_of, text_of
from quinductor_core.items.item_type import DraftedType
from quinductor_core.items.pair import BLANK, GAP
from quinductor_core.items.types.key_phrases import key_phrases
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import StatementList, shown_by, signs_of, statements_of


def gaps_in(statements: StatementList, statement: Statement) -> Iterator[Draft]:
    """Hide each key phrase of a statement in turn."""
    if "__" in statement.text:
        return
    tree, signs, references = statement.sentence.tree, signs_of(statement), statements.references(statement)
    for phrase, found in key_phrases(statement):
        text = statement.text[: found.start()] + BLANK + statement.text[found.end() :]
        pair = placed_pair(
            statements.document, tree, tree, span_of(phrase.words), type=GAP, template=GAP, references=references,
            question=replace(statement, text=text).full(statements.stop), answer=text_of(phrase),
        )  # fmt: skip
        place = {"gap opens the statement": not found.start(), "gap's place": found.end() / len(statement.text)}
        yield Draft(pair, shown_by(statement, hidden=phrase.words), phrase, signs | place, phrase.head.upos)


class Gaps(DraftedType):
    """The kind `gap`."""

    def drafts(self, document: AnalysedDocument) -> Iterator[Draft]:
        """Give the gaps of every statement."""
        statements = statements_of(document)
        for statement in statements.all:
            yield from gaps_in(statements, statement)
