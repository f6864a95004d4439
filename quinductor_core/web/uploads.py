"""From an uploaded file to plain paragraphs that a person can read and edit."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from threading import Lock

from quinductor_core.documents.blocks import Block
from quinductor_core.documents.cleaning import PARAGRAPH, cleaned
from quinductor_core.documents.conventions import Conventions
from quinductor_core.documents.document import Document, prose_of
from quinductor_core.documents.loading import read_bytes
from quinductor_core.documents.rewriting import Edit, Rewritten
from quinductor_core.documents.streams import limited_to
from quinductor_core.errors import QuinductorError, TooLargeError
from quinductor_core.exporters.passage import marker_of
from quinductor_core.parsing.detection import guess_language
from quinductor_core.trees.tree import Tree
from quinductor_core.web.limits import FILE_CHARACTERS, FILE_DOCUMENTS, UNPACKED_BYTES
from quinductor_core.web.listening import own_warnings
from quinductor_core.web.schemas import DocumentText, Reading, Section

# A reader's library need not be safe to share between threads, and one file at a time bounds the memory.
_reading = Lock()


def _documents(data: bytes, name: str) -> Iterator[Document]:
    characters = 0
    for count, document in enumerate(read_bytes(data, name, max_unpacked=UNPACKED_BYTES), 1):
        characters += len(prose_of(document).text)
        if characters > FILE_CHARACTERS or count > FILE_DOCUMENTS:
            raise TooLargeError(
                f"{name} holds more than {FILE_CHARACTERS:,} characters or {FILE_DOCUMENTS:,} records. "
                "Split it, or give it to `quinductor generate`."
            )
        if name.lower().removesuffix(".gz").endswith(".conllu"):
            document = Document("\n\n".join(tree.text for tree in Tree.from_conllu(document.text)), document.source)
        yield document


def _conventions(documents: list[Document]) -> Conventions:
    """Give what cleaning needs to know of the file's language."""
    try:
        return guess_language("\n".join(prose_of(one).text for one in documents)).pack.manifest.conventions
    except QuinductorError:
        return Conventions()


def _breaks(document: Document, prose: Rewritten, blocks: Sequence[Block]) -> Iterator[Edit]:
    """Part paragraphs with a blank line. Lists keep their markers, and a table's term stays with its meaning."""
    starts, before = [block.start for block in blocks], None
    for line in PARAGRAPH.finditer(prose.text):
        place = bisect_right(starts, prose.source_span(line.start(), line.start() + 1)[0]) - 1
        block = blocks[place] if place >= 0 else None
        marker = marker_of(document, block) if block and block is not before and block.kind == "list_item" else ""
        gap = ": " if block and block is before and block.cells and block.terms else "\n\n"
        yield max(0, line.start() - 1), line.start(), (gap if line.start() else "") + marker
        before = block


def _as_text(document: Document, name: str, conventions: Conventions) -> DocumentText:
    clean = cleaned(document, conventions)
    prose = clean.prose
    prose = prose.edited((*found.span(), "") for found in re.finditer(r"\A\s+|\s\Z", prose.text))
    prose = prose.edited(_breaks(document, prose, clean.blocks))

    def place(start: int) -> int:
        return prose.own_span(start, start + 1)[0]

    sections = [
        Section(title=clean.titles[block.start], level=block.level, start=place(block.start))
        for block in clean.blocks
        if block.start in clean.titles
    ]
    pages = [0, *(place(found.end()) for found in re.finditer(r"\f(?!\Z)", document.text))] if document.paged else []
    return DocumentText(source=document.source or name, text=prose.text, sections=sections, pages=pages)


def read_upload(data: bytes, name: str) -> Reading:
    """Read a file's documents, cleaned as they are for parsing, with a blank line between paragraphs."""
    with _reading, limited_to(FILE_CHARACTERS), own_warnings() as warnings:
        documents = list(_documents(data, name))
    conventions = _conventions(documents)
    return Reading(documents=[_as_text(one, name, conventions) for one in documents], warnings=warnings)
