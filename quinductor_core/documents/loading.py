"""From files, folders and streams to documents, through whichever reader takes each file."""

import gzip
import io
import logging
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, cast

from quinductor_core.documents.decoding import GZIP_ERRORS, GZIP_SIGNATURE, damaged_gzip, unreadable
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.deferred import Deferred
from quinductor_core.documents.formats.text import TextReader
from quinductor_core.documents.page_ranges import PageRanges, read_chosen
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.sections import in_section
from quinductor_core.documents.streams import MAX_BYTES, peeked, too_large, whole
from quinductor_core.errors import QuinductorError
from quinductor_core.plugins import registry

Outcome = Document | QuinductorError

log = logging.getLogger(__name__)


def _readers() -> list[Reader]:
    """Give the readers in the order in which they are asked. Those of core's that give way to plugins come last."""
    offers = registry().readers()
    return [offers[name] for name in sorted(offers, key=lambda name: registry().gives_way("reader", name))]


def reader_named_by(name: str) -> Reader | None:
    """Find the reader that a file's extension belongs to."""
    name = name.lower().removesuffix(".gz")
    return next((one for one in _readers() if name.endswith(tuple(one.extensions))), None)


def _reader(name: str, head: bytes) -> Reader:
    """Choose by the name, and by the content if the name says plain text or nothing."""
    reader = reader_named_by(name)
    if reader is None or isinstance(reader, TextReader):
        reader = next((one for one in _readers() if one.recognises(head)), TextReader())
    return reader.reader if isinstance(reader, Deferred) else reader


def stream_outcomes(stream: BinaryIO, name: str, pages: PageRanges | None = None) -> Iterator[Outcome]:
    """Give a stream's documents in order, with an error in the place of each that cannot be read."""
    try:
        head, stream = peeked(stream)
        if head.startswith(GZIP_SIGNATURE):
            head, stream = peeked(cast(BinaryIO, gzip.GzipFile(fileobj=stream, mode="rb")))
        reader = _reader(name, head)
        yield from read_chosen(reader, stream, name, pages) if pages else reader.read(stream, name)
    except QuinductorError as error:
        yield error
    except GZIP_ERRORS as error:
        yield damaged_gzip(name, error)
    except Exception as error:
        yield QuinductorError(f"Cannot read {name}. {type(error).__name__}: {error}. Save it in another format.")


def _in_reading_order(name: str) -> tuple[list[str], str]:
    """Sort chapter2 before chapter10, alike on every system."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())], name


def _files(folder: str) -> Iterator[str | QuinductorError]:
    """Walk a folder, less hidden files, Word's lock files and links to folders."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: _in_reading_order(entry.name))
    except OSError as error:
        yield unreadable(folder, error)
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files(entry.path)
        elif entry.is_file():
            yield entry.path


def _folder_outcomes(folder: str, pages: PageRanges | None) -> Iterator[Outcome]:
    known = unknown = 0
    example = ""
    for file in _files(folder):
        if isinstance(file, str) and reader_named_by(file) is None:
            unknown, example = unknown + 1, example or file
        else:
            known += 1
            yield from path_outcomes(file, pages) if isinstance(file, str) else [file]
    if not known:
        extensions = ", ".join(ending for reader in registry().readers().values() for ending in reader.extensions)
        yield QuinductorError(f"{folder} is a folder with no file to read. Those that are read end in {extensions}.")
    elif unknown:
        log.warning("Left out of %s for an unknown extension: %d file(s), such as %s.", folder, unknown, example)


def path_outcomes(path: str | os.PathLike[str], pages: PageRanges | None = None) -> Iterator[Outcome]:
    """Give the documents of a file or a folder, as `stream_outcomes` does."""
    name = os.fspath(path)
    if os.path.isdir(name):
        yield from _folder_outcomes(name, pages)
        return
    # A name in another encoding than the system's could not be written to any output.
    shown = os.fsencode(name).decode("utf-8", "replace")
    try:
        with Path(name).open("rb") as file:
            yield from stream_outcomes(file, shown, pages)
    except OSError as error:
        yield unreadable(shown, error)


def _documents(outcomes: Iterable[Outcome], on_error: Callable[[QuinductorError], object] | None) -> Iterator[Document]:
    for outcome in outcomes:
        if not isinstance(outcome, QuinductorError):
            yield outcome
        elif on_error is None:
            raise outcome
        else:
            on_error(outcome)


def read_documents(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[QuinductorError], object] | None = None,
    section: str | None = None,
    pages: str | int | Iterable[int] | None = None,
) -> Iterator[Document]:
    """Give the documents of a file, or of a folder's files in the order of their names, reading as they are needed.

    A file or a record that cannot be read raises QuinductorError. With `on_error`, that is called with the error
    instead, and the others go on. With `section`, only what lies under that heading is asked about. With `pages`,
    such as "3,5-7" or range(12, 19), only those pages of a PDF or those slides are read.
    """
    outcomes = path_outcomes(path, None if pages is None else PageRanges.of(pages))
    return _documents(outcomes if section is None else in_section(outcomes, section), on_error)


def read_bytes(data: bytes, name: str, *, max_unpacked: int = MAX_BYTES) -> Iterator[Document]:
    """Give the documents of a file's content. One that unpacks past `max_unpacked` bytes raises TooLargeError."""
    if data.startswith(GZIP_SIGNATURE):
        try:
            data = whole(cast(BinaryIO, gzip.GzipFile(fileobj=io.BytesIO(data))), name, max_unpacked, "unpacks to")
        except GZIP_ERRORS as error:
            raise damaged_gzip(name, error) from None
        if data.startswith(GZIP_SIGNATURE):
            raise QuinductorError(f"{name} is gzipped twice. Unpack it first.")
    # A damaged archive is for its reader to report.
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > max_unpacked:
            raise too_large(name, max_unpacked, "unpacks to")
    yield from _documents(stream_outcomes(io.BytesIO(data), name), None)
