"""The job of `explain`."""

from quinductor_core.batch.jobs import DocumentJob
from quinductor_core.config import Settings
from quinductor_core.documents.document import Document
from quinductor_core.explanation import explain
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.request import request_of


class ExplainJob(DocumentJob[Pipeline, str]):
    """Says how each of a document's sentences is asked about."""

    def load(self, pack: LanguagePack, settings: Settings) -> tuple[Pipeline, TextParser]:
        """Load a language's models."""
        pipeline = Pipeline(pack, settings)
        return pipeline, pipeline.text_parser

    def make(self, document: Document, tool: Pipeline, progress: Progress | None) -> str:
        """Explain one document."""
        analysed = tool.analyse(document, progress)
        request = request_of(tool.settings, Settings())
        return "".join("\n".join(lines) + "\n\n" for lines in explain(tool, analysed, request))
