"""Plain text."""

from collections.abc import Iterator
from typing import BinaryIO

from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import Document
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import whole


class TextReader(Reader):
    """Reads any file that no other reader takes. That includes CoNLL-U, which is left to its parser."""

    extensions = (".txt", ".text", ".conllu")

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        yield Document(decode(whole(stream, source), source), source)
