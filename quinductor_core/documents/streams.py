"""Streams of bytes, and the limits on what is taken from them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import BinaryIO

from quinductor_core.errors import TooLargeError

MAX_BYTES = 100_000_000
MAX_CHARACTERS = 20_000_000
HEAD_BYTES = 1 << 16

_CHUNK_BYTES = 1 << 20
_lower_limit: ContextVar[int | None] = ContextVar("lower_limit", default=None)


@contextmanager
def limited_to(characters: int) -> Iterator[None]:
    """Lower the limit on a document's length, so that its reader gives up as soon as it is past that."""
    token = _lower_limit.set(characters)
    try:
        yield
    finally:
        _lower_limit.reset(token)


def most_characters() -> int:
    """Give the limit on a document's length."""
    return _lower_limit.get() or MAX_CHARACTERS


def too_large(name: str, limit: int, verb: str = "holds") -> TooLargeError:
    """Word the refusal of a file that would fill the memory."""
    size = f"{limit / 1e6:g} MB" if limit >= 1_000_000 else f"{limit:,} bytes"
    return TooLargeError(f"{name} {verb} more than {size}, the most that is read at once. Split it into parts.")


def too_long(name: str) -> TooLargeError:
    """Word the refusal of a text whose trees would fill the memory."""
    return TooLargeError(
        f"{name} has more than {most_characters():,} characters, the most for one document. Split it into parts."
    )


def check_length(characters: int, name: str, fixed: bool = False) -> None:
    """Refuse a text that is past the limit. A lowered limit is for prose, and is ignored if `fixed`."""
    if characters > (MAX_CHARACTERS if fixed else most_characters()):
        raise too_long(name)


def whole(stream: BinaryIO, name: str, limit: int = MAX_BYTES, verb: str = "holds") -> bytes:
    """Read a stream to its end, unless that lies past the limit."""
    if stream.seekable() and isinstance(stream, io.BufferedReader):
        start = stream.tell()
        if stream.seek(0, io.SEEK_END) - start > limit:
            raise too_large(name, limit, verb)
        stream.seek(start)
    gathered = io.BytesIO()
    while chunk := stream.read(_CHUNK_BYTES):
        gathered.write(chunk)
        if gathered.tell() > limit:
            raise too_large(name, limit, verb)
    return gathered.getvalue()


def seekable(stream: BinaryIO, name: str) -> BinaryIO:
    """Give a stream's content as one that can seek."""
    return stream if stream.seekable() else io.BytesIO(whole(stream, name))


class _Rejoined(io.RawIOBase):
    """What was read from a stream, and then the rest of it."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def peeked(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Give a stream's first bytes, and a stream that still has them."""
    head = stream.read(HEAD_BYTES)
    if isinstance(stream, io.BufferedReader | io.BytesIO) and stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, io.BufferedReader(_Rejoined(head, stream))
