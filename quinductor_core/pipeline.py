"""The stages from a document to its questions, in order. docs/code-tour.md follows one sentence through them."""

from quinductor_core.analysis.analyser import Analyser
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.config import Settings
from quinductor_core.documents.document import Document
from quinductor_core.items.pair import Pair
from quinductor_core.items.questions import QuestionWriter
from quinductor_core.methods.catalogue import method_of
from quinductor_core.packs.lookup import model_for
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.ranking.given_answer import GivenAnswer, answered_by
from quinductor_core.ranking.ranker import Scored
from quinductor_core.ranking.scorer import Scorer


class Pipeline:
    """One language's stages. Before them `documents` reads a file, and after them `exporters` writes a quiz."""

    def __init__(self, pack: LanguagePack, settings: Settings) -> None:
        self.pack, self.settings, self.model = pack, settings, model_for(pack, settings)
        self.method = method_of(self.model)
        self.text_parser = TextParser(pack, settings, self.model.info.preprocessing)
        self.analyser = Analyser(pack, self.method.grammar, self.method.needs)
        self.writer = QuestionWriter(pack, self.method.fault)
        self.scorer = Scorer(pack, self.model, settings, self.writer)

    def analyse(self, document: Document, progress: Progress | None = None) -> AnalysedDocument:
        """Text -> trees -> the analysed document, which is all that the later stages read."""
        cleaned, trees = self.text_parser.read(document, progress)
        return self.analyser.analyse(document, cleaned, trees)

    def scored(self, document: AnalysedDocument) -> list[Scored]:
        """Sentences -> the method's candidates -> a score for each that makes a question."""
        return [one for sentence in document.sentences for one in self.scorer.scored(self.method.candidates(sentence))]

    def pairs(
        self, document: AnalysedDocument, limit: int | None, floor: float | None, answer: GivenAnswer | None = None
    ) -> list[Pair]:
        """Scored candidates -> the ranker's quiz, or all that have the given answer -> pairs."""
        scorer, scored = self.scorer, self.scored(document)
        if answer is not None:
            return scorer.top_pairs(document, answered_by(answer, document, scored), limit, floor or 0)
        chosen = scorer.ranker.select(scored)
        return scorer.top_pairs(document, chosen, limit, scorer.min_score if floor is None else floor)
