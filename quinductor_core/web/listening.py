"""Catches the warnings of one request, since its caller does not see the terminal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_heard: ContextVar[list[str]] = ContextVar("heard")


class _Listener(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        heard = _heard.get([])
        if record.getMessage() not in heard:
            heard.append(record.getMessage())


_listener = _Listener(logging.WARNING)


@contextmanager
def own_warnings() -> Iterator[list[str]]:
    """Give a list that gathers what this thread warns of."""
    for package in ("quinductor_core", "quinductor_adapters"):
        logging.getLogger(package).addHandler(_listener)
    token = _heard.set([])
    try:
        yield _heard.get()
    finally:
        _heard.reset(token)
