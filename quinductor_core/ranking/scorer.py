"""The chosen ranker at work: from candidates to scores, and from those that it selects to pairs."""

from collections.abc import Iterable

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.config import Settings
from quinductor_core.items.pair import Pair
from quinductor_core.items.questions import QuestionWriter
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.ranking.ranker import Ranker, Scored
from quinductor_core.templates.candidate import Candidate
from quinductor_core.trees.spans import Span


class Scorer:
    """The ranker that the settings or the model name. `min_score` is the floor for a caller who gives none."""

    def __init__(self, pack: LanguagePack, model: Model, settings: Settings, writer: QuestionWriter) -> None:
        self._writer = writer
        self.ranker = registry().make("ranker", settings.ranker or model.info.ranker, Ranker, pack, model.folder)
        # The model's floor is on its own ranker's scale.
        floor = model.info.min_score if settings.ranker in (None, model.info.ranker) else 0
        self.min_score = floor if settings.min_score is None else settings.min_score

    def scored(self, candidates: Iterable[Candidate]) -> list[Scored]:
        """Score one sentence's candidates. Equal pairs merge, and those with a fault are dropped."""
        best: dict[tuple[str, Span], Scored] = {}
        for candidate in candidates:
            written = self._writer.checked(candidate)
            if isinstance(written, str):
                continue
            score = self.ranker.score(candidate)
            if score is not None and (written not in best or score > best[written][1]):
                best[written] = candidate, min(1.0, max(0.0, score))
        return list(best.values())

    def top_pairs(
        self, document: AnalysedDocument, chosen: Iterable[Scored], limit: int | None, floor: float
    ) -> list[Pair]:
        """Write out the first `limit` distinct pairs that reach the floor, best first."""
        distinct: dict[tuple[str, str], Pair] = {}
        for candidate, score in chosen:
            if round(score, 4) >= floor:
                pair = self._writer.pair(document, candidate, score)
                distinct.setdefault((pair.question, pair.answer), pair)
        return sorted(list(distinct.values())[:limit], key=lambda pair: -pair.score)
