"""The stages from a document to its quiz, in order. docs/code-tour.md follows one sentence through them."""

from quinductor_core.analysis.analyser import Analyser
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.config import Settings
from quinductor_core.documents.document import Document
from quinductor_core.items.pair import QUESTION, Pair
from quinductor_core.items.questions import QuestionWriter
from quinductor_core.methods.catalogue import method_of
from quinductor_core.packs.lookup import model_for
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.ranking.given_answer import answered_by
from quinductor_core.ranking.quiz_maker import Choice, QuizMaker
from quinductor_core.ranking.ranker import Scored
from quinductor_core.ranking.request import Request
from quinductor_core.ranking.scorer import Scorer

# It is quicker to take one step for several sentences than to take turns between two steps.
AT_ONCE = 16


class Pipeline:
    """One language's stages. Before them `documents` reads a file, and after them `exporters` writes a quiz."""

    def __init__(self, pack: LanguagePack, settings: Settings) -> None:
        self.pack, self.settings, self.model = pack, settings, model_for(pack, settings)
        self.method = method_of(self.model)
        self.text_parser = TextParser(pack, settings, self.model.info.preprocessing)
        self.analyser = Analyser(pack, self.method.grammar, self.method.needs)
        self.writer = QuestionWriter(pack, self.method.fault)
        self.scorer = Scorer(pack, self.model, settings, self.writer)
        self.quiz_maker = QuizMaker(pack, self.scorer.usual_floor)

    def analyse(self, document: Document, progress: Progress | None = None) -> AnalysedDocument:
        """Text -> trees -> the analysed document, which is all that the later stages read."""
        cleaned, trees = self.text_parser.read(document, progress)
        return self.analyser.analyse(document, cleaned, trees)

    def scored(self, document: AnalysedDocument) -> list[Scored]:
        """Sentences -> the method's candidates -> a score for each that makes a question."""
        scored: list[Scored] = []
        for start in range(0, len(document.sentences), AT_ONCE):
            candidates = list(map(self.method.candidates, document.sentences[start : start + AT_ONCE]))
            scored += (one for own in candidates for one in self.scorer.scored(own))
        return scored

    def choice(self, document: AnalysedDocument, request: Request) -> Choice:
        """Wh-questions and the other kinds of item -> drafts -> the worth of each -> the set that makes a quiz."""
        scorer, select, types = self.scorer, self.scorer.ranker.select, self.quiz_maker.types(request)
        if request.answer is not None:
            answered = answered_by(request.answer, document, self.scored(document))
            drafts = scorer.drafts(document, answered, request.min_score or 0)
            return self.quiz_maker.choose(document, drafts, Request(limit=request.limit), in_order=True)
        floor = min(scorer.usual_floor, 1 if request.min_score is None else request.min_score)
        # The candidates that make no draft are freed before the other kinds are drafted.
        drafts = scorer.drafts(document, select(self.scored(document)), floor) if QUESTION in types else []
        drafts += self.quiz_maker.drafts(document, types)
        return self.quiz_maker.choose(document, drafts, request, in_order=scorer.selects)

    def pairs(self, document: AnalysedDocument, request: Request) -> list[Pair]:
        """The chosen drafts -> pairs, in order, with their options and their accepted wordings."""
        return self.quiz_maker.finish(document, self.choice(document, request).chosen, request)
