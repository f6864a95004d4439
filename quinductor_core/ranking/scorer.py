"""The chosen ranker at work: from candidates to scores, and from those to drafts."""

from collections.abc import Iterable

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.config import Settings
from quinductor_core.items.draft import Draft, Shown, stretch_of
from quinductor_core.items.questions import QuestionWriter
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.ranking.ranker import FeatureRanker, Ranker, Scored
from quinductor_core.templates.candidate import Candidate, shown_answer, source_words
from quinductor_core.trees.spans import Span


class Scorer:
    """The ranker that the settings or the model name. `min_score` is the floor for a caller who gives none."""

    def __init__(self, pack: LanguagePack, model: Model, settings: Settings, writer: QuestionWriter) -> None:
        self._writer = writer
        self.ranker = registry().make("ranker", settings.ranker or model.info.ranker, Ranker, pack, model.folder)
        # The model's floor is on its own ranker's scale.
        is_own = settings.ranker in (None, model.info.ranker)
        self.usual_floor = floor = model.info.min_score if is_own else 0
        self._own = self.ranker if is_own else registry().make("ranker", model.info.ranker, Ranker, pack, model.folder)
        self.selects = not isinstance(self.ranker, FeatureRanker)
        """Whether the ranker chooses the wh-questions itself."""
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

    def drafts(self, document: AnalysedDocument, scored: Iterable[Scored], floor: float) -> list[Draft]:
        """Write out the distinct pairs that reach the floor, in the order given."""
        sentences = {id(sentence.tree): sentence for sentence in document.sentences}
        distinct: dict[tuple[str, str], Draft] = {}
        for candidate, score in scored:
            if round(score, 4) < floor:
                continue
            pair, sentence = self._writer.pair(document, candidate, score), sentences[id(candidate.tree)]
            if (pair.question, pair.answer) in distinct:
                continue
            context, (tree, words) = candidate.context, shown_answer(candidate)
            names = [one.referent for one in context.replaced if one.referent and one.referent is not context.answer]
            shown = [Shown(sentence, source_words(candidate.question))]
            shown += [Shown(sentences[id(name.tree)], name.words) for name in names]
            draft = Draft(pair, shown, stretch_of(sentences[id(tree)], words), candidate=candidate)
            if isinstance(self._own, FeatureRanker):
                draft.signs, draft.variety = self._own.features(candidate), self._own.question_word(candidate)
            distinct[pair.question, pair.answer] = draft
        return list(distinct.values())
