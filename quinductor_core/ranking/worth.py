"""Placeholder."""

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.items.draft import Draft
from quinductor_core.packs.pack import LanguagePack


class Judge:
    """Judge."""

    not_mixed: tuple[str, ...] = ()

    def __init__(self, pack: LanguagePack) -> None:
        pass

    def judge(self, document: AnalysedDocument, drafts: list[Draft]) -> dict[Draft, bool]:
        """Judge."""
        for draft in drafts:
            if draft.judged and not draft.candidate:
                head = draft.answer.head if draft.answer else None
                plain = bool(head and head.upos != "ADJ" and head.deprel in ("obj", "obl", "nmod", "nummod", "root"))
                draft.change(score=0.7 + 0.1 * plain + 0.01 * min(3, len(draft.answer.words) if draft.answer else 9))
            if draft.pair.worth is None:
                draft.change(worth=round(draft.pair.score / 2, 4))
        return dict.fromkeys(drafts, True)
