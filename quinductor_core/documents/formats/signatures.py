"""Tells the built-in formats by a file's first bytes, so that no reader need be imported to be asked."""

import re

from quinductor_core.documents.decoding import glimpse
from quinductor_core.documents.tables import DELIMITERS, ID_NAMES, column_name, has_text

ZIP_SIGNATURE, RTF_SIGNATURE = b"PK\x03\x04", b"{\\rtf"
TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"
TIMING = rf"[ \t]*+({TIME}) *-{{1,2}}> *({TIME})[^\r\n]*+"
"""When a subtitle is shown."""

_HTML = re.compile(r"(?:<\?xml[^>]*+>\s*+|<!--[^>]*+>\s*+)*+<(?:!doctype html|html|head|body|p|h1|div)[\s>]", re.I)
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_NOTEBOOK = re.compile(r'\{\s*"(?:cells"\s*:\s*\[|nbformat(?:_minor)?"\s*:)')
_SUBTITLES = re.compile(rf"WEBVTT\b|\d+\s+{TIMING}")


def has_part(folder: bytes, head: bytes) -> bool:
    """Look for an archive that has a part in a folder at its top, as Word's files have in `word/`."""
    return head.startswith(ZIP_SIGNATURE) and bool(re.search(rb"PK\x03\x04.{26}" + folder, head, re.DOTALL))


def has_media_type(media_type: bytes, head: bytes) -> bool:
    """Look for an archive that begins with its media type."""
    return head.startswith(ZIP_SIGNATURE) and media_type in head[:200]


def is_pdf(head: bytes) -> bool:
    """Look for the format's signature."""
    return head.startswith(b"%PDF-")


def is_rtf(head: bytes) -> bool:
    """Look for the format's signature."""
    return head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(RTF_SIGNATURE)


def is_html(head: bytes) -> bool:
    """Look for an opening tag."""
    return bool(_HTML.match(glimpse(head)))


def is_notebook(head: bytes) -> bool:
    """Look for a notebook's first key."""
    return bool(_NOTEBOOK.match(glimpse(head)))


def is_json_lines(head: bytes) -> bool:
    """Look for the opening of an object."""
    return bool(_JSON.match(glimpse(head))) and not is_notebook(head)


def is_table(head: bytes) -> bool:
    """Look for a first line that names a text column and an id column."""
    names = set(map(column_name, re.split(f'[{DELIMITERS}"]', glimpse(head).partition("\n")[0])))
    return has_text(names) and not names.isdisjoint(ID_NAMES)


def is_subtitles(head: bytes) -> bool:
    """Look for WebVTT's header, or a first cue."""
    return bool(_SUBTITLES.match(glimpse(head)))
