"""Refuses a PDF that would fill the memory, before PDFium unpacks it."""

import re
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, BinaryIO

from quinductor_core.documents.streams import MAX_CHARACTERS, too_large, too_long

MAX_STREAM_BYTES = 400_000_000
SAMPLED_PAGES = 12
FULLEST_PAGE = 20_000

_STEP_BYTES = 1 << 20
_LONGEST_DICTIONARY = 1000
_STREAM_START = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_IMAGE_TYPE = re.compile(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile")
# Deflate packs about a thousand bytes into one at best.
_SHORTEST_BOMB = MAX_STREAM_BYTES // 1040


def _long_streams(stream: BinaryIO) -> Iterator[int]:
    """Find where the packed streams start that are long enough to pass the limit. Pictures are never unpacked."""
    at = 0
    while stream.seek(at) == at and (piece := stream.read(_STEP_BYTES + _SHORTEST_BOMB)):
        for found in _STREAM_START.finditer(piece, 0, _STEP_BYTES + _LONGEST_DICTIONARY):
            dictionary = piece[max(0, found.start() - _LONGEST_DICTIONARY) : found.start()].rpartition(b" obj")[2]
            is_long = piece.find(b"endstream", found.end(), found.end() + _SHORTEST_BOMB) < 0
            if is_long and (not at or found.start() > _LONGEST_DICTIONARY - 10) and not _IMAGE_TYPE.search(dictionary):
                yield at + found.end()
        at += _STEP_BYTES


def check_packing(stream: BinaryIO, source: str) -> None:
    """Refuse a file with a stream that unpacks past the limit."""
    for start in _long_streams(stream):
        stream.seek(start)
        unpacker, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            while not unpacker.eof and (packed := stream.read(1 << 12)):
                if (size := size + len(unpacker.decompress(packed))) > MAX_STREAM_BYTES:
                    raise too_large(source, MAX_STREAM_BYTES, "has a page that unpacks to")
    stream.seek(0)


def check_text_size(pdf: Any, numbers: list[int], source: str) -> None:
    """Refuse thousands of pages if even the emptier ones of a sample show that their text is far past the limit."""
    if len(numbers) * FULLEST_PAGE > MAX_CHARACTERS:
        counts = []
        for number in numbers[:: len(numbers) // SAMPLED_PAGES]:
            with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as layer:
                counts.append(layer.count_chars())
        if sorted(counts)[len(counts) // 4] * len(numbers) > 1.05 * MAX_CHARACTERS:
            raise too_long(source)
