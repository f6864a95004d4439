"""The job of `parse`."""

import re

from quinductor_core.batch.jobs import DocumentJob
from quinductor_core.config import Settings
from quinductor_core.documents.document import Document
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import Progress, TextParser

_RANGE = re.compile(r"(?<=TokenRange=)(\d+):(\d+)$", re.MULTILINE)


class ParseJob(DocumentJob[TextParser, list[str]]):
    """Gives a CoNLL-U block for each of a document's sentences."""

    def load(self, pack: LanguagePack, settings: Settings) -> tuple[TextParser, TextParser]:
        """Load a language's parser."""
        text_parser = TextParser(pack, settings)
        return text_parser, text_parser

    def make(self, document: Document, tool: TextParser, progress: Progress | None) -> list[str]:
        """Parse a document, and point the tokens of its cleaned text into the source."""
        cleaned, trees = tool.read(document, progress)

        def in_source(found: re.Match[str]) -> str:
            return "{}:{}".format(*cleaned.prose.source_span(int(found[1]), int(found[2])))

        return [_RANGE.sub(in_source, tree.to_conllu()) for tree in trees]
