"""A built-in reader before it is needed. Importing them all would slow every start."""

from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import BinaryIO, cast

from quinductor_core.documents.document import Document
from quinductor_core.documents.reader import Reader
from quinductor_core.errors import QuinductorError


class Deferred(Reader):
    """Knows a format's `extensions` and its `signature`. `place` names the module and class that read it."""

    def __init__(self, place: str, *extensions: str, signature: Callable[[bytes], bool] | None = None) -> None:
        self._place, self.extensions, self._signature = place, extensions, signature

    @cached_property
    def reader(self) -> Reader:
        """The reader that it stands for."""
        module, _, name = self._place.rpartition(".")
        return cast(Reader, getattr(import_module(f"{__package__}.{module}"), name)())

    def recognises(self, head: bytes) -> bool:
        """Look for the signature, if the format has one."""
        return bool(self._signature and self._signature(head))

    def read(self, stream: BinaryIO, source: str) -> Iterable[Document | QuinductorError]:
        """Give what the format's reader does."""
        return self.reader.read(stream, source)
