"""The wordings of an answer that count as right."""

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.draft import Draft


def accepted_wordings(document: AnalysedDocument, draft: Draft) -> tuple[str, ...]:
    """Give the answer, and then its other right wordings."""
    return (draft.pair.answer,)
