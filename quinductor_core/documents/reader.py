"""What a reader plugin implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import BinaryIO

from quinductor_core.documents.document import Document
from quinductor_core.errors import QuinductorError


class Reader(ABC):
    """Reads one format. `extensions` are the endings of its files, in lower case, each with its dot."""

    extensions: tuple[str, ...] = ()

    def recognises(self, head: bytes) -> bool:
        """Tell from a file's first bytes whether it has this format. It is asked when the name does not tell."""
        return False

    @abstractmethod
    def read(self, stream: BinaryIO, source: str) -> Iterable[Document | QuinductorError]:
        """Give a file's documents. The stream may be unable to seek, and `source` is the file's name.

        Raise QuinductorError if the file cannot be read. Yield it for a bad record that the others can do without.
        """
