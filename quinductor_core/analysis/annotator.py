"""What an annotator plugin implements."""

from abc import ABC, abstractmethod

from quinductor_core.analysis.document import AnalysedDocument


class Annotator(ABC):
    """One step of a document's analysis. It runs after every other annotator that `adds` something that it `needs`."""

    needs: tuple[str, ...] = ()
    adds: tuple[str, ...] = ()

    @abstractmethod
    def annotate(self, document: AnalysedDocument) -> None:
        """Label words in `document.sentences`, or put findings in `document.annotations` under a name in `adds`."""
