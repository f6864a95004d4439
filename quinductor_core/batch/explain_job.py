"""The job of `explain`."""

from quinductor_core.batch.jobs import PipelineJob
from quinductor_core.documents.document import Document
from quinductor_core.explanation import explain
from quinductor_core.parsing.text_parser import Progress
from quinductor_core.pipeline import Pipeline


class ExplainJob(PipelineJob[str]):
    """Says how each of a document's sentences is asked about."""

    def make(self, document: Document, tool: Pipeline, progress: Progress | None) -> str:
        """Explain one document."""
        names: dict[str, str] = {}
        trees = tool.cased(tool.text_parser.read(document, progress)[1])
        return "".join("\n".join(explain(tool, tree, names)) + "\n\n" for tree in trees)
